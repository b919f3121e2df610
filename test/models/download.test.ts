import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { download } from '../../src/models/local/download.js';
import { startKeepsake } from '../support/keepsake.js';
import { MODEL_DIR, scratch, WITH_MODELS } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const BYTES = randomBytes(100_000);
const sha256 = createHash('sha256').update(BYTES).digest('hex');
const { signal } = new AbortController();

it('resumes a download that breaks off, and reports progress', async () => {
  const progress = {
    seen: 0,
    update: (done: number) => Object.assign(progress, { seen: done }),
    finish() {},
  };
  const server = await scriptedServer(async ({ headers }, response) => {
    const from = Number(/\d+/.exec(headers.range ?? '0'));
    response.writeHead(from ? 206 : 200, { 'content-length': BYTES.length - from });
    if (from) return response.end(BYTES.subarray(from));
    response.write(BYTES.subarray(0, 40_000));
    await expect.poll(() => progress.seen).toBe(40_000);
    return response.destroy();
  });
  const file = join(scratch(), 'model');
  expect(await download({ url: server.url, file, sha256, progress, signal })).toBe(true);
  expect(readFileSync(file).equals(BYTES)).toBe(true);
  expect([server.requests.map(({ headers }) => headers.range), progress.seen]).toEqual([
    [undefined, 'bytes=40000-'],
    BYTES.length,
  ]);
});

it('throws away a download with the wrong checksum', async () => {
  const server = await scriptedServer((_request, response) =>
    response.end('<html>Sign in to the wifi</html>'),
  );
  const file = join(scratch(), 'model');
  await expect(download({ url: server.url, file, sha256, signal })).rejects.toThrow('wrong checksum');
  expect([existsSync(file), existsSync(`${file}.part`)]).toEqual([false, false]);
});

it('asks HF_ENDPOINT, offers a mirror when that fails, and works meanwhile', async () => {
  const hub = await scriptedServer((_request, response) => response.writeHead(503).end());
  const keepsake = await startKeepsake({
    env: { KEEPSAKE_MODELS: '', HF_ENDPOINT: hub.url },
    files: { 'scenes/a.md': 'plum' },
  });
  expect((await keepsake.settle()).missing[0]).toMatch(/HTTP 503.*mirror.*model_hub/);
  expect(hub.requests[0]!.url).toMatch(/\/resolve\/main\/config\.json$/);
  expect(await keepsake.searchIds('plum')).toHaveLength(1);
});

it('loads a model from a folder, and finds a memory by meaning across languages', {
  timeout: 600_000,
}, async () => {
  const files = {
    'scenes/a.md': '---\nid: a\n---\n我对花生过敏。',
    'scenes/b.md': 'The boiler was replaced in January.',
  };
  const keepsake = await startKeepsake({ env: WITH_MODELS, files });
  const folder = join(MODEL_DIR, (await keepsake.settle()).models.embedder!);
  await keepsake.set('embedder', { model: folder, pooling: 'cls' });
  expect((await keepsake.settle()).models.embedder).toBe(folder);
  expect((await keepsake.searchIds('peanut allergy'))[0]).toBe('a');
  await keepsake.set('embedder', scratch());
  expect((await keepsake.settle()).missing[0]).toContain('needs a tokenizer.json');
});
