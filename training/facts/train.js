// Rewrites the classifiers in data/classifiers/, and prints how each does on examples that it was not trained on.
import {
  bearingFeatures,
  statementOf,
  weightedTerms,
} from '../../dist/features/facts/classify/comparisons.js';
import { lastingInputs } from '../../dist/features/facts/classify/lasting.js';
import { calibrationExamples } from '../../dist/models/anchors.js';
import { calibrated } from '../../dist/models/types.js';
import { affinityVector, wordsAndTopics } from '../../dist/search/classifiers/affinity.js';
import { likeliest, predict } from '../../dist/search/classifiers/model.js';
import { ngramsOf } from '../../dist/search/classifiers/ngrams.js';
import { cosine, roughVector } from '../../dist/search/classifiers/word-vectors.js';
import { probeOf } from '../../dist/search/meaning.js';
import { changeExamples, subjectExamples } from './changes.js';
import { fitProbe } from './contrast.js';
import { embedAll, needed, others, recallTexts, statements } from './examples.js';
import { fitWhitening } from './fit.js';
import { parts, scraps, textTasks } from './texts.js';
import { foldsOf, isHeldOut, isWanted, random, train } from './trainer.js';
import { countWords, gapExamples } from './words.js';

const { vectors, anchors } = await embedAll([
  ...scraps,
  ...recallTexts,
  ...calibrationExamples().pairs.flatMap(({ query, memory }) => [query, memory]),
]);

function remembered(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

/** From held-out statements only, so that the aspects are as unsure as they will be in use. */
function bearingExamples(by, embedded) {
  const unseen = statements.filter(({ text }) => isHeldOut(text));
  const statement = remembered((text) =>
    statementOf({ text, aspects: by('aspects', text), flags: by('flags', text), displaces: 0 }),
  );
  const closeness = (a, b) =>
    embedded ? calibrated(cosine(vectors.get(a), vectors.get(b)), anchors) : undefined;
  return unseen.flatMap(({ text, request, language, aspects }) => {
    const strangers = unseen.filter((line) => line.language === language && line.text !== text);
    const alike = strangers.filter((line) => likeliest(line.aspects) === likeliest(aspects));
    const some = (lines, length) =>
      lines.length > 0 ? Array.from({ length }, () => random.pick(lines).text) : [];
    const asked = {
      needs: by('needs', request),
      terms: weightedTerms(request),
      affinity: affinityVector(request),
    };
    return [text, ...some(alike, 4), ...some(strangers, 16)].map((fact) => ({
      key: request,
      features: bearingFeatures(asked, statement(fact), closeness(request, fact)),
      targets: { bears: Number(fact === text) },
    }));
  });
}

function trainAll(embedded) {
  random.restart();
  const named = (name) => (embedded ? `${name}-embedded` : name);
  const sideOf = remembered((text) => ({
    features: ngramsOf(text),
    vector: embedded ? vectors.get(text) : roughVector(text),
  }));
  const run = (model, text) => predict(model, sideOf(text).features, sideOf(text).vector);
  const tasks = Object.entries(textTasks(sideOf, embedded));
  const models = Object.fromEntries(tasks.map(([name, task]) => [name, train(named(name), ...task)]));
  const bearings = bearingExamples((name, text) => run(models[name], text), embedded);
  train(named('bearing'), bearings, { labels: ['bears'], exclusive: false, dropout: 0 });

  const folds = Object.fromEntries(tasks.map(([name, task]) => [name, foldsOf(...task)]));
  const judged = ({ text, key = text }) => {
    const by = (name) => run(folds[name](key), text);
    return { text, act: by('act'), aspects: by('aspects'), flags: by('flags'), ...by('displaces') };
  };
  if (isWanted('lasting')) {
    const real = others.filter(({ act }) => act !== 'fiction');
    const clauses = [...parts, ...real].map((line) => ({
      key: line.key ?? line.text,
      vector: lastingInputs(judged(line)),
      targets: { lasting: Number(!line.act) },
    }));
    train(named('lasting'), clauses, {
      labels: ['lasting'],
      exclusive: false,
      hidden: 12,
      gain: 3,
      rate: 0.2,
      hiddenRate: 0.1,
    });
  }
  if (embedded && isWanted('query')) {
    const strangers = others.filter(({ act }) => /ask|task|chat|world/.test(act)).map(({ text }) => text);
    const settings = { shrinkage: 3, least: 4, epochs: 3, rate: 0.05, vectorRate: 0.05, temperature: 0.05 };
    train(named('query'), needed, { vectors, strangers, featuresOf: wordsAndTopics, ...settings }, fitProbe);
    const spans = calibrationExamples().pairs.map(({ query, memory }) => {
      const { probe, unrelated } = probeOf(query, vectors.get(query));
      return cosine(probe, vectors.get(memory)) - unrelated;
    });
    console.log(`probe_span: ${(spans.reduce((sum, span) => sum + span) / spans.length).toFixed(3)}`);
  }
  if (isWanted('change')) {
    const subjects = subjectExamples((text) => sideOf(text).vector);
    train(named('subject'), subjects, {}, fitWhitening);
    const read = remembered((fact) =>
      statementOf({ ...judged(fact), vector: embedded ? vectors.get(fact.text) : undefined }),
    );
    const factChance = (part) => judged(part).act.fact;
    const compared = changeExamples(read, factChance, foldsOf(subjects, {}, fitWhitening));
    const labels = ['replaces', 'keeps', 'same'];
    train(named('change'), compared, { labels, hidden: 24, gain: 4, rate: 0.2, hiddenRate: 0.1, epochs: 10 });
  }
}

console.log('On a held-out eighth; for each label, precision/recall in percent.');
countWords();
if (isWanted('gaps'))
  train('gaps', gapExamples(), { labels: ['gap'], exclusive: false, epochs: 4, least: 4, dropout: 0.2 });
trainAll(false);
trainAll(true);
