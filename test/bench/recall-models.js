// The local models, behind a file of what they have answered. They are deterministic, so no text is read twice.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Activities } from '../../dist/base/activities.js';
import { digest } from '../../dist/base/hash.js';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { localEmbedder, localReranker } from '../../dist/models/local/local-models.js';

export const MODEL_DIR = process.env.KEEPSAKE_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');
export const CACHE = process.env.KEEPSAKE_BENCH_CACHE ?? join(PACKAGE_ROOT, 'node_modules/.cache/recall');

const life = new AbortController();
const opened = new Map();

/** Ends the models' processes. */
export const closeModels = () => life.abort();

function open(job, model) {
  mkdirSync(CACHE, { recursive: true });
  const file = join(CACHE, `${job}-${digest(model, 8)}.tsv`);
  const rows = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
  const known = new Map(rows.map((row) => row.split('\t')));
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  const store = { folder: MODEL_DIR, hub, activities: new Activities(), signal: life.signal };
  let real;
  return async (asked, answer) => {
    const key = digest(JSON.stringify(asked), 20);
    if (!known.has(key)) {
      real ??= (job === 'embedder' ? localEmbedder : localReranker)({ model }, store, {
        ...store,
        idleMs: () => 60_000,
        onLost() {},
      });
      known.set(key, await answer(await real));
      appendFileSync(file, `${key}\t${known.get(key)}\n`);
    }
    return known.get(key);
  };
}

/** An embedder or a reranker, by its preset or name. */
export async function rememberingModel(job, model) {
  if (!opened.has(job + model)) opened.set(job + model, open(job, model));
  const ask = opened.get(job + model);
  const vectorOf = async (text, as) => {
    const saved = await ask([text, as], async (real) =>
      Buffer.from((await real.embed([text], as))[0].buffer).toString('base64'),
    );
    return new Float32Array(Uint8Array.from(Buffer.from(saved, 'base64')).buffer);
  };
  const scoreOf = async (query, text) =>
    Number(await ask([query, text], async (real) => (await real.score(query, [text]))[0]));
  return {
    ...JSON.parse(await ask('traits', (real) => JSON.stringify(real))),
    embed: (texts, as) => Promise.all(texts.map((text) => vectorOf(text, as))),
    score: (query, texts) => Promise.all(texts.map((text) => scoreOf(query, text))),
  };
}
