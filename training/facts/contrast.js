// Fits vectors so that a message lies nearer to the memory that it needs than to the others of its batch (InfoNCE).
import { modelSchema } from '../../dist/search/classifiers/model-file.js';
import { isHan } from '../../dist/search/classifiers/ngrams.js';
import { cosine } from '../../dist/search/classifiers/word-vectors.js';
import { Layer, quantised, randomFrom, rounded, whitener } from './fit.js';

const BATCH = 256;
/** A memory with less of the blame than this is not moved. */
const LEAST_BLAME = 0.001;

function addScaled(to, factor, values) {
  for (let at = 0; at < to.length; at++) to[at] += factor * values[at];
}

/** The direction of the sum of some rows, and a way to turn it. */
function encode(layer, { rows, values }, random, dropout) {
  const kept = values.map((value) => (random() < dropout ? 0 : value / (1 - dropout)));
  const sum = new Float32Array(layer.addTo(new Float64Array(layer.width), rows, kept));
  return { sum, correct: (errors) => layer.correct(errors, rows, kept) };
}

function direction(...parts) {
  const vector = new Float32Array(parts[0].sum.length);
  for (const { sum } of parts) addScaled(vector, 1, sum);
  const length = Math.sqrt(cosine(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] /= length;
  function turn(errors) {
    addScaled(errors, -cosine(errors, vector), vector);
    const scaled = Float64Array.from(errors, (error) => error / length);
    for (const { correct } of parts) correct?.(scaled);
  }
  return { vector, turn };
}

/** Batches of one language, without a memory twice. */
function* batches(examples, epochs, random) {
  const languages = [true, false].map((han) => examples.filter(({ message }) => isHan(message) === han));
  for (let at = 0; at < (epochs * examples.length) / BATCH; at++) {
    const drawn = Array.from({ length: BATCH }, () => random.pick(languages[at % 2]));
    yield [...new Map(drawn.map((example) => [example.memory, example])).values()];
  }
}

/** Each message needs the memory in its own place. A memory without `turn` stays where it is. */
function contrast(messages, memories, temperature, gain) {
  const blamed = memories.map(({ vector, turn }) => turn && new Float32Array(vector.length));
  for (const [own, { vector, turn }] of messages.entries()) {
    const odds = memories.map((memory) => Math.exp(cosine(vector, memory.vector) / temperature));
    const [total, errors] = [odds.reduce((a, b) => a + b), new Float32Array(vector.length)];
    for (const [at, memory] of memories.entries()) {
      const blame = odds[at] / total - Number(at === own);
      if (Math.abs(blame) < LEAST_BLAME) continue;
      addScaled(errors, gain * blame, memory.vector);
      if (memory.turn) addScaled(blamed[at], gain * blame, vector);
    }
    turn(errors);
  }
  for (const [at, { turn }] of memories.entries()) turn?.(blamed[at]);
}

/** From a text to the rows of its features, among those named. */
function inputsBy(names, featuresOf) {
  const [rowOf, known] = [new Map(names.map((name, row) => [name, row])), new Map()];
  return (text) => {
    if (!known.has(text)) {
      const own = [...featuresOf(text)].filter(([name]) => rowOf.has(name));
      const rows = Int32Array.from(own, ([name]) => rowOf.get(name));
      known.set(text, { rows, values: Float64Array.from(own, ([, value]) => value) });
    }
    return known.get(text);
  };
}

function modelOf(names, table, more) {
  const stored = {
    labels: [],
    exclusive: false,
    bias: Array(table.width).fill(0),
    features: names.join('\n'),
    ofFeatures: quantised(table.weights, 31),
    ...more,
  };
  return { stored, model: modelSchema.parse(stored) };
}

/**
 * One table for messages and memories. Its rows begin as in `start`. It first learns to give each text of `taught` the
 * vector that it has there, and then the examples, which are `{message, memory}`.
 */
export function fitTable(examples, { start, taught, featuresOf, epochs, rate, temperature, dropout }) {
  const [names, texts, random] = [[...start.keys()], [...taught.keys()], randomFrom(5)];
  const { length: width } = start.get(names[0]);
  const table = new Layer(
    names.length,
    width,
    rate,
    (_, at) => start.get(names[Math.floor(at / width)])[at % width],
  );
  const inputsOf = inputsBy(names, featuresOf);
  const read = (text) => direction(encode(table, inputsOf(text), random, dropout));
  for (const text of [...texts, ...texts].map(() => random.pick(texts)))
    read(text).turn(taught.get(text).map((value) => -2 * value));
  for (const batch of batches(examples, epochs, random)) {
    const [messages, memories] = ['message', 'memory'].map((side) => batch.map((one) => read(one[side])));
    contrast(messages, memories, temperature, 2);
  }
  return modelOf(names, table);
}

/**
 * A map for the message's side alone, so that stored vectors stay as they are. It begins by shrinking the directions in
 * which messages and their memories differ, such as tense and tone. `strangers` are texts that no message needs.
 */
export function fitProbe(examples, options) {
  const { vectors, strangers, featuresOf, shrinkage, least, epochs, rate, vectorRate, temperature } = options;
  const random = randomFrom(5);
  const pairs = examples.map(({ message, memory }) => ({
    pair: [vectors.get(message), vectors.get(memory)],
  }));
  const { mean, columns } = whitener(pairs, shrinkage);
  const { length: width } = mean;
  const centred = (text) => vectors.get(text).map((value, at) => value - mean[at]);
  const dimensions = Int32Array.from(mean, (_, at) => at);
  const map = new Layer(width, width, vectorRate, (_, at) =>
    cosine(columns[Math.floor(at / width)], columns[at % width]),
  );
  const mapped = (text) =>
    encode(map, { rows: dimensions, values: Float64Array.from(centred(text)) }, random, 0);
  const usual = examples.slice(0, BATCH).map(({ message }) => Math.hypot(...mapped(message).sum));
  const length = usual.reduce((a, b) => a + b) / usual.length;
  for (let at = 0; at < map.weights.length; at++) map.weights[at] /= length;

  const counts = new Map();
  for (const { message } of examples)
    for (const name of featuresOf(message).keys()) counts.set(name, 1 + (counts.get(name) ?? 0));
  const names = [...counts.keys()].filter((name) => counts.get(name) >= least).sort();
  const [table, inputsOf] = [new Layer(names.length, width, rate), inputsBy(names, featuresOf)];
  const others = [false, true].map((han) => strangers.filter((text) => isHan(text) === han));
  for (const batch of batches(examples, epochs, random)) {
    const unneeded = Array.from({ length: BATCH / 2 }, () =>
      random.pick(others[Number(isHan(batch[0].message))]),
    );
    contrast(
      batch.map(({ message }) => direction(mapped(message), encode(table, inputsOf(message), random, 0.2))),
      [...batch.map(({ memory }) => memory), ...unneeded].map((text) => ({ vector: centred(text) })),
      temperature,
      2,
    );
  }
  return modelOf(names, table, {
    vector: { mean: rounded(mean), factor: Array(width).fill(1), weights: quantised(map.weights) },
  });
}
