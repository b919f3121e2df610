// The examples and settings of the classifiers that read one text.

import { ASPECTS } from '../../dist/features/facts/classify/aspects.js';
import {
  frames,
  messages,
  others,
  pairs,
  recalls,
  references,
  replies,
  requests,
  statements,
  terms,
} from './examples.js';
import { randomFrom } from './fit.js';
import { one, random } from './trainer.js';

const ACTS = 'fact request passing chat if world fiction play leave relay forget'.split(' ');
const ACT_WEIGHTS = { relay: 3, play: 2, leave: 4, if: 2, forget: 2, chat: 1.5, world: 1.5 };
const FLAGS = 'new end fix also rule other secret'.split(' ');
const SHAPES = 'task one list agenda past all none'.split(' ');
/** A statement's request has no shape written. Unless it asks about the writer, it is a task. */
const QUESTION = /\b(my|i|we|our)\b|我|来着/i;

const looseWords = [...new Set(others.flatMap(({ text }) => text.match(/[a-z]{4,}|\p{sc=Han}{2}/gu) ?? []))];
/** Labels and loose words, which state nothing. Without them, whatever is unlike every example would pass for a fact. */
export const scraps = Array.from({ length: 700 }, (_, at) =>
  [random.pick(looseWords), at % 2 ? random.pick(looseWords) : '', at % 3 ? '' : at].join(' ').trim(),
);

/** A line in a game is fiction by its place alone, which own-words.ts sees to. */
export const parts = messages.flatMap((message) => message.parts).filter(({ act }) => act !== 'fiction');

/** Plain facts run together. A game opens with such claims too, and without these they would pass for one. */
function introductions() {
  const draw = randomFrom(5);
  const basics = 'name age origin city job study partner child family pet'.split(' ');
  return Object.entries({ en: [', ', '. ', ' and '], zh: ['，', ' '] }).flatMap(([language, joiners]) => {
    const said = [
      ...statements
        .filter(({ aspects, language: own }) => own === language && basics.some((one) => aspects[one]))
        .map(({ text }) => text),
      ...pairs
        .filter(({ aspect, language: own }) => own === language && basics.includes(aspect))
        .map(({ older }) => older),
    ].filter(({ length }) => length < (language === 'zh' ? 14 : 40));
    return Array.from({ length: 1500 }, (_, at) =>
      Array.from({ length: 2 + (at % 2) }, () => draw.pick(said).replace(/[.。]$/, '')).join(
        draw.pick(joiners),
      ),
    );
  });
}

const frameOf = (acts) => ['play', 'relay'].find((frame) => acts.includes(frame)) ?? 'own';

/** `sideOf` gives a text's features and vector. */
export function textTasks(sideOf, embedded) {
  const [epochs, dropout] = embedded ? [5, 0.5] : [7, 0.4];
  const usual = { rate: 0.8, epochs, dropout, ...(embedded && { gain: 2, vectorDropout: 0.2 }) };
  /** One with no key of its own is in every fold. */
  const example = (text, targets, weight, key) => ({
    ...sideOf(text),
    key: key ?? text,
    always: !key,
    targets,
    weight,
  });
  const stated = [
    ...statements,
    ...parts.filter(({ act, aspects }) => !act && Object.keys(aspects).length > 0),
  ];
  const paired = pairs.flatMap(({ older, newer, aspect }) =>
    [older, newer].map((text) => ({ text, aspect, key: older })),
  );
  const actOf = ({ act = 'fact' }) => (act === 'ask' || act === 'task' ? 'request' : act);
  // A frame that is missed costs more than one seen in error, and a wish is easily drowned by the many requests.
  const actWeight = (act, aspects = {}) => ACT_WEIGHTS[act] ?? (aspects.format || aspects.wish ? 3 : 1);
  const displaces = ({ flags, replaces }) =>
    replaces
      ? Number(replaces.length > 0)
      : flags.also
        ? 0
        : flags.end || flags.fix
          ? 1
          : flags.new
            ? 0.65
            : 0;
  // Twice, since a word that occurs once is no feature.
  const vocabulary = [...terms, ...terms].map(({ text, aspect }) => example(text, one(aspect), 0.3));
  return {
    act: [
      [
        ...statements.map(({ text, aspects }) =>
          example(text, one('fact'), 0.7 * actWeight('fact', aspects)),
        ),
        ...parts.map((part) =>
          example(part.text, one(actOf(part)), 1.3 * actWeight(part.act, part.aspects), part.key),
        ),
        ...paired.map(({ text, key }) => example(text, one('fact'), 0.5, key)),
        ...others.map((line) => example(line.text, one(actOf(line)), 1.3 * actWeight(line.act), line.text)),
        ...statements.map(({ request }) => example(request, one('request'), 0.5)),
        ...requests.filter(({ shape }) => shape !== 'none').map(({ text }) => example(text, one('request'))),
        ...scraps.map((text) => example(text, one('chat'), 0.5)),
      ],
      { ...usual, labels: ACTS, hidden: embedded ? 32 : 0 },
    ],
    aspects: [
      [
        ...stated.map(({ text, aspects, key }) => example(text, aspects, 1, key)),
        ...paired
          .filter(({ aspect }) => ASPECTS.includes(aspect))
          .map(({ text, aspect, key }) => example(text, one(aspect), 0.6, key)),
        ...vocabulary,
      ],
      { ...usual, labels: ASPECTS },
    ],
    flags: [
      stated.map(({ text, flags, key }) => example(text, flags, 1, key)),
      { ...usual, labels: FLAGS, exclusive: false },
    ],
    displaces: [
      [
        ...pairs.flatMap(({ older, newer, relation }) => [
          example(newer, { displaces: Number(relation === 'replaces') }, 1, older),
          example(older, {}, 0.3, older),
        ]),
        ...parts.filter(({ act }) => act === 'passing').map(({ text, key }) => example(text, {}, 0.5, key)),
        ...stated.map((line) =>
          example(line.text, { displaces: displaces(line) }, line.replaces ? 1 : 0.5, line.key),
        ),
      ],
      { ...usual, rate: 0.5, labels: ['displaces'], exclusive: false },
    ],
    needs: [
      [
        ...statements.map((line) => ({ ...example(line.request, line.aspects, 1), key: line.text })),
        // What a statement is about, a request with the same words is about too.
        ...stated.map((line) => example(line.text, line.aspects, 0.3, line.key)),
        ...requests
          .filter((line) => Object.keys(line.aspects).length > 0)
          .map((line) => example(line.text, line.aspects, 1.5)),
        ...vocabulary,
      ],
      { labels: ASPECTS, epochs: 5, dropout },
    ],
    // Replies and whole messages are read by their words alone.
    ...(!embedded && {
      frame: [
        [
          ...frames.map(({ frame, text }) => example(text, one(frame), 2)),
          ...others
            .filter(({ act }) => act !== 'fiction')
            .map(({ act, text }) => example(text, one(frameOf([act])))),
          ...messages.flatMap(({ parts }) => {
            const acts = parts.map(({ act }) => act);
            const isLine = acts.includes('fiction') && frameOf(acts) === 'own';
            return isLine ? [] : example(parts.map(({ text }) => text).join(' '), one(frameOf(acts)));
          }),
          ...[...statements.map(({ text }) => text), ...introductions()].map((text) =>
            example(text, one('own')),
          ),
        ],
        { labels: ['own', 'play', 'relay'], epochs: 10, rate: 0.8 },
      ],
      report: [
        replies.map(({ kind, text }) => example(text, one(kind))),
        { labels: ['done', 'left', 'other'], least: 1, epochs: 20, rate: 0.8 },
      ],
    }),
    refers: [
      [
        ...references.map(({ to, text }) => example(text, { own: Number(to === 'own') })),
        ...recalls.flatMap(({ first, second, lookalike }) => [
          ...[first, second].map((text) => example(text, { own: 1 })),
          example(lookalike, {}),
        ]),
        ...requests
          .filter(({ shape }) => shape !== 'task')
          .map(({ text, shape }) => example(text, { own: Number(shape !== 'none') }, 0.4)),
        ...others
          .filter(({ act }) => act === 'chat' || act === 'world' || act === 'play')
          .map(({ text }) => example(text, {}, 0.2)),
      ],
      { labels: ['own'], exclusive: false, rate: 0.3, epochs: 30, dropout: 0.5 },
    ],
    shape: [
      [
        ...requests.map(({ text, shape }) => example(text, one(shape))),
        ...others
          .filter(({ act }) => act === 'chat' || act === 'world')
          .map(({ text }) => example(text, one('none'), 0.5)),
        ...statements
          .filter(({ request }) => !QUESTION.test(request))
          .map(({ request }) => example(request, one('task'), 0.15)),
      ],
      { labels: SHAPES, rate: 1, epochs: 15 },
    ],
  };
}
