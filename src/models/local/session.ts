import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import ort from 'onnxruntime-node';
import { readIfPresent } from '../../base/files.js';
import { MAX_TOKENS } from './encoder-config.js';
import { openTokenizer } from './tokenizer.js';

const MAX_QUERY_CHARS = 400;
const MAX_TEXT_CHARS = 2400;

/** One loaded model. It runs one text at a time, so a result never depends on what it was batched with. */
export interface Session {
  embed(text: string, pooling: 'cls' | 'mean'): Promise<Float32Array>;
  score(query: string, text: string): Promise<Float32Array>;
}

/** Cuts from the end, but keeps the closing token. */
const fit = (ids: number[]): number[] =>
  ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)] : ids;

export async function openSession(folder: string, onnx: string): Promise<Session> {
  const json = (name: string): Record<string, unknown> =>
    JSON.parse(readIfPresent(join(folder, name))?.toString() ?? '{}');
  const encode = openTokenizer(json('tokenizer.json'), json('tokenizer_config.json'));
  const model = await ort.InferenceSession.create(onnx, {
    intraOpNumThreads: Math.max(1, Math.min(4, availableParallelism() >> 1)),
    interOpNumThreads: 1,
    logSeverityLevel: 3,
  });

  async function run(text: string, pair: string | null): Promise<{ values: Float32Array; width: number }> {
    const encoded = encode(text, pair);
    const ids = fit(encoded.ids);
    const rows: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      position_ids: ids.map((_, position) => position),
      token_type_ids: fit(encoded.token_type_ids ?? ids.map(() => 0)),
    };
    const tensor = (name: string) =>
      new ort.Tensor('int64', BigInt64Array.from(rows[name] ?? [], BigInt), [1, ids.length]);
    const outputs = await model.run(Object.fromEntries(model.inputNames.map((name) => [name, tensor(name)])));
    const output = outputs[model.outputNames[0] ?? ''];
    if (!(output?.data instanceof Float32Array)) throw new Error('The model does not return 32-bit floats.');
    return { values: output.data, width: output.dims.at(-1) ?? 1 };
  }

  return {
    async embed(text, pooling) {
      const { values, width } = await run(text.slice(0, MAX_TEXT_CHARS), null);
      const pooled = values.slice(0, width);
      if (pooling === 'mean')
        for (let i = width; i < values.length; i++)
          pooled[i % width] = (pooled[i % width] ?? 0) + (values[i] ?? 0);
      return pooled;
    },
    async score(query, text) {
      return (await run(query.slice(-MAX_QUERY_CHARS), text.slice(0, MAX_TEXT_CHARS) || ' ')).values.slice(
        -1,
      );
    },
  };
}
