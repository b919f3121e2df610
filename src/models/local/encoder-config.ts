import { z } from 'zod';

/** The `config.json` of a model that `encoder-graph.ts` can build. */
export const encoderConfig = z.object({
  model_type: z.enum(['bert', 'roberta', 'xlm-roberta']),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').default('absolute'),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.number().default(1),
});

export type EncoderConfig = z.output<typeof encoderConfig>;
