import { OnnxGraph } from './onnx-graph.js';
import type { Safetensors } from './safetensors.js';

/** Seven bits: processors without VNNI add pairs of products in 16 bits, which eight would overflow. */
const WEIGHT_RANGE = 63;
const ROWS_A_READ = 4096;

/** Hands each row of `values` to `place` as integers up to `range`, and returns the rows' scales. */
function quantise(
  values: Float32Array,
  width: number,
  range: number,
  place: (row: number, column: number, value: number) => void,
): Float32Array {
  return Float32Array.from({ length: values.length / width }, (_, row) => {
    let largest = 1e-12;
    for (let i = 0; i < width; i++) largest = Math.max(largest, Math.abs(values[row * width + i] ?? 0));
    for (let i = 0; i < width; i++)
      place(row, i, Math.round(((values[row * width + i] ?? 0) * range) / largest));
    return largest / range;
  });
}

/** A graph under construction, with the layers that every encoder is made of. Their large weights have 8 bits. */
export class QuantisedLayers {
  readonly graph = new OnnxGraph();
  readonly weights: Safetensors;

  constructor(weights: Safetensors) {
    this.weights = weights;
  }

  tensor(name: string): string {
    return this.graph.constant(this.weights.floats(name), this.weights.shape(name));
  }

  /** The rows of the table that the input's tokens name. */
  tokens(name: string): string {
    const { graph, weights } = this;
    const [rows = 0, width = 0] = weights.shape(name);
    const [table, scales] = [new Int8Array(rows * width), new Float32Array(rows)];
    for (let first = 0; first < rows; first += ROWS_A_READ) {
      const values = weights.floats(name, first * width, Math.min(ROWS_A_READ, rows - first) * width);
      const place = (row: number, column: number, value: number): void => {
        table[(first + row) * width + column] = value;
      };
      scales.set(quantise(values, width, 127, place), first);
    }
    const ids = graph.input('input_ids');
    const integers = graph.node('Gather', [graph.constant(table, [rows, width]), ids]);
    const scale = graph.node('Gather', [graph.constant(scales, [rows, 1]), ids]);
    return graph.node('Mul', [graph.node('Cast', [integers], { to: { int: 1 } }), scale]);
  }

  /** A linear layer, or one of the equal `parts` of one that holds several. */
  linear(input: string, name: string, part = 0, parts = 1): string {
    const { graph, weights } = this;
    const [allOutputs = 0, inputs = 0] = weights.shape(`${name}.weight`);
    const outputs = allOutputs / parts;
    const integers = new Int8Array(inputs * outputs);
    const values = weights.floats(`${name}.weight`, part * integers.length, integers.length);
    const scales = quantise(values, inputs, WEIGHT_RANGE, (row, column, value) => {
      integers[column * outputs + row] = value;
    });
    const factors = [graph.constant(integers, [inputs, outputs]), graph.constant(scales)];
    const bias = weights.has(`${name}.bias`) ? ['', this.tensor(`${name}.bias`)] : [];
    return graph.fused('DynamicQuantizeMatMul', [input, ...factors, ...bias]);
  }

  normalise(input: string, name: string, epsilon: number): string {
    const { graph, weights } = this;
    // The bias is optional in ONNX, but ONNX Runtime 1.17 aborts without it.
    const bias = weights.has(`${name}.bias`)
      ? this.tensor(`${name}.bias`)
      : graph.constant(new Float32Array(weights.shape(`${name}.weight`)[0] ?? 0));
    return graph.node('LayerNormalization', [input, this.tensor(`${name}.weight`), bias], {
      epsilon: { float: epsilon },
    });
  }
}
