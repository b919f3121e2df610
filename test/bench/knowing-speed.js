// What the profile and the fact lines add to a turn, in CPU time, so that other load on the machine counts little.
// Usage, after a build: node test/bench/knowing-speed.js [--facts 5000] [--people 100] [--models]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { resolvePlaces } from '../../dist/base/places.js';
import { createClient } from '../../dist/client/index.js';
import { factsInRecall, profileOf, writeFact } from '../../dist/features/facts/index.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { MODEL_DIR } from './recall-models.js';

const { values: options } = parseArgs({
  options: {
    facts: { type: 'string', default: '5000' },
    people: { type: 'string', default: '100' },
    models: { type: 'boolean', default: false },
  },
});

const ROUNDS = 5;
const STATEMENTS = [
  (word) => `I love ${word} films, the older the better.`,
  (word) => `I can't stand ${word} in my food.`,
  (word) => `I go running round ${word} park on Sundays.`,
  (word) => `At work I look after the ${word} account.`,
  (word) => `I bought a ${word} bike.`,
  (word) => `I take ${word} tablets for my back.`,
  (word) => `My cat only eats ${word} biscuits.`,
  (word) => `我周末喜欢去${word}爬山。`,
  (word, name) => `My friend ${name} works at ${word}.`,
  (word, name) => `${name} is allergic to ${word}.`,
];
const REQUESTS = [
  'Suggest a satay sauce recipe',
  'where do I live?',
  'What should I get my sister for her birthday?',
  'What do I have coming up in January?',
  'What do you know about me?',
  'Which films do I like?',
  'thanks, that worked',
  '周末去哪里玩比较好？',
];

/** A made-up word, different for each number. */
const wordFor = (number) => [...String(number + 100)].map((digit) => `${'bdfgklmnrv'[digit]}o`).join('');
const nameFor = (number) => `Z${wordFor(number % options.people)}`;
const dayFor = (number) => new Date(Date.now() - (number % 1500) * 86_400_000).toISOString();

/** Each fact cites a message, as a learnt one does, and every twentieth replaces another. */
function writeRecords(vault, messages) {
  const write = (path, text) => {
    mkdirSync(dirname(join(vault, path)), { recursive: true });
    writeFileSync(join(vault, path), text);
  };
  for (let at = 0; at < options.people; at++)
    write(`people/${nameFor(at)}.md`, `---\nrelation: ${at % 20 ? 'friend' : 'sister'}\n---\n`);
  for (let at = 0; at < options.facts; at++) {
    const name = nameFor(Math.floor(at / STATEMENTS.length));
    const text = STATEMENTS[at % STATEMENTS.length](wordFor(at), name);
    const keys = [
      `id: fact_${at}`,
      `date: ${dayFor(at)}`,
      `since: ${dayFor(at).slice(0, 10)}`,
      `evidence: [${messages[at % messages.length].id}]`,
      text.includes(name) && `about: ${name}`,
      at % 20 === 0 && `replaces: fact_${at + 10}`,
    ];
    write(`facts/${at % 50}/${at}.md`, `---\n${keys.filter(Boolean).join('\n')}\n---\n${text}\n`);
  }
}

async function cpuMs(run) {
  const before = process.cpuUsage();
  await run();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
const env = {
  PATH: process.env.PATH,
  HOME: root,
  HF_ENDPOINT: process.env.HF_ENDPOINT,
  KEEPSAKE_VAULT: join(root, 'vault'),
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODEL_DIR: MODEL_DIR,
  KEEPSAKE_MODELS: options.models ? '' : 'off',
};
const places = resolvePlaces(env);
await createVault(places.vault, { language: 'en', timeZone: 'Europe/Lisbon' });
const owner = await startDaemon({ places, env, mode: 'serve', port: 0 });
try {
  const { tokens, gate, knowledge, learner } = owner.services;
  const { token } = await tokens.create({ role: 'owner', name: 'bench', created: '' });
  const { call } = createClient({ url: owner.url, token });
  const chat = Array.from({ length: options.facts / 5 }, (_, at) =>
    JSON.stringify({ conversation: 'a', id: `${at}`, role: 'user', time: dayFor(at), text: 'Hello' }),
  );
  writeFileSync(join(root, 'chat.jsonl'), chat.join('\n'));
  await call('import_path', { path: join(root, 'chat.jsonl'), write: true });
  const view = gate.viewForJob('upkeep').inSpace('main');
  writeRecords(places.vault, [...view.messages()]);
  await call('vault_status', { wait: true });

  await knowledge.prepare();

  const extension = factsInRecall(knowledge, learner);
  const linesFor = (query) =>
    extension({ view, query, recent: [], window: 'w', simulation: true }, { cooling: () => [] }).tell(
      3000,
      [],
    );
  const turn = async (query) => [...profileOf(view, knowledge), ...(await linesFor(query))];
  const coldMs = await cpuMs(() => turn(REQUESTS[0]));
  if (profileOf(view, knowledge).length === 0 || (await linesFor(REQUESTS[5])).length === 0)
    throw new Error('Nothing was told.');
  // This also embeds each request, which is then cached and so not counted.
  for (const query of REQUESTS) await turn(query);
  const times = { profile: [], lines: [], both: [], 'both, just after a new fact': [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const query of REQUESTS) {
      times.profile.push(await cpuMs(() => profileOf(view, knowledge)));
      times.lines.push(await cpuMs(() => linesFor(query)));
      times.both.push(times.profile.at(-1) + times.lines.at(-1));
    }
  for (const query of REQUESTS) {
    await writeFact(view, { text: `I once asked: ${query}` });
    await call('vault_status', { wait: true });
    times['both, just after a new fact'].push(await cpuMs(() => turn(query)));
  }
  const at = (all, share) => Number(all.toSorted((a, b) => a - b)[Math.floor(share * all.length)].toFixed(1));
  console.log(`${knowledge.timeline.facts.length} facts. The first turn took ${coldMs.toFixed(0)} ms.`);
  console.table(
    Object.fromEntries(
      Object.entries(times).map(([name, all]) => [
        name,
        { 'median ms': at(all, 0.5), 'p90 ms': at(all, 0.9) },
      ]),
    ),
  );
} finally {
  await owner.stop();
  rmSync(root, { recursive: true, force: true });
}
