// Whether a statement ends another, repeats it or leaves it be. Each pair is judged beside its rivals, since news of
// one thing ends the fact that it suits best.

import {
  meanOf,
  outputs,
  predict,
  type Scores,
  sumOf,
  trainedModel,
} from '../../../search/classifiers/model.js';
import type { Model } from '../../../search/classifiers/model-file.js';
import { isHan } from '../../../search/classifiers/ngrams.js';
import { agreement } from '../../../search/classifiers/reading.js';
import { cosine } from '../../../search/classifiers/word-vectors.js';
import { relationsIn } from '../people.js';
import { wording } from '../wording.js';
import { ASPECTS_OF } from './aspects.js';
import { numbersIn, overlap, type Statement } from './comparisons.js';

export interface Rival {
  known: Statement;
  isOlder: boolean;
}

export const RIVALS = 24;
const FLAGS = ['new', 'end', 'fix', 'also', 'rule', 'other'];
/** Aspects whose facts give way to one another alike. Of some a person has one at a time, and of others many. */
const GROUPS = [
  ['city'],
  ['city', 'dwelling'],
  ['job'],
  ['job', 'workplace', 'study'],
  ['workplace', 'contact'],
  ['partner'],
  ['child', 'family', 'friend'],
  ['pet'],
  ['vehicle', 'transport'],
  ['device', 'thing'],
  ['medicine'],
  ['allergy', 'condition', 'mobility', 'mind'],
  ['diet', 'drink', 'food'],
  ['routine', 'exercise', 'hobby'],
  ['name', 'age', 'origin', 'belief', 'self'],
  ['tech', 'decision'],
  ASPECTS_OF.taste,
  ASPECTS_OF.money,
  ASPECTS_OF.style,
  ASPECTS_OF.plan,
];
/** Two plans for January have nothing in common. */
const DATE_TERM =
  /^(\d+|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uar|ruar|ch|il|e|i|ust|t|temb|ob|emb)?)$|[月号]/;

/** A quick measure, by which the rivals are chosen among all facts. */
export const nearness = (a: Statement, b: Statement): number =>
  Math.sqrt(agreement(a.aspects, b.aspects)) + overlap(a.terms, b.terms).ofA + cosine(a.rough, b.rough);

const subjects = new WeakMap<Statement, { by: Model; point: Float32Array }>();

/** A vector that lies near those of the statements that it could replace. */
function subjectOf(statement: Statement, by: Model): Float32Array {
  const known = subjects.get(statement);
  if (known?.by === by) return known.point;
  const { rough, vector } = statement;
  const whitened = outputs(by, new Map(), by.bias.length === rough.length ? rough : vector);
  const length = Math.hypot(...whitened);
  const point = Float32Array.from(whitened, (value) => value / length);
  subjects.set(statement, { by, point });
  return point;
}

function sideOf(statement: Statement, whitening: Model) {
  const { text, terms, aspects, flags, displaces } = statement;
  const groups = GROUPS.map((group) => sumOf(aspects, group));
  return {
    ...statement,
    subject: subjectOf(statement, whitening),
    things: new Map([...terms].filter(([term]) => !DATE_TERM.test(term))),
    numbers: numbersIn(text),
    relations: relationsIn(text),
    groups,
    own: [
      displaces,
      ...FLAGS.map((flag) => flags[flag] ?? 0),
      Math.max(...Object.values(aspects)),
      Math.log(1 + text.length * (isHan(text) ? 3 : 1)),
      Number(wording().denies.test(text)),
    ],
  };
}

/** The inputs of the classifier `change`, for each rival. `whitening` is the model `subject`. */
export function changeInputs(news: Statement, rivals: readonly Rival[], whitening: Model): number[][] {
  const said = sideOf(news, whitening);
  const pairs = rivals.map(({ known, isOlder }) => {
    const side = sideOf(known, whitening);
    const [older, newer] = isOlder ? [side, said] : [said, side];
    const { shared, ofA, ofB } = overlap(older.things, newer.things);
    const likeness = [
      cosine(older.subject, newer.subject),
      Math.sqrt(agreement(older.aspects, newer.aspects)),
      Math.sqrt(Math.min(1, shared)),
      cosine(older.rough, newer.rough),
    ];
    return { older, newer, likeness, shares: [ofA, ofB] };
  });
  return pairs.map((pair) => {
    const { older, newer, likeness, shares } = pair;
    const others = pairs.filter((other) => other !== pair);
    // Among a few facts, to be the nearest says little.
    const leads = likeness.map((own, at) =>
      others.length < 5 ? 0 : own - Math.max(...others.map((other) => other.likeness[at] ?? 0)),
    );
    const numbered = older.numbers.length > 0 && newer.numbers.length > 0;
    const sameRelation = older.relations.some((relation) => newer.relations.includes(relation));
    return [
      ...likeness,
      ...leads,
      ...shares,
      ...older.own,
      ...newer.own,
      ...older.groups.map((chance, at) => Math.sqrt(chance * (newer.groups[at] ?? 0))),
      Math.log(1 + others.filter((other) => (other.likeness[1] ?? 0) > 0.3).length),
      Math.abs((older.flags.other ?? 0) - (newer.flags.other ?? 0)),
      Number(numbered && newer.numbers.some((number) => !older.numbers.includes(number))),
      Number(numbered && newer.numbers.every((number) => older.numbers.includes(number))),
      Number(sameRelation),
      Number(!sameRelation && older.relations.length > 0),
      Number(!sameRelation && newer.relations.length > 0),
    ];
  });
}

/** For each rival: whether the newer of the two `replaces` the older, `keeps` it, or says the `same`. */
export function changes(news: Statement, rivals: readonly Rival[]): Scores[] {
  const embedded = [news, ...rivals.map(({ known }) => known)].every(({ vector }) => vector);
  const [first = [], second = first] = (embedded ? ['', '-embedded'] : ['']).map((form) =>
    changeInputs(news, rivals, trainedModel(`subject${form}`)).map((inputs) =>
      predict(trainedModel(`change${form}`), new Map(), inputs),
    ),
  );
  // The two forms seldom make the same mistake.
  return first.map((scores, at) => meanOf([scores, second[at] ?? scores]));
}
