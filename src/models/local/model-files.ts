import { existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Activities } from '../../base/activities.js';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { isObject, tryParseJson } from '../../base/json.js';
import { tryLock } from '../../base/lock.js';
import { download } from './download.js';
import { encoderConfig } from './encoder-config.js';
import { ModelProcess } from './model-process.js';
import type { Job, LocalModel } from './presets.js';

export interface ModelStore {
  folder: string;
  hub: string;
  activities: Activities;
  signal: AbortSignal;
}

export interface ModelFiles {
  /** Holds the tokenizer and the configuration. */
  folder: string;
  onnx: string;
}

const WEIGHTS = 'model.safetensors';
/** Its number changes whenever the graph that is built from the weights does. */
const BUILT = 'keepsake-int8-1.onnx';
const PUBLISHED = ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'];
const LOCK_POLL_MS = 250;

const readJson = (file: string): unknown => tryParseJson(readIfPresent(file)?.toString() ?? '');
const canBuild = (folder: string): boolean =>
  encoderConfig.safeParse(readJson(join(folder, 'config.json'))).success;
const onnxIn = (folder: string): string | undefined =>
  [BUILT, ...PUBLISHED].map((name) => join(folder, name)).find((file) => existsSync(file));

/** The pooling that a sentence-transformers model declares. */
export function declaredPooling(folder: string): 'cls' | 'mean' {
  const config = readJson(join(folder, '1_Pooling', 'config.json'));
  return isObject(config) && config.pooling_mode_cls_token === true ? 'cls' : 'mean';
}

async function build(job: Job, folder: string, onnx: string, store: ModelStore): Promise<void> {
  const builder = new ModelProcess(store.signal);
  try {
    await store.activities.run(`Preparing the ${job}`, 'items', () =>
      builder.ask({ type: 'build', job, folder, onnx }),
    );
  } finally {
    builder.close();
  }
}

async function fromHub(job: Job, model: LocalModel, folder: string, store: ModelStore): Promise<void> {
  const get = (name: string, sha256?: string): Promise<boolean> =>
    store.activities.run(`Downloading the ${job} (${name})`, 'bytes', (progress) => {
      const url = `${store.hub.replace(/\/+$/, '')}/${model.model}/resolve/main/${name}`;
      return download({ url, file: join(folder, name), sha256, progress, signal: store.signal });
    });
  try {
    for (const name of ['config.json', 'tokenizer_config.json', 'tokenizer.json'])
      if (!(await get(name))) throw new Error(`The hub has no ${name} for it.`);
    if (job === 'embedder' && !model.pooling) await get('1_Pooling/config.json');
    if (!(canBuild(folder) && (await get(WEIGHTS, model.sha256)))) {
      for (const name of PUBLISHED) if (await get(name)) return;
      throw new Error('The hub has no ONNX file for it.');
    }
  } catch (error) {
    const advice = 'To try a mirror, run: keepsake config model_hub https://hf-mirror.com';
    throw new KeepsakeError(
      'unavailable',
      `${model.model} could not be downloaded. ${messageOf(error)} ${advice}`,
    );
  }
  await build(job, folder, join(folder, BUILT), store);
  await rm(join(folder, WEIGHTS));
}

/** Several daemons may share a model folder; one prepares a model while the others wait. */
async function alone(folder: string, signal: AbortSignal, task: () => Promise<void>): Promise<void> {
  let lock = await tryLock(join(folder, '.lock'));
  for (; !lock; lock = await tryLock(join(folder, '.lock'))) await delay(LOCK_POLL_MS, undefined, { signal });
  try {
    await task();
  } finally {
    lock.release();
  }
}

async function fromFolder(job: Job, folder: string, store: ModelStore): Promise<string> {
  const ready = onnxIn(folder);
  const weights = statSync(join(folder, WEIGHTS), { throwIfNoEntry: false });
  if (!existsSync(join(folder, 'tokenizer.json')) || !(ready || (weights && canBuild(folder))))
    throw new KeepsakeError(
      'invalid',
      `${folder} needs a tokenizer.json, and a model.onnx or a BERT-family ${WEIGHTS}.`,
    );
  if (ready) return ready;
  const cache = join(store.folder, 'folders', digest(`${folder} ${weights?.size} ${weights?.mtimeMs}`, 12));
  await alone(cache, store.signal, async () => {
    if (!onnxIn(cache)) await build(job, folder, join(cache, BUILT), store);
  });
  return join(cache, BUILT);
}

/**
 * The model's files on this machine, fetched once. A BERT-family model is built into 8-bit ONNX from its
 * published weights, which gives every model the same fast graph; any other is used as its published ONNX.
 */
export async function modelFiles(job: Job, model: LocalModel, store: ModelStore): Promise<ModelFiles> {
  if (model.folder) return { folder: model.folder, onnx: await fromFolder(job, model.folder, store) };
  const folder = join(store.folder, model.model);
  if (!onnxIn(folder))
    await alone(folder, store.signal, async () => {
      if (!onnxIn(folder)) await fromHub(job, model, folder, store);
    });
  return { folder, onnx: onnxIn(folder) ?? join(folder, BUILT) };
}
