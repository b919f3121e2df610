// The default models under the shipped ONNX runtime and under those that could replace it, each in a fresh process.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { localModel } from '../../dist/models/local/presets.js';
import { openTokenizer } from '../../dist/models/local/tokenizer.js';
import { figure, orNotRun, report, spread, timed, timesOf } from './speed-measure.js';
import { npmRival } from './speed-rivals.js';

const SELF = fileURLToPath(import.meta.url);

/** The models must have been downloaded, as the `idle` row does. `records` is the number of texts. */
export async function runtimeRow({ cache, records }) {
  const { record } = await import('./speed-corpus.js');
  const models = process.env.KEEPSAKE_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');
  for (const job of ['embedder', 'reranker']) {
    const folder = join(models, localModel(job, { model: 'default' }).model);
    const json = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
    const encode = openTokenizer(json('tokenizer.json'), json('tokenizer_config.json'));
    const texts = Array.from({ length: records }, (_, at) => encode(record(at).body.slice(0, 300), null).ids);
    const onnx = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.onnx')),
    );
    for (const runtime of ['shipped', 'onnxruntime-node', 'onnxruntime-web'])
      await orNotRun(`${job}, ${runtime}`, () => {
        const input = JSON.stringify({ cache, runtime, onnx, texts });
        report(
          `${job}, ${runtime}`,
          String(execFileSync(process.execPath, [SELF], { input, stdio: 'pipe' })).trim(),
        );
      });
  }
}

async function measure({ cache, runtime, onnx, texts }) {
  const ort = runtime === 'shipped' ? createRequire(SELF)('onnxruntime-node') : npmRival(cache, runtime);
  ort.env.wasm.numThreads = 1;
  const processorMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  let session;
  const loading = await timed(async () => {
    session = await ort.InferenceSession.create(onnx, { intraOpNumThreads: 1, interOpNumThreads: 1 });
  });
  const before = processorMs();
  let runs = 0;
  const times = await timesOf(texts, (ids) => {
    runs++;
    const row = (name) =>
      name === 'input_ids'
        ? ids
        : ids.map((_, at) => (name === 'position_ids' ? at : Number(name === 'attention_mask')));
    const tensor = (name) => new ort.Tensor('int64', BigInt64Array.from(row(name), BigInt), [1, ids.length]);
    return session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensor(name)])));
  });
  console.log(
    `${spread(times)}   processor ${figure((processorMs() - before) / runs)} ms   loads in ${figure(loading)} ms   ${figure(process.memoryUsage.rss() / 2 ** 20)} MB`,
  );
}

if (process.argv[1] === SELF) await measure(JSON.parse(readFileSync(0, 'utf8')));
