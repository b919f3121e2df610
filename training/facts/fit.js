// How the models of search/classifiers/model.ts are fitted: classifiers by AdaGrad, and a whitening in closed form.
import { modelSchema } from '../../dist/search/classifiers/model-file.js';

export function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const restart = () => {
    state = seed;
  };
  return Object.assign(next, { restart, pick: (items) => items[Math.floor(next() * items.length)] });
}

export function quantised(values, steps = 127) {
  const scale = values.reduce((top, value) => Math.max(top, Math.abs(value)), 1e-9) / steps;
  const rows = Int8Array.from(values, (value) => Math.round(value / scale));
  return { scale, rows: Buffer.from(rows.buffer).toString('base64') };
}

export const rounded = (values) => Array.from(values, (value) => Number(value.toPrecision(4)));

/** A table of weights, with a row for each input. A row's steps shrink as its errors add up. */
export class Layer {
  constructor(inputs, width, rate, start = () => 0) {
    Object.assign(this, { width, rate });
    this.weights = Float64Array.from({ length: inputs * width }, start);
    this.squares = new Float64Array(inputs).fill(0.3);
  }

  addTo(sums, rows, values) {
    const { weights, width } = this;
    for (let at = 0; at < rows.length; at++) {
      const value = values[at];
      if (value === 0) continue;
      for (let column = 0, base = rows[at] * width; column < width; column++)
        sums[column] += value * weights[base + column];
    }
    return sums;
  }

  correct(errors, rows, values) {
    const { weights, squares, width, rate } = this;
    let size = 0;
    for (let column = 0; column < width; column++) size += errors[column] ** 2;
    for (let at = 0; size > 1e-5 && at < rows.length; at++) {
      const value = values[at];
      if (value === 0) continue;
      squares[rows[at]] += size * value * value;
      const stride = (rate * value) / Math.sqrt(squares[rows[at]]);
      for (let column = 0, base = rows[at] * width; column < width; column++)
        weights[base + column] -= stride * errors[column];
    }
  }

  rows(from, count) {
    return this.weights.subarray(from * this.width, (from + count) * this.width);
  }
}

/** Numbers the inputs: the features that occur often enough, then the vector's dimensions, then a constant. */
function inputsOf(examples, least, gain) {
  const counts = new Map();
  for (const { features = new Map() } of examples)
    for (const name of features.keys()) counts.set(name, 1 + (counts.get(name) ?? 0));
  const names = [...counts.keys()].filter((name) => counts.get(name) >= least).sort();
  const rowOf = new Map(names.map((name, row) => [name, row]));
  // Embeddings crowd in one corner, where a model learns slowly.
  const average = (of) =>
    Array.from(
      examples[0].vector ?? [],
      (_, at) => examples.reduce((sum, { vector }) => sum + of(vector[at], at), 0) / examples.length,
    );
  const mean = rounded(average((value) => value));
  const variance = average((value, at) => (value - mean[at]) ** 2);
  const factor = rounded(variance.map((value) => gain / Math.sqrt(mean.length * (value || 1))));
  const encode = ({ features = [], vector }) => {
    const known = [...features].filter(([name]) => rowOf.has(name));
    const rows = new Int32Array(known.length + mean.length + 1);
    const values = new Float32Array(rows.length).fill(1);
    for (let at = 0; at < rows.length; at++) {
      const dimension = at - known.length;
      rows[at] = dimension < 0 ? rowOf.get(known[at][0]) : names.length + dimension;
      if (dimension < mean.length)
        values[at] = dimension < 0 ? known[at][1] : (vector[dimension] - mean[dimension]) * factor[dimension];
    }
    return { rows, values, named: known.length };
  };
  const store = (layer, more) => {
    const stored = {
      bias: rounded(layer.rows(names.length + mean.length, 1)),
      features: names.join('\n'),
      ofFeatures: quantised(layer.rows(0, names.length)),
      vector: mean.length
        ? { mean, factor, weights: quantised(layer.rows(names.length, mean.length)) }
        : undefined,
      ...more,
    };
    return { stored, model: modelSchema.parse(stored) };
  };
  return { count: names.length + mean.length + 1, dimensions: mean.length, encode, store };
}

/** The inputs with some left out at random, in a buffer that the next call uses again. */
const buffer = new Float64Array(4096);
function dropped({ values, named }, random, dropout, ofVector) {
  for (let at = 0; at < values.length; at++) {
    const chance = at < named ? dropout : at < values.length - 1 ? ofVector : 0;
    buffer[at] = chance > 0 && random() < chance ? 0 : values[at] / (1 - chance);
  }
  return buffer;
}

const upTo = (length) => Int32Array.from({ length }, (_, at) => at);

/**
 * An example is `{features?, vector?, targets, weight?}`, with a probability in `targets` for each label that it has.
 * Returns the model as it is stored, and as the product reads it.
 */
export function fit(examples, options) {
  const { labels, exclusive = true, epochs = 12, rate = 0.5, dropout = 0.3, least = 2 } = options;
  const { gain = 1.2, hidden = 0, hiddenRate = 0.3, vectorDropout = 0 } = options;
  const [random, width] = [randomFrom(1), labels.length];
  const { count, dimensions, encode, store } = inputsOf(examples, least, gain);
  const inputs = examples.map((example) => ({
    ...encode(example),
    targets: labels.map((label) => example.targets[label] ?? 0),
    weight: example.weight ?? 1,
  }));
  const direct = new Layer(count, width, rate);
  const toUnits = new Layer(dimensions + 1, hidden, hiddenRate * Math.sqrt(hidden), () => random() - 0.5);
  const ofUnits = new Layer(hidden, width, hiddenRate, () => (random() - 0.5) / 2);
  const [vectorRows, unitRows] = [upTo(dimensions + 1), upTo(hidden)];
  const [errors, units, blame] = [width, hidden, hidden].map((length) => new Float64Array(length));
  for (let step = 0; step < epochs * inputs.length; step++) {
    const input = random.pick(inputs);
    const { rows, named, targets, weight } = input;
    const values = dropped(input, random, dropout, vectorDropout);
    direct.addTo(errors.fill(0), rows, values);
    if (hidden) {
      toUnits.addTo(units.fill(0), vectorRows, values.subarray(named));
      for (let unit = 0; unit < hidden; unit++) units[unit] = Math.max(0, units[unit]);
      ofUnits.addTo(errors, unitRows, units);
    }
    const top = exclusive ? Math.max(...errors) : 0;
    let total = 0;
    for (let label = 0; label < width; label++) {
      errors[label] = Math.exp(Math.min(30, errors[label] - top));
      total += errors[label];
    }
    for (let label = 0; label < width; label++)
      errors[label] = weight * (errors[label] / (exclusive ? total : 1 + errors[label]) - targets[label]);
    direct.correct(errors, rows, values);
    if (!hidden) continue;
    for (let unit = 0; unit < hidden; unit++) {
      blame[unit] = 0;
      for (let label = 0; units[unit] > 0 && label < width; label++)
        blame[unit] += errors[label] * ofUnits.weights[unit * width + label];
    }
    ofUnits.correct(errors, unitRows, units);
    toUnits.correct(blame, vectorRows, values.subarray(named));
  }
  const layer = hidden > 0 && {
    bias: rounded(toUnits.rows(dimensions, 1)),
    ofVector: quantised(toUnits.rows(0, dimensions)),
    weights: quantised(ofUnits.weights),
  };
  return store(direct, { labels, exclusive, hidden: layer || undefined });
}

/** The mean of the pairs' vectors, and by columns the matrix that whitens their differences. */
export function whitener(examples, shrinkage) {
  const size = examples[0].pair[0].length;
  const square = () => Array.from({ length: size }, () => new Float64Array(size));
  const [mean, lower, inverse] = [new Float64Array(size), square(), square()];
  for (const {
    pair: [a, b],
  } of examples)
    for (let row = 0; row < size; row++) {
      mean[row] += (a[row] + b[row]) / 2 / examples.length;
      for (let column = 0; column <= row; column++)
        lower[row][column] += (a[row] - b[row]) * (a[column] - b[column]);
    }
  const ridge = (shrinkage * lower.reduce((sum, row, at) => sum + row[at], 0)) / size;
  // The covariance's Cholesky factor, in place, and then its inverse.
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = lower[row][column] + (row === column ? ridge : 0);
      for (let at = 0; at < column; at++) rest -= lower[row][at] * lower[column][at];
      lower[row][column] = row === column ? Math.sqrt(rest) : rest / lower[column][column];
    }
    for (let input = 0; input <= row; input++) {
      let rest = Number(row === input);
      for (let at = input; at < row; at++) rest -= lower[row][at] * inverse[input][at];
      inverse[input][row] = rest / lower[row][row];
    }
  }
  return { mean, ridge, columns: inverse };
}

function linearMap(mean, rows) {
  const [size, weights] = [mean.length, quantised(rows.flatMap((row) => [...row]))];
  const stored = {
    labels: [],
    exclusive: false,
    bias: Array(size).fill(0),
    features: '',
    ofFeatures: quantised([]),
    vector: { mean: rounded(mean), factor: Array(size).fill(1), weights },
  };
  return { stored, model: modelSchema.parse(stored) };
}

/**
 * An example is `{pair}`: two vectors on one subject. The model that comes back shrinks the directions in which such
 * pairs differ, such as tense and tone (within-class covariance normalisation).
 */
export function fitWhitening(examples, { shrinkage = 1 }) {
  const { mean, columns } = whitener(examples, shrinkage);
  return linearMap(mean, columns);
}
