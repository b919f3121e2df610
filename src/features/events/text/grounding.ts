import { fold, tokenize } from '../../../search/tokenizer.js';
import { arabicNumerals } from '../../../vault/dates.js';
import { namesIn } from './names.js';
import { wording } from './wording.js';

const QUOTATION =
  /“([^“”]+)”|"([^"\n]+)"|「([^「」]+)」|『([^『』]+)』|‘([^‘’]+)’(?!\p{L})|(?<![\p{L}\p{N}])'([^'\n]+)'(?!\p{L})/gu;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const CHINESE_NUMBER = /[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万]*/g;
const COUNTED_IN_CHINESE = new RegExp(`${CHINESE_NUMBER.source}(?=[岁元块年月日号点天次个只本人斤米])`, 'g');
const SCALES: Record<string, number> = {
  十: 10,
  百: 100,
  千: 1000,
  万: 10_000,
  k: 1000,
  hundred: 100,
  thousand: 1000,
  million: 1e6,
};

const letters = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, '');
const numberOf = (digits: string): number => Number(digits.replaceAll(',', ''));

function chineseValue(written: string): number {
  const text = written.replaceAll('两', '二');
  if (!/[百千万]/.test(text)) return Number(arabicNumerals(text));
  let [total, section, digit, scale] = [0, 0, 0, 1];
  for (const character of text) {
    const size = SCALES[character];
    if (size === undefined) {
      digit = Number(arabicNumerals(character));
      if (digit === 0) scale = 10;
      continue;
    }
    if (size === 10_000) [total, section] = [(total + section + digit) * size, 0];
    else section += (digit || 1) * size;
    [digit, scale] = [0, size];
  }
  // 三千五 is 3,500.
  return total + section + (digit * scale) / 10;
}

/** Each number that is spelt out in English, with its value. */
function spelledNumbers(text: string): [written: string, value: number][] {
  const { number_words: small, tens_words: tens } = wording();
  const [anySmall, anyTen] = [small.join('|'), tens.join('|')];
  const pattern = new RegExp(
    `\\b(?:(${anyTen})(?:[- ](${anySmall}))?|(${anySmall})|a(?= [htm]))(?: (hundred|thousand|million))?\\b`,
    'g',
  );
  return [...text.toLowerCase().matchAll(pattern)].map(([written, ten, unit, alone, scale = '']) => {
    const count = ten
      ? 10 * (tens.indexOf(ten) + 2) + Math.max(0, small.indexOf(unit ?? ''))
      : small.indexOf(alone ?? 'one');
    return [written, count * (SCALES[scale] ?? 1)];
  });
}

/** Every value that a text states, however it is written. */
function valuesIn(text: string): Set<number> {
  const scaled = [...text.matchAll(/(?<!\d)(\d+(?:\.\d+)?) ?(k\b|hundred|thousand|million|[百千万])/gi)];
  const afternoon = [...text.matchAll(/(\d{1,2})(?::\d\d)? ?(?:pm|点)/gi)];
  return new Set([
    ...[...(text.match(NUMBER) ?? []), ...(text.match(/\d+/g) ?? [])].map(numberOf),
    ...scaled.map(([, count, scale = '']) => Number(count) * (SCALES[scale.toLowerCase()] ?? 1)),
    ...afternoon.flatMap(([, hour]) => [Number(hour) + 12, 0]),
    ...(text.match(CHINESE_NUMBER) ?? []).map(chineseValue),
    ...spelledNumbers(text).map(([, value]) => value),
  ]);
}

/**
 * The names, numbers and quotations of a text that its sources do not have. `days` are the dates that it may
 * state. Other wording is not judged, since a check of that would drive true details out.
 */
export function ungrounded(written: string, sources: string, days: readonly string[]): string[] {
  const [text, source] = [written.normalize('NFKC'), sources.normalize('NFKC')];
  const [said, terms, values] = [letters(source), new Set(tokenize(source)), valuesIn(source)];
  const dated = valuesIn(days.join(' '));
  const quotations = [...text.matchAll(QUOTATION)]
    .map((match) => match.slice(1).join(''))
    .filter((quotation) => quotation.split(/…|\.{3}/).some((part) => !said.includes(letters(part))));
  // The start of a Chinese name is a guess, so its last characters decide.
  const isSaid = (name: string): boolean =>
    /\p{sc=Han}/u.test(name)
      ? said.includes(letters(name).slice(-4))
      : name.split(/[ -]/).every((word) =>
          tokenize(word)
            .slice(0, 1)
            .every((term) => terms.has(term)),
        );
  const wrongDays = (text.match(/\d{4}-\d\d-\d\d/g) ?? []).filter(
    (day) => !days.some((known) => known.includes(day)) && !valuesIn(source).has(Number(day.slice(8))),
  );
  const undated = text.replace(/\d{4}-\d\d-\d\d/g, ' ');
  const inDate = (digits: string): boolean =>
    dated.has(numberOf(digits)) &&
    (digits.length === 4 ||
      new RegExp(
        `${digits} ?[年月日号]|${digits}(st|nd|rd|th)? (of )?\\p{Lu}|\\p{Lu}\\p{Ll}+\\.? (the )?${digits}|\\d[-/]${digits}|${digits}[-/]\\d`,
        'u',
      ).test(undated));
  const numbers = [
    ...(undated.match(NUMBER) ?? []).filter((digits) => !values.has(numberOf(digits)) && !inDate(digits)),
    // "One" and "two" mostly count things that a reader can count too: "the two of them".
    ...[
      ...spelledNumbers(undated),
      ...(undated.match(COUNTED_IN_CHINESE) ?? []).map((one): [string, number] => [one, chineseValue(one)]),
    ].flatMap(([one, value]) => (value > 2 && !values.has(value) && !dated.has(value) ? [one] : [])),
  ];
  return [
    ...new Set([...namesIn(text).filter((name) => !isSaid(name)), ...wrongDays, ...numbers, ...quotations]),
  ];
}
