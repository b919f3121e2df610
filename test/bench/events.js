// npm run bench:events -- DATA_FOLDER [--rows tiage,irc,chats] [--runs none,embedder] [--split test] [--show 3]
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { oneToOne, pk } from './boundary-scores.js';
import { locomo } from './recall-data.js';
import { closeModels } from './recall-models.js';
import { withVault } from './recall-vault.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rows: text('tiage,irc,chats'),
    runs: text('none,embedder'),
    split: text('test'),
    show: text('0'),
  },
});
const [folder] = positionals;
if (!folder || !existsSync(join(folder, 'segmentation'))) {
  console.error('Give the folder that holds segmentation/, locomo/ and memorybank/. See docs/benchmarks.md.');
  process.exit(2);
}

const RUNS = {
  none: ['Words alone', {}],
  embedder: ['Default embedder', { embedder: 'default' }],
};
const runs = values.runs.split(',').map((name) => RUNS[name]);
const read = (name) => readFileSync(join(folder, name), 'utf8');
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** Samples are a month apart, so that none can continue another. */
const timeOf = (sample, minute) => new Date(Date.UTC(2000, sample, 1, 0, minute)).toISOString();

/** Imports the messages, releases them and settles them with no chat model, as a user would. */
function settled(messages, models) {
  return withVault({ messages, models, fresh: true }, async ({ call }) => {
    await call('events_release', { confirm: true });
    const first = await call('events_run', {});
    const events = [];
    for (let cursor; cursor !== null; ) {
      const page = await call('memory_list', { kind: 'event', limit: 1000, cursor });
      for (const { id } of page.items)
        events.push(await call('read_memory', { identifier: id, with_evidence: true }));
      cursor = page.next_cursor;
    }
    const second = await call('events_run', {});
    const { conversations } = await call('events_status', { limit: 10_000 });
    const { problems } = await call('vault_status', {});
    if (problems.length > 0) throw new Error(JSON.stringify(problems[0]));
    const eventOf = new Map(
      events.flatMap(({ id, evidence }) => evidence.map(({ source_id }) => [source_id, id])),
    );
    return {
      events,
      eventOf,
      first,
      second,
      unsettled: sum(conversations.map(({ unsettled }) => unsettled)),
    };
  });
}

function tiage() {
  const dialogues = Object.values(JSON.parse(read(`segmentation/tiage/anno_${values.split}.json`)));
  return dialogues.map((turns, sample) => ({
    gold: turns.map((_, at) => turns.slice(0, at + 1).filter(([, label]) => label === '1').length),
    messages: turns.map(([text], at) => ({
      conversation: `tiage-${sample}`,
      id: `${sample}:${at}`,
      role: at % 2 ? 'assistant' : 'user',
      time: timeOf(sample, at),
      text,
    })),
  }));
}

function irc() {
  const threadOf = new Map();
  for (const [thread, line] of read('segmentation/irc-interleaved/gold.dev.clusters.txt')
    .trim()
    .split('\n')
    .entries()) {
    const [log, numbers] = line.split(':');
    if (!threadOf.has(log)) threadOf.set(log, new Map());
    for (const number of numbers.trim().split(' ')) threadOf.get(log).set(Number(number), thread);
  }
  return [...threadOf.keys()].sort().map((log, sample) => {
    const lines = read(`segmentation/irc-interleaved/dev/${log}.raw.txt`).split('\n');
    const numbers = [...threadOf.get(log).keys()].sort((a, b) => a - b);
    let [minute, clock] = [0, undefined];
    const messages = numbers.map((number) => {
      const [, hours, minutes, speaker, text] =
        /^\[(\d\d):(\d\d)\]\s+(?:<|\* )([^>\s]+)>? ?(.*)/s.exec(lines[number]) ?? [];
      const now = speaker ? 60 * Number(hours) + Number(minutes) : clock;
      // Some logs keep a twelve-hour clock.
      if (clock !== undefined) minute += (now - clock + 1440) % 720;
      clock = now;
      const said = speaker
        ? { role: 'user', speaker, text: text || '…' }
        : { role: 'system', text: lines[number] };
      return { conversation: log, id: `${log}:${number}`, time: timeOf(sample, minute), ...said };
    });
    return { gold: numbers.map((number) => threadOf.get(log).get(number)), messages };
  });
}

/** Prints a row: the two baselines, the second at whichever n does best, and then the product. */
async function boundaries(name, samples, { score, better, labelOf }) {
  const scored = (guess) => {
    const half = samples.slice(samples.length / 2);
    return [samples, half].map((some) => score(some.map((sample) => [sample.gold, guess(sample)])));
  };
  const shown = ([all, half]) => `${all.toFixed(1)} (${half.toFixed(1)})`;
  // Beyond half a sample's length, a regular boundary is hardly any.
  const longest = Math.floor(sum(samples.map(({ gold }) => gold.length)) / samples.length / 2 + 0.5);
  const [regular] = Array.from({ length: longest }, (_, at) => at + 1)
    .map((n) => ({ n, scores: scored(({ gold }) => gold.map((_, at) => Math.floor(at / n))) }))
    .sort((a, b) => better(a.scores[0], b.scores[0]));
  const cells = [
    shown(scored(({ gold }) => gold.map(() => 0))),
    `${shown(regular.scores)}, n = ${regular.n}`,
  ];
  for (const [, models] of runs) {
    const { eventOf } = await settled(
      samples.flatMap(({ messages }) => messages),
      models,
    );
    cells.push(shown(scored(({ messages }) => messages.map((_, at) => labelOf(messages, at, eventOf)))));
  }
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}

function memoryBank(language) {
  return Object.entries(JSON.parse(read(`memorybank/memory_bank_${language}.json`))).map(
    ([speaker, { history }]) =>
      Object.entries(history).flatMap(([day, exchanges]) =>
        exchanges.flatMap(({ query, response }, at) => {
          const time = new Date(Date.parse(`${day}T12:00:00Z`) + at * 60_000).toISOString();
          return [
            { conversation: speaker, id: `${day}:${at}q`, role: 'user', speaker, time, text: query },
            { conversation: speaker, id: `${day}:${at}r`, role: 'assistant', time, text: response },
          ];
        }),
      ),
  );
}

/** A vault for each pair of speakers. */
async function chats(name, vaults, [label, models]) {
  const results = [];
  for (const messages of vaults) results.push(await settled(messages, models));
  const total = (pick) => sum(results.map(pick));
  const cells = [
    vaults.flat().length,
    total(({ events }) => events.length),
    total(({ first }) => first.extended),
    total(({ eventOf }) => eventOf.size),
    total(({ first }) => first.skipped),
    total(({ unsettled }) => unsettled),
    total(({ second }) => sum(Object.values(second))),
  ];
  console.log(`| ${name}, ${label.toLowerCase()} | ${cells.join(' | ')} |`);
  for (const { title, date, body } of results[0].events.reverse().slice(0, Number(values.show)))
    console.error(`\n# ${title} (${date})\n${body}\n`);
}

const rows = values.rows.split(',');
const head = (...names) => console.log(`\n| ${names.join(' | ')} |\n|${'---|'.repeat(names.length)}`);
head('Percent: all (second half)', 'No boundary', 'Every n messages', ...runs.map(([label]) => label));
if (rows.includes('tiage'))
  await boundaries(`TIAGE ${values.split}, Pk`, tiage(), {
    score: (pairs) => (100 * sum(pairs.map((pair) => pk(...pair)))) / pairs.length,
    better: (a, b) => a - b,
    // A skipped greeting is no segment of its own: it goes with the Event before it, or else the one after.
    labelOf: (messages, at, eventOf) =>
      [...messages.slice(0, at + 1).reverse(), ...messages].map(({ id }) => eventOf.get(id)).find(Boolean),
  });
if (rows.includes('irc'))
  await boundaries('IRC, one-to-one', irc(), {
    score: (pairs) =>
      (100 * sum(pairs.map((pair) => oneToOne(...pair)))) / sum(pairs.map(([gold]) => gold.length)),
    better: (a, b) => b - a,
    labelOf: (messages, at, eventOf) => eventOf.get(messages[at].id) ?? at,
  });
if (rows.includes('chats')) {
  head(
    'Chats',
    'Messages',
    'Events',
    'Extensions',
    'Bound',
    'Skipped',
    'Unsettled',
    'Changes in a second run',
  );
  for (const run of runs) {
    await chats(
      'LoCoMo',
      locomo(folder).map(({ messages }) => messages),
      run,
    );
    await chats('MemoryBank Chinese', memoryBank('cn'), run);
    await chats('MemoryBank English', memoryBank('en'), run);
  }
}
closeModels();
