import { z } from 'zod';

const size = { num_attention_heads: z.number(), num_hidden_layers: z.number() };

const bert = z.object({
  ...size,
  model_type: z.enum(['bert', 'roberta', 'xlm-roberta']),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').default('absolute'),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.number().default(1),
});

const modernBert = z.object({
  ...size,
  model_type: z.literal('modernbert'),
  // Its classification head is not built, so a reranker of this family needs its published ONNX.
  architectures: z.tuple([z.literal('ModernBertModel')]),
  hidden_size: z.number(),
  hidden_activation: z.enum(['gelu', 'silu']),
  attention_bias: z.literal(false),
  mlp_bias: z.literal(false),
  norm_bias: z.literal(false),
  norm_eps: z.number(),
  global_attn_every_n_layers: z.number(),
  global_rope_theta: z.number(),
  local_attention: z.number(),
  local_rope_theta: z.number(),
});

/** The `config.json` of a model that `encoder-graph.ts` can build. */
export const encoderConfig = z.union([bert, modernBert]);

export type BertConfig = z.output<typeof bert>;
export type ModernBertConfig = z.output<typeof modernBert>;

/** A model reads this much of a text. */
export const MAX_TOKENS = 384;
