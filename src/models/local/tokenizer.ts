import { Tokenizer } from '@huggingface/tokenizers';
import { isObject } from '../../base/json.js';

export type Encode = (text: string, pair: string | null) => { ids: number[]; token_type_ids?: number[] };

type Piece = [text: string, score: number];

const isUnigram = (model: unknown): model is { vocab: Piece[]; unk_id: number } =>
  isObject(model) &&
  model.type === 'Unigram' &&
  typeof model.unk_id === 'number' &&
  Array.isArray(model.vocab);

/**
 * Encodes as the library does, from the contents of `tokenizer.json` and `tokenizer_config.json`. For a multilingual
 * Unigram vocabulary it would first build a trie, which is most of a model's time to load and a third of its memory.
 * Only pieces that occur in a text can be chosen for it, so each text gets a tokenizer with those alone.
 */
export function openTokenizer(spec: Record<string, unknown>, config: object): Encode {
  const { model } = spec;
  const options = (pair: string | null) => ({ text_pair: pair, return_token_type_ids: true as const });
  if (!isUnigram(model)) {
    const whole = new Tokenizer(spec, config);
    return (text, pair) => whole.encode(text, options(pair));
  }
  const { vocab, unk_id } = model;
  const ids = new Map<string, number>();
  let [longest, rarest] = [0, 0];
  vocab.forEach(([piece, score], id) => {
    ids.set(piece, id);
    longest = Math.max(longest, piece.length);
    if (score < (vocab[rarest]?.[1] ?? 0)) rarest = id;
  });
  // The score of an unknown character derives from the rarest piece's.
  const always = [...vocab.slice(0, unk_id + 1), ...vocab.slice(rarest, rarest + 1)];
  const knowing = (pieces: Piece[]): Tokenizer =>
    new Tokenizer({ ...spec, model: { ...model, vocab: [...always, ...pieces] } }, config);
  const bare = knowing([]);
  for (const [id, { content }] of bare.get_added_tokens_decoder()) ids.set(content, id);

  return (text, pair) => {
    const normalised = bare.tokenize(text, { text_pair: pair }).join('');
    const found = new Set<number>();
    for (let from = 0; from < normalised.length; from++)
      for (let to = Math.min(normalised.length, from + longest); to > from; to--)
        found.add(ids.get(normalised.slice(from, to)) ?? unk_id);
    const pieces = [...found].flatMap((id) => (id > unk_id ? vocab.slice(id, id + 1) : []));
    const encoded = knowing(pieces).encode(text, options(pair));
    return { ...encoded, ids: encoded.tokens.map((token: string) => ids.get(token) ?? unk_id) };
  };
}
