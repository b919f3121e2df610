// What a table of word vectors starts from: its words, and the embedder's vectors for them in few dimensions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stem } from 'porter2';
import { Activities } from '../../dist/base/activities.js';
import { modelFiles } from '../../dist/models/local/model-files.js';
import { localModel } from '../../dist/models/local/presets.js';
import { cosine } from '../../dist/search/classifiers/word-vectors.js';
import { HUB, MODEL_DIR } from './examples.js';
import { randomFrom } from './fit.js';

/** Its vocabulary is a list of English words by frequency, which the multilingual one is not. */
const ENGLISH_WORDS = `${HUB}/google-bert/bert-base-uncased/resolve/main/vocab.txt`;

/** From each stem or Chinese word to the form that is embedded for it. */
export async function vocabulary(texts) {
  const store = {
    folder: MODEL_DIR,
    hub: HUB,
    activities: new Activities(),
    signal: new AbortController().signal,
  };
  const { folder } = await modelFiles('embedder', localModel('embedder', { model: 'default' }), store);
  const pieces = JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')).model.vocab.map(
    ([piece]) => piece,
  );
  const response = await fetch(ENGLISH_WORDS);
  if (!response.ok) throw new Error(`${ENGLISH_WORDS} answered ${response.status}.`);
  const own = texts.join(' ').toLowerCase();
  const english = [...(await response.text()).split('\n'), ...own.match(/[a-z]+/g)].filter((word) =>
    /^[a-z]{2,}$/.test(word),
  );
  const segments = texts.flatMap((text) => [
    ...new Intl.Segmenter('zh', { granularity: 'word' }).segment(text),
  ]);
  const chinese = [...pieces, ...segments.map(({ segment }) => segment)].filter((word) =>
    /^\p{sc=Han}{1,4}$/u.test(word),
  );
  return new Map(
    [...english.map((word) => [stem(word), word]), ...chinese.map((word) => [word, word])].reverse(),
  );
}

function centred(vectors) {
  const mean = vectors[0].map(
    (_, at) => vectors.reduce((sum, vector) => sum + vector[at], 0) / vectors.length,
  );
  return vectors.map((vector) => vector.map((value, at) => value - mean[at]));
}

/** Each language around its own mean, so that no dimension is spent on telling them apart. */
export function centredByScript(texts, vectors) {
  const groups = [true, false].map((han) => texts.filter((text) => /\p{sc=Han}/u.test(text) === han));
  return new Map(
    groups.flatMap((group) =>
      centred(group.map((text) => vectors.get(text))).map((vector, at) => [group[at], vector]),
    ),
  );
}

/** The directions in which the vectors differ most, by power iteration. */
export function principalAxes(vectors, count) {
  const columns = Array.from(vectors[0], (_, at) => Float32Array.from(vectors, (vector) => vector[at]));
  const covariance = columns.map((a) => Float32Array.from(columns, (b) => cosine(a, b)));
  const [axes, random] = [[], randomFrom(3)];
  while (axes.length < count) {
    let axis = vectors[0].map(() => random() - 0.5);
    for (let round = 0; round < 30; round++) {
      axis = Float32Array.from(covariance, (row) => cosine(row, axis));
      for (const known of axes) {
        const shared = cosine(known, axis);
        axis = axis.map((value, at) => value - shared * known[at]);
      }
      const length = Math.hypot(...axis);
      axis = axis.map((value) => value / length);
    }
    axes.push(axis);
  }
  return axes;
}
