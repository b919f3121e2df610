// The examples of `subject` and `change`: each statement of a timeline, against the facts that held before it.
import { changeInputs, nearness, RIVALS } from '../../dist/features/facts/classify/change.js';
import { likeliest } from '../../dist/search/classifiers/model.js';
import { pairs, statements, timelines } from './examples.js';
import { one, random } from './trainer.js';

/** Of these, a statement could really end a stranger's fact. */
const ONE_AT_A_TIME = 'name age city dwelling job partner vehicle transport'.split(' ');

const factsOf = ({ older, newer, relation, aspect, language }) => {
  const [first, second] = [older, newer].map((text) => ({
    text,
    aspects: one(aspect),
    language,
    key: older,
  }));
  const linked = (wanted) => (relation === wanted ? [first] : []);
  return [first, { ...second, replaces: linked('replaces'), repeats: linked('same') }];
};
const pairFacts = pairs.map(factsOf);
const toldFacts = timelines.flatMap(({ facts }) => facts);

/** Statements on one subject. */
export const subjectExamples = (vectorOf) =>
  [...toldFacts, ...pairFacts.map(([, newer]) => newer)].flatMap(({ text, replaces, repeats, key }) =>
    [...replaces, ...repeats].map((older) => ({ key, pair: [older.text, text].map(vectorOf) })),
  );

const unlinked = (line) => ({ key: line.text, ...line, replaces: [], repeats: [] });
const isNews = ({ flags }) => flags.new || flags.end || flags.fix;

/**
 * `read(fact)` gives a statement as it is read by models that have not seen it, and `whitening(key)` is such a model.
 * `factChance(part)` is how likely a passing remark is to be taken for a fact.
 */
export function changeExamples(read, factChance, whitening) {
  const standing = statements.filter((line) => !isNews(line)).map(unlinked);
  const [inLanguage, alike] = [{ en: [], zh: [] }, new Map()];
  const kindOf = ({ language, aspects }) => `${language} ${likeliest({ none: 0, ...aspects })}`;
  for (const fact of [...toldFacts, ...standing]) {
    inLanguage[fact.language].push(fact);
    if (!fact.flags.end) alike.get(kindOf(fact))?.push(fact) ?? alike.set(kindOf(fact), [fact]);
  }
  /** Other people's facts, to fill a vault: `count` of any kind, and a few of the statement's own. */
  const strangers = (count, fact) =>
    [
      ...Array.from({ length: count }, () => random.pick(inLanguage[fact.language])),
      ...Array.from({ length: random.pick([0, 0, 1, 2, 4]) }, () =>
        random.pick(alike.get(kindOf(fact)) ?? []),
      ),
    ].filter(
      (other) =>
        other &&
        other.key !== fact.key &&
        !ONE_AT_A_TIME.some((aspect) => other.aspects[aspect] && fact.aspects[aspect]),
    );
  function compared(fact, held, weight) {
    const { key, replaces, repeats } = fact;
    const news = read(fact);
    const rivals = held
      .map((older) => ({ older, known: read(older), isOlder: true }))
      .map((rival) => ({ ...rival, near: nearness(news, rival.known) }))
      .sort((a, b) => b.near - a.near)
      .slice(0, RIVALS);
    const inputs = changeInputs(news, rivals, whitening(key));
    return rivals.map(({ older }, at) => ({
      key,
      vector: inputs[at],
      targets: one(replaces.includes(older) ? 'replaces' : repeats.includes(older) ? 'same' : 'keeps'),
      weight,
      fact,
      older,
    }));
  }
  const inTimelines = timelines.flatMap(({ messages }) => {
    let held = [];
    const taken = messages
      .flatMap(({ parts }) => parts)
      .flatMap((part) =>
        part.act ? (part.act === 'passing' && factChance(part) > 0.3 ? unlinked(part) : []) : part,
      );
    return taken.flatMap((fact) => {
      const crowd = random() < 0.25 && !fact.aspects.decision ? 150 : 0;
      const examples = compared(fact, [...held, ...strangers(crowd, fact)], 1);
      held = [...held.filter((older) => !fact.replaces.includes(older)), fact];
      return examples;
    });
  });
  const inPairs = pairFacts.flatMap(([older, newer]) =>
    compared(newer, [older, ...strangers(random.pick([0, 2, 8, 20]), newer)], 0.7),
  );
  const inCrowds = standing
    .filter((_, at) => at % 3 === 0)
    .flatMap((fact) => compared(fact, strangers(100, fact), 0.7));
  return [...inTimelines, ...inPairs, ...inCrowds];
}
