import { isDeepStrictEqual } from 'node:util';
import { oneLine } from '../../base/text.js';
import { type Sections, splitSections } from '../../vault/front-matter.js';
import { type Merged, mergeEntries, mergeProse } from './text.js';
import { keysOf, valueIn } from './values.js';
import { mergeYaml, unlessFaulty, type Values, valuesOf } from './yaml.js';

type Parsed = Sections & { values: Values };

/** What a background job adds is no reason to bring a deleted record back. */
const BOOKKEEPING_KEY = /^(id|status|entities|entities_from|domain|arc|told)$/i;

/** Two machines can read these differently from the same words, as when only one has an embedder. */
const GUESSED_KEYS = ['topic', 'aspect', 'about', 'since', 'relation', 'learnt_from'];

function parsed(text: string): Parsed {
  const sections = splitSections(text);
  return { ...sections, values: valuesOf(sections.yaml) };
}

const statusOf = ({ values }: Parsed): unknown => valueIn(values, 'status');

function isEdited(base: Parsed, side: Parsed): boolean {
  const differs = (key: string): boolean =>
    !isDeepStrictEqual(valueIn(base.values, key), valueIn(side.values, key));
  return (
    base.body.trim() !== side.body.trim() ||
    keysOf(base.values, side.values).some((key) => !BOOKKEEPING_KEY.test(key) && differs(key))
  );
}

/** Whether the title only repeats the opening words of a body. */
function opens(title: unknown, body: string): boolean {
  return typeof title === 'string' && oneLine(body.slice(0, 1000)).startsWith(title.replace(/…$/, ''));
}

/** Of a fact or person that both sides have learnt, one side's guesses, whichever side comes first. */
function oneReading(a: Parsed, b: Parsed): Values {
  const isLearnt = ({ values }: Parsed): boolean =>
    /^(fact|person)_/.test(String(valueIn(values, 'id'))) &&
    Boolean(valueIn(values, 'evidence') ?? valueIn(values, 'learnt_from'));
  if (!isLearnt(a) || !isLearnt(b)) return {};
  const keys = GUESSED_KEYS.filter((key) => [a, b].every(({ values }) => valueIn(values, key) !== undefined));
  const guesses = ({ values }: Parsed): Values =>
    Object.fromEntries(keys.map((key) => [key, valueIn(values, key)]));
  return JSON.stringify(guesses(a)) > JSON.stringify(guesses(b)) ? guesses(a) : guesses(b);
}

/** The keys that cannot be merged by themselves. */
function decidedKeys(base: Parsed | undefined, a: Parsed, b: Parsed, body: string): Values {
  const decided: Values = {};
  for (const [deleter, editor] of [
    [a, b],
    [b, a],
  ] as const)
    if (base && statusOf(deleter) === 'deleted' && statusOf(base) !== 'deleted' && isEdited(base, editor))
      decided.status = statusOf(editor);
  const titles = [a, b].map(({ values }) => valueIn(values, 'title'));
  if (
    opens(titles[0], a.body) &&
    opens(titles[1], b.body) &&
    !titles.includes(valueIn(base?.values, 'title'))
  )
    decided.title = titles.find((title) => opens(title, body)) ?? titles[0];
  // Two machines that derive one record may do it on different days.
  const dates = [a, b]
    .map(({ values }) => valueIn(values, 'date'))
    .filter((date) => typeof date === 'string');
  if (!base && dates.length === 2 && a.body === b.body) decided.date = dates.sort()[0];
  return !base && a.body === b.body ? { ...decided, ...oneReading(a, b) } : decided;
}

/** Merges texts with `\n` line ends. Throws a `FileFault` if a side's front matter cannot be read. */
export function mergeRecordText(
  base: string | undefined,
  first: string,
  second: string,
  isTranscript: boolean,
): Merged<string> {
  const old = base === undefined ? undefined : unlessFaulty(() => parsed(base));
  const [a, b] = [parsed(first), parsed(second)];
  const body = isTranscript
    ? { value: mergeEntries('paragraph', old?.body, a.body, b.body), clash: false }
    : mergeProse(old?.body, a.body, b.body);
  const yaml = mergeYaml(old?.yaml, a.yaml, b.yaml, decidedKeys(old, a, b, body.value));
  const frame = a.opening ? a : b;
  const bare = yaml.value.trim() === '' && !(a.opening && b.opening);
  const head = bare
    ? ''
    : `${frame.opening}${yaml.value.replace(/(?<=[^\n])$/, '\n')}${frame.closing.trimEnd()}\n`;
  return { value: head + body.value, clash: !isTranscript && (body.clash || yaml.clash) };
}
