import { words } from '../../../search/tokenizer.js';
import { wording } from './wording.js';

const CAPITALISED =
  /(?<![\p{sc=Latin}\d_])(?:\p{Ll}?\p{Lu}[\p{sc=Latin}\d]*)(?:[ -]\p{Lu}[\p{sc=Latin}\d]*)*/gu;
const SENTENCE_START =
  /(?:^|[\n.!?:。！？：…]|^\s*[-*]|\n\s*[-*])[\s"'“‘(*_\p{Extended_Pictographic}]*$|["“([]$/u;
const TITLE = /《([^《》\n]{1,40})》/g;
const MAX_NAME_CHARS = 60;

const isCommon = (word: string): boolean =>
  words().stop_words.has(word.toLowerCase()) || wording().common_capitals.has(word.toLowerCase());

/** At the start of a sentence a capital proves nothing, so a word there needs more to speak for it. */
function capitalisedNames(text: string): string[] {
  return [...text.matchAll(CAPITALISED)].flatMap(({ 0: run, index }) => {
    const parts = run.split(' ');
    const [first = ''] = parts;
    const opens = SENTENCE_START.test(text.slice(Math.max(0, index - 8), index));
    const after = text.slice(index + run.length, index + run.length + 16);
    const vouched = /.\p{Lu}/u.test(first) || wording().after_name.test(after) || /^\p{sc=Han}/u.test(after);
    if (opens && !vouched) parts.shift();
    while (parts.length > 0 && isCommon(parts[0] ?? '')) parts.shift();
    while (parts.length > 0 && isCommon(parts.at(-1) ?? '')) parts.pop();
    return parts.join(' ').length > 1 ? [parts.join(' ')] : [];
  });
}

/** What looks like a proper name, exactly as it is written, each once. It misses some, mostly Chinese ones. */
export function namesIn(text: string): string[] {
  const marked = [TITLE, ...wording().chinese_names].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, name = '']) => name),
  );
  return [...new Set([...marked, ...capitalisedNames(text)])].filter(
    ({ length }) => length <= MAX_NAME_CHARS,
  );
}
