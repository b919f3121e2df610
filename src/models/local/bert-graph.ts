import type { BertConfig } from './encoder-config.js';
import type { QuantisedLayers } from './quantised-layers.js';

/** The last hidden states of a BERT, RoBERTa or XLM-RoBERTa encoder. */
export function bertStates(layers: QuantisedLayers, config: BertConfig): string {
  const { graph } = layers;
  const addAndNormalise = (input: string, skip: string, at: string): string =>
    layers.normalise(graph.node('Add', [input, skip]), `${at}.LayerNorm`, config.layer_norm_eps);

  const words = layers.tokens('embeddings.word_embeddings.weight');
  const isBert = config.model_type === 'bert';
  // RoBERTa counts positions from just past its padding id, and has one token type.
  const offset = graph.constant(BigInt64Array.of(BigInt(isBert ? 0 : config.pad_token_id + 1)));
  const positions = graph.node('Add', [graph.input('position_ids'), offset]);
  const types = isBert ? graph.input('token_type_ids') : graph.constant(BigInt64Array.of(0n));
  const placed = graph.node('Add', [
    graph.node('Gather', [layers.tensor('embeddings.position_embeddings.weight'), positions]),
    graph.node('Gather', [layers.tensor('embeddings.token_type_embeddings.weight'), types]),
  ]);
  let hidden = addAndNormalise(words, placed, 'embeddings');

  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const at = `encoder.layer.${layer}`;
    const projections = ['query', 'key', 'value'].map((name) =>
      layers.linear(hidden, `${at}.attention.self.${name}`),
    );
    const heads = graph.fused('MultiHeadAttention', projections, {
      num_heads: { int: config.num_attention_heads },
    });
    const attended = layers.linear(heads, `${at}.attention.output.dense`);
    hidden = addAndNormalise(attended, hidden, `${at}.attention.output`);
    const wide = graph.fused('Gelu', [layers.linear(hidden, `${at}.intermediate.dense`)]);
    hidden = addAndNormalise(layers.linear(wide, `${at}.output.dense`), hidden, `${at}.output`);
  }
  return hidden;
}

/** Their classification head, on the first token. */
export function bertLogits(layers: QuantisedLayers, hidden: string): string {
  const { graph, weights } = layers;
  const [inner, outer] = weights.has('classifier.out_proj.weight')
    ? ['classifier.dense', 'classifier.out_proj']
    : ['pooler.dense', 'classifier'];
  const dense = (input: string, name: string): string =>
    graph.node('Gemm', [input, layers.tensor(`${name}.weight`), layers.tensor(`${name}.bias`)], {
      transB: { int: 1 },
    });
  const first = graph.node('Gather', [hidden, graph.constant(BigInt64Array.of(0n), [])], {
    axis: { int: 1 },
  });
  return dense(graph.node('Tanh', [dense(first, inner)]), outer);
}
