// A query's words in the groups in which they stand. "Office wifi" is another thing than "cabin wifi".
import { fold } from './tokenizer.js';
import type { Subject } from './word-match.js';

/** Words that follow one another with no function word between them. */
export type Phrase = Subject[];

const JOINT = /^(?:['’]s |[ -]|的)?$/;

export function phrasesIn(text: string, words: readonly Subject[]): Phrase[] {
  const [folded, phrases]: [string, Phrase[]] = [fold(text), []];
  let end = 0;
  for (const word of words) {
    const written = fold(word.written);
    const at = Math.max(end, folded.indexOf(written, end));
    const last = phrases.at(-1);
    if (last && JOINT.test(folded.slice(end, at))) last.push(word);
    else phrases.push([word]);
    end = at + written.length;
  }
  return phrases;
}
