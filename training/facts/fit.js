// Logistic regression by AdaGrad, over named features and an optional vector.
import { modelSchema } from '../../dist/features/facts/classify/linear-model.js';

export function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return Object.assign(next, { pick: (items) => items[Math.floor(next() * items.length)] });
}

export function quantised(values, steps = 127) {
  const scale = values.reduce((top, value) => Math.max(top, Math.abs(value)), 1e-9) / steps;
  const rows = Int8Array.from(values, (value) => Math.round(value / scale));
  return { scale, rows: Buffer.from(rows.buffer).toString('base64') };
}

/** The mean and spread of each dimension. Embeddings crowd in one corner, where a linear model learns slowly. */
function spreadOf(vectors) {
  const average = (of) =>
    vectors[0].map((_, at) => vectors.reduce((sum, v) => sum + of(v, at), 0) / vectors.length);
  const mean = average((vector, at) => vector[at]);
  return { mean, deviation: average((vector, at) => (vector[at] - mean[at]) ** 2).map(Math.sqrt) };
}

/**
 * An example is `{features, vector?, targets, weight?}`, with a probability in `targets` for each label that it has.
 * Returns the model as it is stored, and as the product reads it.
 */
export function fit(
  examples,
  { labels, exclusive = true, epochs = 12, rate = 0.5, dropout = 0.3, least = 2 },
) {
  const [random, width] = [randomFrom(1), labels.length];
  const counts = new Map();
  for (const { features } of examples)
    for (const name of features.keys()) counts.set(name, 1 + (counts.get(name) ?? 0));
  const names = [...counts.keys()].filter((name) => counts.get(name) >= least).sort();
  const rowOf = new Map(names.map((name, row) => [name, row]));
  const spread = examples[0].vector && spreadOf(examples.map(({ vector }) => vector));
  const dimensions = spread?.mean.length ?? 0;
  const biasRow = names.length + dimensions;
  const vectorScale = 1.2 / Math.sqrt(dimensions);
  const inputs = examples.map(({ features, vector, targets, weight = 1 }) => {
    const known = [...features].filter(([name]) => rowOf.has(name));
    const dense = Array.from(
      vector ?? [],
      (value, at) => (vectorScale * (value - spread.mean[at])) / spread.deviation[at],
    );
    return {
      rows: Int32Array.from([
        ...known.map(([name]) => rowOf.get(name)),
        ...dense.map((_, at) => names.length + at),
        biasRow,
      ]),
      values: Float32Array.from([...known.map(([, value]) => value), ...dense, 1]),
      targets: labels.map((label) => targets[label] ?? 0),
      weight,
    };
  });
  const weights = new Float32Array((biasRow + 1) * width);
  const squares = new Float32Array(biasRow + 1).fill(0.3);
  const errors = new Float64Array(width);
  for (let step = 0; step < epochs * inputs.length; step++) {
    const { rows, values: all, targets, weight } = random.pick(inputs);
    const values = all.map((value, at) =>
      rows[at] >= names.length ? value : random() < dropout ? 0 : value / (1 - dropout),
    );
    errors.fill(0);
    for (let at = 0; at < rows.length; at++)
      for (let label = 0, base = rows[at] * width, value = values[at]; value && label < width; label++)
        errors[label] += value * weights[base + label];
    const top = exclusive ? Math.max(...errors) : 0;
    let [total, size] = [0, 0];
    for (let label = 0; label < width; label++) {
      errors[label] = Math.exp(errors[label] - top);
      total += errors[label];
    }
    for (let label = 0; label < width; label++) {
      errors[label] = weight * (errors[label] / (exclusive ? total : 1 + errors[label]) - targets[label]);
      size += errors[label] ** 2;
    }
    for (let at = 0; at < rows.length; at++) {
      const [row, value] = [rows[at], values[at]];
      if (value === 0) continue;
      squares[row] += size * value * value;
      const stride = (rate * value) / Math.sqrt(squares[row]);
      for (let label = 0, base = row * width; label < width; label++)
        weights[base + label] -= stride * errors[label];
    }
  }
  const bias = [...weights.subarray(biasRow * width)];
  const ofVector = weights.slice(names.length * width, biasRow * width).map((value, at) => {
    const dimension = Math.floor(at / width);
    return (vectorScale * value) / spread.deviation[dimension];
  });
  const stored = {
    labels,
    exclusive,
    bias,
    features: names.join('\n'),
    ofFeatures: quantised(weights.subarray(0, names.length * width)),
    ofVector: spread && quantised(ofVector),
  };
  const model = modelSchema.parse(stored);
  // The mean is taken off through the rounded weights, whose errors it would otherwise magnify.
  for (const [at, value] of (model.ofVector?.rows ?? []).entries())
    bias[at % width] -= value * model.ofVector.scale * spread.mean[Math.floor(at / width)];
  return { stored, model: { ...model, bias } };
}
