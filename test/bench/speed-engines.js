// The keyword and vector indexes alone, beside other engines.
import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create, insert, search } from '@orama/orama';
import MiniSearch from 'minisearch';
import { unitVector } from '../../dist/models/types.js';
import { FrameWriter } from '../../dist/search/frame-file.js';
import { HeldFile } from '../../dist/search/held-file.js';
import { KeywordIndex } from '../../dist/search/keyword-index.js';
import { queryTerms } from '../../dist/search/query-terms.js';
import { tokenize } from '../../dist/search/tokenizer.js';
import { VectorIndex } from '../../dist/search/vector-index.js';
import { textKey, VectorTable } from '../../dist/search/vector-table.js';
import { queries, record, seeded } from './speed-corpus.js';
import { figure, orNotRun, ratios, report, spread, timed, timesOf } from './speed-measure.js';
import { npmRival, PYTHON } from './speed-rivals.js';

const TOP = { limit: 10, accept: () => true };
const WIDTH = 384;
const CLUSTERS = 1000;
const split = (text) => text.split(' ');

/** Keepsake and stock Orama get the texts. The others get Keepsake's terms, untimed, or they would find no Chinese. */
export async function keywordRow({ cache, scratch, records }) {
  const texts = Array.from({ length: records }, (_, number) => {
    const { title, cues, body } = record(number);
    return [title, ...cues, body].join('\n');
  });
  const asked = queries(330).map(({ question }) => question);
  const [documents, terms] = [
    texts.map((text) => tokenize(text).join(' ')),
    asked.map((text) => [...queryTerms(text).keys()].join(' ')),
  ];
  let ours;
  function print(name, { build, times, hits }) {
    ours ??= times;
    report(
      name,
      spread(times),
      ratios(times, ours),
      `${times.length} queries`,
      `${figure(hits)} hits each`,
      `built in ${figure(build / 1000)} s`,
    );
  }
  async function race(name, inputs, add, questions, find, finish) {
    const build = await timed(() => {
      inputs.forEach(add);
      return finish?.();
    });
    const counts = [];
    const times = await timesOf(questions, (question) => counts.push(find(question).length), 5000);
    print(name, { build, times, hits: counts.reduce((sum, count) => sum + count) / counts.length });
  }
  const contenders = {
    Keepsake(name, index = new KeywordIndex()) {
      return race(
        name,
        texts,
        (body, id) => index.add(id, { body }),
        asked,
        (text) => index.search(queryTerms(text), TOP),
        // As in a daemon, the postings are read from the file that they were saved to.
        async () => {
          const path = join(scratch, 'keywords');
          const file = await open(path, 'w');
          const { readFrom } = await index.save(new FrameWriter(file, ''));
          await file.close();
          readFrom(new HeldFile(path, console.error));
        },
      );
    },
    'SQLite FTS5'(name) {
      const script = fileURLToPath(new URL('speed-fts5.py', import.meta.url));
      print(
        name,
        JSON.parse(execFileSync(PYTHON, [script], { input: JSON.stringify({ documents, queries: terms }) })),
      );
    },
    FlexSearch(name, index = new (npmRival(cache, 'flexsearch').Index)({ encode: split })) {
      return race(
        name,
        documents,
        (body, id) => index.add(id, body),
        terms,
        (text) => index.search(text, { limit: 10, suggest: true }),
      );
    },
    MiniSearch(name, index = new MiniSearch({ fields: ['body'], tokenize: split })) {
      return race(
        name,
        documents,
        (body, id) => index.add({ id, body }),
        terms,
        (text) => index.search(text).slice(0, 10),
      );
    },
    'Orama, stock'(name, index = create({ schema: { body: 'string' } })) {
      return race(
        name,
        texts,
        (body) => insert(index, { body }),
        asked,
        (term) => search(index, { term, limit: 10 }).hits,
      );
    },
  };
  for (const [name, run] of Object.entries(contenders)) await orNotRun(name, () => run(name));
}

/** Unit vectors around common centres, as embeddings of related texts lie. */
export function vectorMaker(width = WIDTH) {
  const random = seeded(7);
  const noise = () => random() + random() + random() - 1.5;
  const centres = Array.from({ length: CLUSTERS }, () => new Float32Array(width).map(noise));
  return () => unitVector(centres[Math.floor(random() * CLUSTERS)].map((value) => value + noise()));
}

export async function vectorRow({ cache, scratch, records }) {
  const next = vectorMaker();
  const [table, flat] = [new VectorTable(join(scratch, 'bench.vectors')), new Float32Array(records * WIDTH)];
  const index = new VectorIndex(table, (number) => [String(number)]);
  const entries = Array.from({ length: records }, (_, number) => [textKey(String(number)), next()]);
  table.add(entries);
  for (const [number, [, vector]] of entries.splice(0).entries()) {
    flat.set(vector, number * WIDTH);
    index.link(number);
  }
  const [asked, found] = [Array.from({ length: 220 }, next), []];
  const ours = await timesOf(asked, (query) => found.push(index.search(query, TOP).map(({ item }) => item)));
  report('Keepsake', spread(ours));
  await orNotRun('usearch, exact', async () => {
    const { exactSearch, MetricKind } = npmRival(cache, 'usearch');
    const exact = [];
    const times = await timesOf(asked, (query) =>
      exact.push(exactSearch(flat, query, WIDTH, 10, MetricKind.IP, 1).keys),
    );
    const shared = exact.flatMap((keys, i) =>
      [...keys].filter((key) => found[i].includes(Number(key))),
    ).length;
    report(
      'usearch, exact',
      spread(times),
      ratios(times, ours),
      `Keepsake has ${figure((10 * shared) / exact.length)}% of its top 10`,
    );
  });
}
