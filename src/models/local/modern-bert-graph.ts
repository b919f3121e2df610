import { MAX_TOKENS, type ModernBertConfig } from './encoder-config.js';
import type { OnnxGraph } from './onnx-graph.js';
import type { QuantisedLayers } from './quantised-layers.js';

/** Added to the attention that a token would pay to one outside its window. */
const OUT_OF_SIGHT = -1e9;

/** The cosines and sines by which each position turns each pair of a head's values. */
function rotations(graph: OnnxGraph, theta: number, headWidth: number): string[] {
  const pairs = headWidth / 2;
  const angles = Array.from(
    { length: MAX_TOKENS * pairs },
    (_, i) => Math.floor(i / pairs) * theta ** (-(i % pairs) / pairs),
  );
  return [Math.cos, Math.sin].map((of) => graph.constant(Float32Array.from(angles, of), [MAX_TOKENS, pairs]));
}

/** For each head and pair of tokens: 0 if they are within `reach` of each other. */
function windowBias(graph: OnnxGraph, positions: string, reach: number, heads: number): string {
  const distances = graph.node('Abs', [graph.node('Sub', [graph.node('Transpose', [positions]), positions])]);
  const far = graph.node('Greater', [distances, graph.constant(BigInt64Array.of(BigInt(reach)))]);
  return graph.node('Mul', [
    graph.node('Cast', [far], { to: { int: 1 } }),
    graph.constant(new Float32Array(heads).fill(OUT_OF_SIGHT), [1, heads, 1, 1]),
  ]);
}

/** The last hidden states of a ModernBERT encoder. */
export function modernBertStates(layers: QuantisedLayers, config: ModernBertConfig): string {
  const { graph } = layers;
  const heads = config.num_attention_heads;
  const normalise = (input: string, name: string): string => layers.normalise(input, name, config.norm_eps);
  const positions = graph.input('position_ids');
  const global = { turns: rotations(graph, config.global_rope_theta, config.hidden_size / heads), bias: [] };
  const local = {
    turns: rotations(graph, config.local_rope_theta, config.hidden_size / heads),
    bias: ['', '', windowBias(graph, positions, config.local_attention >> 1, heads)],
  };

  function attention(input: string, at: string, { turns, bias }: typeof local): string {
    const projections = [0, 1, 2].map((part) => {
      const values = layers.linear(input, `${at}.Wqkv`, part, 3);
      return part === 2 ? values : graph.fused('RotaryEmbedding', [values, positions, ...turns]);
    });
    const attended = graph.fused('MultiHeadAttention', [...projections, ...bias], {
      num_heads: { int: heads },
    });
    return layers.linear(attended, `${at}.Wo`);
  }

  function feedForward(input: string, at: string): string {
    const [wide, gate] = [layers.linear(input, `${at}.Wi`, 0, 2), layers.linear(input, `${at}.Wi`, 1, 2)];
    const active =
      config.hidden_activation === 'gelu'
        ? graph.fused('Gelu', [wide])
        : graph.fused('QuickGelu', [wide], { alpha: { float: 1 } });
    const gated = graph.node('Mul', [active, gate]);
    // A few tokens have huge values here. On one 8-bit scale with them, the others would all round to zero.
    const peak = graph.node('ReduceMax', [graph.node('Abs', [gated])], { axes: { ints: [2] } });
    const size = graph.node('Add', [peak, graph.constant(Float32Array.of(1e-9))]);
    return graph.node('Mul', [layers.linear(graph.node('Div', [gated, size]), `${at}.Wo`), size]);
  }

  let hidden = normalise(layers.tokens('embeddings.tok_embeddings.weight'), 'embeddings.norm');
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const at = `layers.${layer}`;
    const input = layer === 0 ? hidden : normalise(hidden, `${at}.attn_norm`);
    const reach = layer % config.global_attn_every_n_layers === 0 ? global : local;
    hidden = graph.node('Add', [hidden, attention(input, `${at}.attn`, reach)]);
    hidden = graph.node('Add', [hidden, feedForward(normalise(hidden, `${at}.mlp_norm`), `${at}.mlp`)]);
  }
  return normalise(hidden, 'final_norm');
}
