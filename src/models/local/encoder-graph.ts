import { readFileSync } from 'node:fs';
import { open, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type EncoderConfig, encoderConfig } from './encoder-config.js';
import { OnnxGraph } from './onnx-graph.js';
import type { Job } from './presets.js';
import { Safetensors } from './safetensors.js';

/** Seven bits: processors without VNNI add pairs of products in 16 bits, which eight would overflow. */
const WEIGHT_RANGE = 63;
const ROWS_A_READ = 4096;

/** Hands each row of `values` to `place` as integers up to `range`, and returns the rows' scales. */
function quantise(
  values: Float32Array,
  width: number,
  range: number,
  place: (row: number, column: number, value: number) => void,
) {
  return Float32Array.from({ length: values.length / width }, (_, row) => {
    let largest = 1e-12;
    for (let i = 0; i < width; i++) largest = Math.max(largest, Math.abs(values[row * width + i] ?? 0));
    for (let i = 0; i < width; i++)
      place(row, i, Math.round(((values[row * width + i] ?? 0) * range) / largest));
    return largest / range;
  });
}

/** The graph of a BERT-family encoder for one unpadded sequence, with 8-bit weights. */
class Encoder {
  readonly graph = new OnnxGraph();
  readonly #weights: Safetensors;
  readonly #config: EncoderConfig;

  constructor(weights: Safetensors, config: EncoderConfig) {
    this.#weights = weights;
    this.#config = config;
  }

  hiddenStates(): string {
    let hidden = this.#embeddings();
    for (let layer = 0; layer < this.#config.num_hidden_layers; layer++) {
      const at = `encoder.layer.${layer}`;
      const attended = this.#linear(
        this.#attention(hidden, `${at}.attention.self`),
        `${at}.attention.output.dense`,
      );
      hidden = this.#addAndNormalise(attended, hidden, `${at}.attention.output`);
      const wide = this.graph.fused('Gelu', [this.#linear(hidden, `${at}.intermediate.dense`)]);
      hidden = this.#addAndNormalise(this.#linear(wide, `${at}.output.dense`), hidden, `${at}.output`);
    }
    return hidden;
  }

  /** The classification head, on the first token. */
  logits(hidden: string): string {
    const { graph } = this;
    const [inner, outer] = this.#weights.has('classifier.out_proj.weight')
      ? ['classifier.dense', 'classifier.out_proj']
      : ['pooler.dense', 'classifier'];
    const dense = (input: string, name: string): string =>
      graph.node('Gemm', [input, this.#tensor(`${name}.weight`), this.#tensor(`${name}.bias`)], {
        transB: { int: 1 },
      });
    const first = graph.node('Gather', [hidden, graph.constant(BigInt64Array.of(0n), [])], {
      axis: { int: 1 },
    });
    return dense(graph.node('Tanh', [dense(first, inner)]), outer);
  }

  #tensor(name: string): string {
    return this.graph.constant(this.#weights.floats(name), this.#weights.shape(name));
  }

  #embeddings(): string {
    const { graph } = this;
    const name = 'embeddings.word_embeddings.weight';
    const [rows = 0, width = 0] = this.#weights.shape(name);
    const [table, scales] = [new Int8Array(rows * width), new Float32Array(rows)];
    for (let first = 0; first < rows; first += ROWS_A_READ) {
      const values = this.#weights.floats(name, first * width, Math.min(ROWS_A_READ, rows - first) * width);
      const place = (row: number, column: number, value: number): void => {
        table[(first + row) * width + column] = value;
      };
      scales.set(quantise(values, width, 127, place), first);
    }
    const ids = graph.input('input_ids');
    const integers = graph.node('Gather', [graph.constant(table, [rows, width]), ids]);
    const scale = graph.node('Gather', [graph.constant(scales, [rows, 1]), ids]);
    const words = graph.node('Mul', [graph.node('Cast', [integers], { to: { int: 1 } }), scale]);
    const isBert = this.#config.model_type === 'bert';
    // RoBERTa counts positions from just past its padding id, and has one token type.
    const offset = graph.constant(BigInt64Array.of(BigInt(isBert ? 0 : this.#config.pad_token_id + 1)));
    const positions = graph.node('Add', [graph.input('position_ids'), offset]);
    const types = isBert ? graph.input('token_type_ids') : graph.constant(BigInt64Array.of(0n));
    const placed = graph.node('Add', [
      graph.node('Gather', [this.#tensor('embeddings.position_embeddings.weight'), positions]),
      graph.node('Gather', [this.#tensor('embeddings.token_type_embeddings.weight'), types]),
    ]);
    return this.#addAndNormalise(words, placed, 'embeddings');
  }

  #linear(input: string, name: string): string {
    const { graph } = this;
    const [outputs = 0, inputs = 0] = this.#weights.shape(`${name}.weight`);
    const integers = new Int8Array(inputs * outputs);
    const scales = quantise(
      this.#weights.floats(`${name}.weight`),
      inputs,
      WEIGHT_RANGE,
      (row, column, value) => {
        integers[column * outputs + row] = value;
      },
    );
    const weights = [graph.constant(integers, [inputs, outputs]), graph.constant(scales)];
    return graph.fused('DynamicQuantizeMatMul', [input, ...weights, '', this.#tensor(`${name}.bias`)]);
  }

  #attention(input: string, at: string): string {
    const projections = ['query', 'key', 'value'].map((name) => this.#linear(input, `${at}.${name}`));
    return this.graph.fused('MultiHeadAttention', projections, {
      num_heads: { int: this.#config.num_attention_heads },
    });
  }

  #addAndNormalise(input: string, skip: string, at: string): string {
    const norm = [this.#tensor(`${at}.LayerNorm.weight`), this.#tensor(`${at}.LayerNorm.bias`)];
    return this.graph.node('LayerNormalization', [this.graph.node('Add', [input, skip]), ...norm], {
      epsilon: { float: this.#config.layer_norm_eps },
    });
  }
}

/** Builds an ONNX file from the `config.json` and `model.safetensors` in a folder. */
export async function buildOnnx(job: Job, folder: string, onnx: string): Promise<void> {
  const config = encoderConfig.parse(JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')));
  const weights = new Safetensors(join(folder, 'model.safetensors'));
  const handle = await open(`${onnx}.part`, 'w');
  try {
    const encoder = new Encoder(weights, config);
    const hidden = encoder.hiddenStates();
    if (job === 'embedder') encoder.graph.output('last_hidden_state', hidden);
    else encoder.graph.output('logits', encoder.logits(hidden));
    await writeFile(handle, encoder.graph.encode());
    await handle.sync();
  } finally {
    weights.close();
    await handle.close();
  }
  await rename(`${onnx}.part`, onnx);
}
