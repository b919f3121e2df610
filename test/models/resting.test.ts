import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openTokenizer } from '../../src/models/local/tokenizer.js';
import { startKeepsake } from '../support/keepsake.js';
import { MODEL_DIR, WITH_MODELS } from '../support/scratch.js';

const modelProcesses = () =>
  String(execFileSync('ps', ['-A', '-o', 'ppid=,args=']))
    .split('\n')
    .filter((line) => Number.parseInt(line, 10) === process.pid && line.includes('process-main')).length;

it('holds the reranker in memory only once a search has asked it', async () => {
  const { call, settle, set, services, stop } = await startKeepsake({ env: WITH_MODELS });
  await set('recall.deadline_ms', 30_000);
  await settle();
  await expect.poll(modelProcesses).toBe(1);
  await call('hook_recall', { query: 'Where is my spare key?' });
  expect(modelProcesses()).toBe(1);
  await services.index.rerank('key', ['The spare key'], { deadlineMs: 30_000 });
  expect(modelProcesses()).toBe(2);
  await stop();
}, 900_000);

it('ends idle models, and answers the next message as before', async () => {
  const { call, settle, set, services } = await startKeepsake({
    env: WITH_MODELS,
    config: 'model_idle_minutes: 0.01\n',
  });
  await set('recall.deadline_ms', 30_000);
  await call('write_scene', { content: 'We left the spare key with the baker downstairs.' });
  const { models } = await settle();
  const [embedder, reranker] = [services.models.embedder.current!, services.models.reranker.current!];
  const answers = () =>
    Promise.all([embedder.embed(['钥匙'], 'query'), reranker.score('key', ['The spare key'])]);
  const before = await answers();
  expect(modelProcesses()).toBeGreaterThan(0);
  await expect.poll(modelProcesses).toBe(0);
  expect((await call('vault_status', {})).models).toEqual(models);
  expect((await call('memory_search', { query: 'spare key' })).hits).toHaveLength(1);
  expect(modelProcesses()).toBe(1);
  expect(await answers()).toEqual(before);
  expect(services.models.embedder.current).toBe(embedder);

  // The models are there now.
  for (const name of Object.values(models)) {
    const json = (file: string) => JSON.parse(readFileSync(join(MODEL_DIR, name!, file), 'utf8'));
    const files = [json('tokenizer.json'), json('tokenizer_config.json')] as const;
    const [ours, whole] = [openTokenizer(...files), new Tokenizer(...files)];
    const piece = fc
      .nat(files[0].model.vocab.length - 1)
      .map((id) => files[0].model.vocab[id][0].replace('▁', ' '));
    const part = fc.oneof(
      piece,
      piece,
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('<mask>', '</s>', '\n ', 'ﬁ①'),
    );
    const text = fc.array(part, { maxLength: 40 }).map((parts) => parts.join(''));
    for (const [first, pair] of fc.sample(fc.tuple(text, fc.option(text)), { seed: 23, numRuns: 150 }))
      expect(ours(first, pair)).toEqual(
        whole.encode(first, { text_pair: pair, return_token_type_ids: true }),
      );
  }
}, 900_000);
