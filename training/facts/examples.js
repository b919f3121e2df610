// The examples of README.md, and their vectors.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Activities } from '../../dist/base/activities.js';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { ASPECTS } from '../../dist/features/facts/classify/aspects.js';
import { localEmbedder } from '../../dist/models/local/local-models.js';
import { modelSchema, packModel } from '../../dist/search/classifiers/model-file.js';

const FOLDER = join(PACKAGE_ROOT, 'training/facts/examples');
const CACHE = join(PACKAGE_ROOT, 'node_modules/.cache');
export const MODEL_DIR = join(CACHE, 'models');
export const HUB = process.env.HF_ENDPOINT || 'https://huggingface.co';

/** An empty line, or the end of a file, closes a `block`. */
function lines(prefix, fields) {
  return readdirSync(FOLDER)
    .filter((name) => name.startsWith(prefix))
    .sort()
    .flatMap((file) =>
      readFileSync(join(FOLDER, file), 'utf8')
        .trim()
        .split(/\n\s*\n/)
        .flatMap((block, number) =>
          block.split('\n').map((line) => {
            const values = line.split('|').map((value) => value.trim());
            if (fields && values.length !== fields.length)
              throw new Error(`${file}: "${line}" needs ${fields.join(' | ')}.`);
            const named = fields?.map((field, index) => [field, values[index]]) ?? [['values', values]];
            return { ...Object.fromEntries(named), language: file.split('-')[1], block: `${file} ${number}` };
          }),
        ),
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

/** Each part has an `act`, or else the `aspects` and `flags` of a fact, and its `links` to other facts. */
function messageOf({ values, language }, key) {
  const parts = values.map((value) => {
    const [, written, text] = /^([a-z\d @>=-]+): *(.+)$/.exec(value) ?? [];
    if (!text) throw new Error(`"${value}" needs labels and a text.`);
    const labels = written.replace(/[@>=]\S+/g, '').trim();
    const links = written.match(/[@>=]\S+/g) ?? [];
    const act = ACT.exec(labels)?.[1];
    return { text, act, aspects: shares(labels, 0.5), flags: flagsOf(labels), links, language, key };
  });
  return { language, key, parts };
}

/** A timeline's facts in order, each with the earlier ones that it `replaces` or `repeats`. */
function factsIn(messages) {
  const named = new Map();
  const facts = messages.flatMap(({ parts }) => parts.filter(({ act }) => !act));
  for (const fact of facts) {
    const linked = (sign) =>
      fact.links.filter((link) => link[0] === sign).flatMap((link) => named.get(link.slice(1)) ?? []);
    Object.assign(fact, { replaces: linked('>'), repeats: linked('=') });
    for (const link of fact.links)
      named.set(link.slice(1), link[0] === '=' ? [...fact.repeats, fact] : [fact]);
  }
  return facts;
}

const told = [...lines('timelines'), ...lines('projects')].map((line) => messageOf(line, line.block));
export const timelines = [...new Set(told.map(({ key }) => key))].map((key) => {
  const own = told.filter((message) => message.key === key);
  return { key, language: own[0].language, messages: own, facts: factsIn(own) };
});
export const messages = [...lines('messages').map((line) => messageOf(line, line.values.join())), ...told];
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

export const terms = lines('terms', ['aspect', 'list']).flatMap(({ aspect, list }) =>
  list.split(/, */).map((text) => ({ aspect, text })),
);
export const frames = lines('frames', ['frame', 'text']);
export const references = lines('refers', ['to', 'text']);
export const recalls = lines('recalls', ['memory', 'first', 'second', 'lookalike']);
/** Messages, each with the memory that it needs. */
export const needed = [
  ...statements.map(({ text, request }) => [text, request]),
  ...recalls.flatMap(({ memory, first, second }) => [first, second].map((message) => [memory, message])),
].map(([memory, message]) => ({ key: memory, memory, message }));
/** What recall's models are trained on beside `exampleTexts`. */
export const recallTexts = [
  ...references.map(({ text }) => text),
  ...recalls.flatMap(({ memory, first, second, lookalike }) => [memory, first, second, lookalike]),
];
export const replies = lines('replies', ['kind', 'text']);

export const exampleTexts = [
  ...new Set([
    ...statements.flatMap(({ text, request }) => [text, request]),
    ...[...others, ...replies, ...requests, ...messages.flatMap(({ parts }) => parts)].map(
      ({ text }) => text,
    ),
    ...pairs.flatMap(({ older, newer }) => [older, newer]),
  ]),
];

export function save(name, model) {
  writeFileSync(
    join(PACKAGE_ROOT, 'data/classifiers', `${name}.json.gz`),
    gzipSync(JSON.stringify(model), { level: 9 }),
  );
  writeFileSync(join(PACKAGE_ROOT, 'dist/classifiers', `${name}.bin`), packModel(modelSchema.parse(model)));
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
  for (const text of [...exampleTexts, ...terms.map(({ text }) => text), ...more]) {
    if (vectors.has(text)) continue;
    const [vector] = await embedder.embed([text], 'passage');
    vectors.set(text, vector);
    appendFileSync(file, `${text}\t${Buffer.from(vector.buffer).toString('base64')}\n`);
  }
  life.abort();
  return { vectors, anchors: embedder.anchors };
}
