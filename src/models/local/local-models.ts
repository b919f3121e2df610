import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import type { ModelChoice } from '../../vault/settings/local.js';
import { measureEmbedder, measureReranker } from '../anchors.js';
import { type Embedder, type Reranker, unitVector } from '../types.js';
import { declaredPooling, type ModelStore, modelFiles } from './model-files.js';
import { type Job, localModel } from './presets.js';
import { type Lifetime, RestingModel } from './resting-model.js';

/** Asked before anything is downloaded. npm leaves the runtime out on Android, and it has 64-bit builds alone. */
function requireRuntime(): void {
  const { platform, arch } = process;
  try {
    createRequire(import.meta.url).resolve(
      `onnxruntime-node/bin/napi-v3/${platform}/${arch}/onnxruntime_binding.node`,
    );
  } catch {
    throw new KeepsakeError(
      'unavailable',
      `Local models need onnxruntime-node, which is not installed for ${platform} on ${arch}. Keywords answer, and a remote model works.`,
    );
  }
}

async function start(job: Job, choice: ModelChoice, store: ModelStore, lifetime: Lifetime) {
  requireRuntime();
  const model = localModel(job, choice);
  const files = await modelFiles(job, model, store);
  return { model, files, runner: await RestingModel.open(files, lifetime) };
}

export async function localEmbedder(
  choice: ModelChoice,
  store: ModelStore,
  lifetime: Lifetime,
): Promise<Embedder> {
  const { model, files, runner } = await start('embedder', choice, store, lifetime);
  const pooling = model.pooling ?? declaredPooling(files.folder);
  const embed: Embedder['embed'] = async (texts, as) => {
    const prefix = (as === 'query' ? model.query_prefix : model.passage_prefix) ?? '';
    const task = { texts: texts.map((text) => prefix + text), pooling, urgent: as === 'query' };
    return (await runner.ask({ type: 'embed', ...task })).map(unitVector);
  };
  const { size, mtimeMs } = statSync(files.onnx);
  const identity = [
    model.model,
    basename(files.onnx),
    size,
    model.folder && mtimeMs,
    pooling,
    model.passage_prefix,
  ];
  const fingerprint = digest(JSON.stringify(identity), 12);
  return { name: model.model, fingerprint, embed, anchors: await measureEmbedder(embed, model) };
}

export async function localReranker(
  choice: ModelChoice,
  store: ModelStore,
  lifetime: Lifetime,
): Promise<Reranker> {
  const { model, runner } = await start('reranker', choice, store, lifetime);
  const score: Reranker['score'] = async (query, texts, signal) =>
    (await runner.ask({ type: 'score', query, texts }, signal)).map(([logit = 0]) => logit);
  const anchors = await measureReranker(score, model);
  // Only a search of messages asks it, which many days pass without.
  runner.rest();
  return { name: model.model, serial: true, score, anchors };
}
