// Rewrites data/classifiers/word-vectors.json.gz: what the default embedder makes of each common word, in few dimensions.
import { termsOf } from '../../dist/search/classifiers/ngrams.js';
import { cosine, wordsIn } from '../../dist/search/classifiers/word-vectors.js';
import { embedAll, exampleTexts, save } from './examples.js';
import { quantised } from './fit.js';
import { centredByScript, principalAxes, vocabulary } from './vocabulary.js';

const DIMENSIONS = 96;

const forms = await vocabulary(exampleTexts);
const { vectors } = await embedAll([...forms.values()]);
const axes = principalAxes(
  [...centredByScript(exampleTexts, vectors).values()].filter((_, at) => at % 3 === 0),
  DIMENSIONS,
);
const ofForm = centredByScript([...forms.values()], vectors);
const counts = new Map();
for (const text of exampleTexts)
  for (const word of wordsIn(termsOf(text), forms)) counts.set(word, 1 + (counts.get(word) ?? 0));
const words = [...forms.keys()].sort();
const rows = words.flatMap((word) => {
  // A frequent word says little of a text's subject.
  const weight = 1 / (1 + (counts.get(word) ?? 0) / (0.015 * exampleTexts.length));
  return axes.map((axis) => weight * cosine(axis, ofForm.get(forms.get(word))));
});
const labels = axes.map((_, at) => String(at));
save('word-vectors', {
  labels,
  exclusive: false,
  bias: [],
  features: words.join('\n'),
  ofFeatures: quantised(rows, 31),
});
console.log(`${words.length} words`);
