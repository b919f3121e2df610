// The examples of README.md, and their vectors.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Activities } from '../../dist/base/activities.js';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { ASPECTS } from '../../dist/features/facts/classify/aspects.js';
import { localEmbedder } from '../../dist/models/local/local-models.js';

const FOLDER = join(PACKAGE_ROOT, 'training/facts/examples');
const CACHE = join(PACKAGE_ROOT, 'node_modules/.cache');
export const MODEL_DIR = join(CACHE, 'models');
export const HUB = process.env.HF_ENDPOINT || 'https://huggingface.co';

function lines(prefix, fields) {
  return readdirSync(FOLDER)
    .filter((name) => name.startsWith(prefix))
    .sort()
    .flatMap((file) =>
      readFileSync(join(FOLDER, file), 'utf8')
        .trim()
        .split('\n')
        .map((line, at) => {
          const values = line.split('|').map((value) => value.trim());
          if (fields && values.length !== fields.length)
            throw new Error(`${file}:${at + 1} needs ${fields.join(' | ')}.`);
          const named = fields?.map((field, index) => [field, values[index]]) ?? [['values', values]];
          return { ...Object.fromEntries(named), language: file.split('-')[1] };
        }),
    );
}

const flagsOf = (written) => Object.fromEntries(written.split(' ').map((flag) => [flag, 1]));

/** Earlier aspects count more. */
function shares(written, decay) {
  const aspects = written.split(/[\s,]+/).filter((aspect) => ASPECTS.includes(aspect));
  const total = aspects.reduce((sum, _, at) => sum + decay ** at, 0);
  return Object.fromEntries(aspects.map((aspect, at) => [aspect, decay ** at / total]));
}

const ACT = /^(ask|task|passing|chat|if|world|fiction|play|leave|relay|forget)\b/;

/** Each part has an `act`, or else the `aspects` and `flags` of a fact. */
export const messages = lines('messages').map(({ values, language }) => ({
  language,
  key: values.join(),
  parts: values.map((value) => {
    const [, labels, text] = /^([a-z -]+): *(.+)$/.exec(value);
    return { text, act: ACT.exec(labels)?.[1], aspects: shares(labels, 0.5), flags: flagsOf(labels) };
  }),
}));
export const statements = lines('statements', ['aspects', 'flags', 'text', 'request']).map((line) => ({
  ...line,
  aspects: shares(line.aspects, 0.5),
  flags: flagsOf(line.flags),
}));
export const others = lines('others', ['act', 'text']);
export const requests = lines('requests', ['aspects', 'shape', 'text']).map((line) => ({
  ...line,
  aspects: shares(line.aspects, 0.8),
}));
export const pairs = lines('pairs', ['relation', 'aspect', 'older', 'newer']);

export const exampleTexts = [
  ...new Set([
    ...statements.flatMap(({ text, request }) => [text, request]),
    ...[...others, ...requests, ...messages.flatMap(({ parts }) => parts)].map(({ text }) => text),
    ...pairs.flatMap(({ older, newer }) => [older, newer]),
  ]),
];

export function save(name, model) {
  writeFileSync(
    join(PACKAGE_ROOT, 'data/facts', `${name}.json.gz`),
    gzipSync(JSON.stringify(model), { level: 9 }),
  );
}

/** The default embedder's vectors for the examples and `more`. They are kept between runs, since embedding takes minutes. */
export async function embedAll(more = []) {
  const life = new AbortController();

  const store = { folder: MODEL_DIR, hub: HUB, activities: new Activities(), signal: life.signal };
  const embedder = await localEmbedder({ model: 'default' }, store, {
    ...store,
    idleMs: () => 60_000,
    onLost() {},
  });
  mkdirSync(CACHE, { recursive: true });
  const file = join(CACHE, `examples-${embedder.fingerprint}.tsv`);
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
  const vectors = new Map(
    kept
      .map((line) => line.split('\t'))
      .map(([text, data]) => [text, new Float32Array(new Uint8Array(Buffer.from(data, 'base64')).buffer)]),
  );
  for (const text of [...exampleTexts, ...more]) {
    if (vectors.has(text)) continue;
    const [vector] = await embedder.embed([text], 'passage');
    vectors.set(text, vector);
    appendFileSync(file, `${text}\t${Buffer.from(vector.buffer).toString('base64')}\n`);
  }
  life.abort();
  return { vectors, anchors: embedder.anchors };
}
