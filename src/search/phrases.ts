// A query's words in the groups in which they stand. "Office wifi" is another thing than "cabin wifi".
import { fold } from './tokenizer.js';
import type { Subject } from './word-match.js';
import { worded } from './wording.js';

/** Words that follow one another with no function word between them. */
export interface Phrase {
  words: Subject[];
  /** It follows a word such as "the" or "my", so the speaker takes it to be known. */
  definite: boolean;
}

const JOINT = /^(?:['’]s |[ -]|的)?$/;
const LEAD_CHARS = 12;

export function phrasesIn(text: string, words: readonly Subject[]): Phrase[] {
  const [folded, phrases]: [string, Phrase[]] = [fold(text), []];
  let end = 0;
  for (const word of words) {
    const written = fold(word.written);
    const at = Math.max(end, folded.indexOf(written, end));
    const [last, gap] = [phrases.at(-1), folded.slice(end, at)];
    if (last && JOINT.test(gap)) last.words.push(word);
    else phrases.push({ words: [word], definite: worded('definite', gap.slice(-LEAD_CHARS)) });
    end = at + written.length;
  }
  return phrases;
}
