// Rewrites data/classifiers/affinity.json.gz: vectors for words and topics, by which a message lies near the memory that it needs.
import { unitVector } from '../../dist/models/types.js';
import { wordsAndTopics } from '../../dist/search/classifiers/affinity.js';
import { outputs } from '../../dist/search/classifiers/model.js';
import { cosine } from '../../dist/search/classifiers/word-vectors.js';
import { rankOf, rarityOf } from '../../dist/search/common-words.js';
import { fitTable } from './contrast.js';
import { embedAll, exampleTexts, needed, recallTexts } from './examples.js';
import { fitWhitening } from './fit.js';
import { train } from './trainer.js';
import { centredByScript, principalAxes, vocabulary } from './vocabulary.js';

const DIMENSIONS = 192;
const LONE_CHARACTER = 0.6;

const texts = [...new Set([...exampleTexts, ...recallTexts])];
const forms = await vocabulary(texts);
const { vectors } = await embedAll([...recallTexts, ...forms.values()]);
const pairs = needed.map(({ message, memory }) => ({ pair: [vectors.get(message), vectors.get(memory)] }));
const { model } = fitWhitening(pairs, { shrinkage: 3 });
const whitening = { ...model, vector: { ...model.vector, mean: [] } };
const whitened = (some) =>
  [...centredByScript(some, vectors)].map(([text, vector]) => [
    text,
    unitVector(outputs(whitening, new Map(), vector)),
  ]);
const ofTexts = whitened(texts);
const axes = principalAxes(
  ofTexts.filter((_, at) => at % 16 === 0).map(([, vector]) => vector),
  DIMENSIONS,
);
const shortened = (some) =>
  new Map(some.map(([text, vector]) => [text, unitVector(axes.map((axis) => cosine(axis, vector)))]));
const [taught, ofForms] = [ofTexts, whitened([...forms.values()])].map(shortened);

// A word starts from the embedder's vector for it, and a topic from the mean of its texts.
const start = new Map(
  [...forms.keys()].sort().map((word) => {
    const form = forms.get(word);
    const weight = rarityOf(rankOf(form, 'english')) * (form.length === 1 ? LONE_CHARACTER : 1);
    return [word, ofForms.get(form).map((value) => weight * value)];
  }),
);
const featuresOf = (text) => wordsAndTopics(text, forms);
const topics = new Map();
for (const [text, vector] of taught)
  for (const [name, weight] of featuresOf(text))
    if (!forms.has(name))
      topics.set(
        name,
        vector.map((value, at) => weight ** 2 * value + (topics.get(name)?.[at] ?? 0)),
      );
for (const [name, sum] of topics) start.set(name, unitVector(sum));

train(
  'affinity',
  needed,
  { start, taught, featuresOf, epochs: 8, rate: 0.2, temperature: 0.08, dropout: 0.15 },
  fitTable,
);
