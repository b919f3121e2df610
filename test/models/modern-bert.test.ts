import { join } from 'node:path';
import fc from 'fast-check';
import ort from 'onnxruntime-node';
import { expect, it } from 'vitest';
import { buildOnnx } from '../../src/models/local/encoder-graph.js';
import { unitVector } from '../../src/models/types.js';
import { filesIn, scratch } from '../support/scratch.js';

const [WIDTH, HEADS, WIDE, WORDS, LAYERS] = [32, 2, 48, 20, 3];
const HEAD = WIDTH / HEADS;
const CONFIG = {
  model_type: 'modernbert',
  architectures: ['ModernBertModel'],
  hidden_size: WIDTH,
  num_attention_heads: HEADS,
  num_hidden_layers: LAYERS,
  hidden_activation: 'silu',
  attention_bias: false,
  mlp_bias: false,
  norm_bias: false,
  norm_eps: 1e-5,
  global_attn_every_n_layers: 2,
  global_rope_theta: 10_000,
  local_attention: 4,
  local_rope_theta: 10,
};

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const random = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), 40_000);
const matrix = (rows, width) => times(rows, () => times(width, () => random.pop() / 600 / Math.sqrt(width)));
const gains = () => times(WIDTH, () => 1 + random.pop() / 4000);

const weights = {
  'embeddings.tok_embeddings': matrix(WORDS, WIDTH),
  'embeddings.norm': gains(),
  final_norm: gains(),
};
for (const at of times(LAYERS, (layer) => `layers.${layer}`))
  Object.assign(weights, {
    [`${at}.attn_norm`]: gains(),
    [`${at}.attn.Wqkv`]: matrix(3 * WIDTH, WIDTH),
    [`${at}.attn.Wo`]: matrix(WIDTH, WIDTH),
    [`${at}.mlp_norm`]: gains(),
    [`${at}.mlp.Wi`]: matrix(2 * WIDE, WIDTH),
    [`${at}.mlp.Wo`]: matrix(WIDTH, WIDE),
  });

function safetensors() {
  const [header, values] = [{}, []];
  for (const [name, tensor] of Object.entries(weights)) {
    const shape = Array.isArray(tensor[0]) ? [tensor.length, tensor[0].length] : [tensor.length];
    const data_offsets = [4 * values.length, 4 * values.push(...tensor.flat())];
    header[`${name}.weight`] = { dtype: 'F32', shape, data_offsets };
  }
  const json = Buffer.from(JSON.stringify(header));
  const parts = [BigUint64Array.of(BigInt(json.length)), Float32Array.from(values)];
  return Buffer.concat([Buffer.from(parts[0].buffer), json, Buffer.from(parts[1].buffer)]);
}

// The same model, in plain floating point.

const linear = (name, input) => weights[name].map((row) => dot(row, input));

function normalise(name, input) {
  const centred = input.map((value) => value - input.reduce((a, b) => a + b) / WIDTH);
  return centred.map(
    (value, i) => (weights[name][i] * value) / Math.sqrt(dot(centred, centred) / WIDTH + 1e-5),
  );
}

const rotate = (head, position, theta) =>
  head.map((value, i) => {
    const angle = position * theta ** ((-2 * (i % (HEAD / 2))) / HEAD);
    return (
      value * Math.cos(angle) + (i < HEAD / 2 ? -head[i + HEAD / 2] : head[i - HEAD / 2]) * Math.sin(angle)
    );
  });

function attend(projected, token, theta, reach) {
  return times(HEADS, (head) => {
    const part = (which, t) => projected[t].slice(which * WIDTH + head * HEAD).slice(0, HEAD);
    const query = rotate(part(0, token), token, theta);
    const paid = projected.map((_, t) =>
      Math.abs(t - token) > reach ? 0 : Math.exp(dot(query, rotate(part(1, t), t, theta)) / Math.sqrt(HEAD)),
    );
    const mixed = (i) => paid.reduce((sum, share, t) => sum + share * part(2, t)[i], 0);
    return times(HEAD, (i) => mixed(i) / paid.reduce((a, b) => a + b));
  }).flat();
}

function states(ids) {
  let hidden = ids.map((id) => normalise('embeddings.norm', weights['embeddings.tok_embeddings'][id]));
  const add = (change) => hidden.map((row, t) => change(row, t).map((value, i) => value + row[i]));
  for (let layer = 0; layer < LAYERS; layer++) {
    const at = `layers.${layer}`;
    const sight = layer % 2 === 0 ? [CONFIG.global_rope_theta, ids.length] : [CONFIG.local_rope_theta, 2];
    const projected = hidden.map((row) =>
      linear(`${at}.attn.Wqkv`, layer === 0 ? row : normalise(`${at}.attn_norm`, row)),
    );
    hidden = add((_, t) => linear(`${at}.attn.Wo`, attend(projected, t, ...sight)));
    hidden = add((row) => {
      const wide = linear(`${at}.mlp.Wi`, normalise(`${at}.mlp_norm`, row));
      const gated = times(WIDE, (i) => (wide[i] / (1 + Math.exp(-wide[i]))) * wide[WIDE + i]);
      return linear(`${at}.mlp.Wo`, gated);
    });
  }
  return hidden.map((row) => normalise('final_norm', row));
}

it('builds a ModernBERT graph that agrees with plain arithmetic on the same weights', async () => {
  const folder = scratch();
  filesIn(folder).write('config.json', JSON.stringify(CONFIG));
  filesIn(folder).write('model.safetensors', safetensors());
  await buildOnnx('embedder', folder, join(folder, 'model.onnx'));
  const session = await ort.InferenceSession.create(join(folder, 'model.onnx'), { logSeverityLevel: 3 });
  const ids = [3, 17, 5, 5, 0, 11, 8, 19, 2, 14, 3, 9];
  const tensor = (values) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
  const { last_hidden_state } = await session.run({
    input_ids: tensor(ids),
    position_ids: tensor(ids.keys()),
  });
  expect(dot(unitVector(last_hidden_state.data), unitVector(states(ids).flat()))).toBeGreaterThan(0.998);
});
