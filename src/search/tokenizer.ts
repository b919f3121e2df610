import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as armenian } from '@orama/stemmers/armenian';
import { stemmer as greek } from '@orama/stemmers/greek';
import { stemmer as hindi } from '@orama/stemmers/indian';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as tamil } from '@orama/stemmers/tamil';
import { Converter } from 'opencc-js/t2cn';
import { stem } from 'porter2';
import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';

const spaced = z.string().transform((text) => new Set(text.split(' ')));
const standIns = z.string().transform((text) => {
  const groups = text.split(', ').map((group) => group.split(' '));
  return new Map(groups.flatMap(([base = '', ...forms]) => forms.map((form) => [form, base] as const)));
});
export const words = dataFile(
  'words.yaml',
  z.object({
    stop_words: spaced,
    stop_phrases: spaced,
    framing: spaced,
    stop_characters: z.string().transform((text) => new Set(text)),
    shorthand: standIns,
    irregular_forms: standIns,
  }),
);

/** Scripts that put no spaces between words, and Korean, whose words carry their particles. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const ANY_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const RUN = new RegExp(
  `[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*)+[+#]{0,2}|\\p{Extended_Pictographic}`,
  'gu',
);
/** Nearly all English and Chinese has only these characters, and is split the same by a far quicker pattern. */
const UNUSUAL = /[^\0-\x7f\u4e00-\u9fff，。？！、：；（）《》「」“”‘’…—]/;
const USUAL_RUN = /[A-Za-z0-9]+[+#]{0,2}|[\u4e00-\u9fff]+/g;
const NOT_ASCII = /[^\0-\x7f]/;
const PART_BOUNDARY = /(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Za-z]{2})(?=\d)|(?<=\d)(?=[A-Za-z]{2})/;
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  đ: 'd',
  ø: 'o',
  ł: 'l',
  æ: 'ae',
  œ: 'oe',
  ı: 'i',
  ς: 'σ',
};
/** A word's script chooses its stemmer. Latin letters do not tell a language, and get the English one. */
const STEMMERS: [RegExp, (word: string) => string][] = [
  [/^\p{sc=Cyrillic}/u, russian],
  [/^\p{sc=Arabic}/u, arabic],
  [/^\p{sc=Greek}/u, greek],
  [/^\p{sc=Devanagari}/u, hindi],
  [/^\p{sc=Armenian}/u, armenian],
  [/^\p{sc=Tamil}/u, tamil],
];
const MAX_WORD_CHARS = 64;
const MAX_CACHED_WORDS = 65_000;
const cache = new Map<string, readonly string[]>();

export const hasUnspacedScript = (text: string): boolean => ANY_UNSPACED.test(text);

let converter: ((text: string) => string) | undefined;
const [FIRST_HAN, LAST_HAN] = [0x3400, 0x9fff];
/** By character code, from `FIRST_HAN`. It starts with two forms of Taiwan's that the converter leaves. */
const simpleForms = Array<string | undefined>(LAST_HAN - FIRST_HAN + 1).fill(undefined);
for (const [form = '', simple] of ['著着', '妳你']) simpleForms[form.charCodeAt(0) - FIRST_HAN] = simple;
const rareForms = new Map<string, string>();

/** One character at a time, so that a word is converted alike wherever it stands. */
function simpleForm(character: string): string {
  const at = character.charCodeAt(0) - FIRST_HAN;
  const inTable = at >= 0 && at < simpleForms.length;
  let simple = inTable ? simpleForms[at] : rareForms.get(character);
  if (simple === undefined) {
    const convert: (text: string) => string = converter ?? Converter({ from: 't', to: 'cn' });
    [converter, simple] = [convert, convert(character)];
    if (inTable) simpleForms[at] = simple;
    else rareForms.set(character, simple);
  }
  return simple;
}

/** With Traditional Chinese characters as Simplified ones. */
export function simplified(text: string): string {
  let [result, copied] = ['', 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < FIRST_HAN || code > LAST_HAN) continue;
    const simple = simpleForms[code - FIRST_HAN] ?? simpleForm(text.charAt(at));
    if (simple.charCodeAt(0) === code) continue;
    result += text.slice(copied, at) + simple;
    copied = at + 1;
  }
  return result + text.slice(copied);
}

/** Without case, width and diacritics, and in Simplified characters. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return simplified(text.normalize('NFKD'))
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[ßđøłæœıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Whether the folded text holds the phrase as whole words. */
export function mentions(folded: string, phrase: string): boolean {
  const wanted = fold(phrase).trim();
  const isWordy = (character = ''): boolean => /[a-z0-9]/.test(character);
  for (
    let at = wanted.length < 2 ? -1 : folded.indexOf(wanted);
    at !== -1;
    at = folded.indexOf(wanted, at + 1)
  ) {
    const glued =
      (isWordy(wanted[0]) && isWordy(folded[at - 1])) ||
      (isWordy(wanted.at(-1)) && isWordy(folded[at + wanted.length]));
    if (!glued) return true;
  }
  return false;
}

/** With "im" as "i'm", "u" as "you" and so on. In capitals they are something else. */
export const longhand = (text: string): string =>
  text.replace(
    /(?<![\p{L}\p{N}])(?:[A-Z][a-z]+|[a-z]+)(?![\p{L}\p{N}-])/gu,
    (word) => words().shorthand.get(word.toLowerCase()) ?? word,
  );

function termOf(word: string): string[] {
  const { stop_words, irregular_forms } = words();
  const [plain = ''] = fold(longhand(word)).slice(0, MAX_WORD_CHARS).split("'");
  if (stop_words.has(plain)) return [];
  const stemmer = STEMMERS.find(([script]) => script.test(plain))?.[1];
  if (stemmer) return [fold(stemmer(word.toLowerCase().slice(0, MAX_WORD_CHARS))) || plain];
  if (!/^[a-z]+$/.test(plain)) return [plain];
  // The stemmer leaves "allergy" as "allergi" and "allergic" as "allerg".
  return [stem(irregular_forms.get(plain) ?? plain).replace(/(?<=.{5})i$/, '')];
}

/** What every spelling of a term starts with. A stem can end in a letter that the word lacks: "happi", "hope". */
export const lettersOf = (term: string): string => term.replace(/(?<=[a-z]{3})[ie]$/, '');

/** The whole word's term, then those of its parts: `retryPolicy` is also found by `retry` and `policy`. */
export function wordTerms(written: string): readonly string[] {
  let terms = cache.get(written);
  if (terms) return terms;
  // A copy, since a slice would keep the whole text that it was cut from alive.
  const copy = Buffer.from(written).toString();
  const word = copy.replace(/^([^+#]{2,})[+#]+$/, '$1');
  const parts = word.length > MAX_WORD_CHARS / 2 ? [] : word.split(PART_BOUNDARY);
  // `slice` drops the room that a growing array keeps.
  terms = [word, ...(parts.length > 1 && parts.length < 6 ? parts : [])].flatMap(termOf).slice();
  if (cache.size >= MAX_CACHED_WORDS) cache.clear();
  cache.set(copy, terms);
  return terms;
}

/** Calls `word` with each spaced word as written, and `run` with each stretch of unspaced script. */
export function scan(
  text: string,
  word: (written: string) => void,
  run: (characters: string[]) => void,
): void {
  const isUsual = !UNUSUAL.test(text);
  for (const written of (isUsual ? text.match(USUAL_RUN) : text.normalize('NFKC').match(RUN)) ?? []) {
    if (written.charCodeAt(0) > 127 && (isUsual || STARTS_UNSPACED.test(written)))
      run([...written].map(simpleForm));
    else word(written);
  }
}

/** The terms under which a text is indexed: stemmed words, and single characters and pairs of unspaced script. */
export function tokenize(text: string): string[] {
  const terms: string[] = [];
  const { stop_characters } = words();
  scan(
    text,
    (written) => {
      for (const term of wordTerms(written)) terms.push(term);
    },
    (characters) => {
      let previous = '';
      for (const character of characters) {
        if (!stop_characters.has(character)) terms.push(character);
        if (previous) terms.push(previous + character);
        previous = character;
      }
    },
  );
  return terms;
}
