// A whole owner on a generated vault: starting, searching, recalling, editing and chatting.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { queries, record, sitting } from './speed-corpus.js';
import { figure, orNotRun, quantile, ratios, report, spread, timed, timesOf } from './speed-measure.js';
import { spawnOwner } from './speed-owner.js';
import { COMPANION, cachedVault, write } from './speed-vault.js';

const seconds = (ms) => `${figure(ms / 1000)} s`;
const stall = (ms) => `longest stall ${figure(ms)} ms`;
export const recall = (owner, { question }) =>
  owner.call('hook_recall', { query: question, session_id: 'bench' });

export function megabytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizeOf = ({ parentPath, name }) =>
    statSync(join(parentPath, name), { throwIfNoEntry: false })?.size ?? 0;
  return files.reduce((sum, entry) => sum + sizeOf(entry), 0) / 2 ** 20;
}

/** From starting the process to its first search result. */
export async function startAndAsk(options, vault, variables) {
  // So that the files are in the system's cache, however long ago they were made.
  for (const entry of readdirSync(vault, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) readFileSync(join(entry.parentPath, entry.name));
  let owner;
  const ms = await timed(async () => {
    owner = await spawnOwner(options, vault, variables);
    // A request would wait for this too, but fetch gives up after five minutes.
    await owner.ask('ready');
    const { hits } = await owner.call('memory_search', { query: record(0).title, method: 'lexical' });
    if (hits.length === 0) throw new Error('The first search found nothing.');
  });
  return { owner, ms };
}

async function reportMemory(label, owner) {
  const { rss, peak, live } = await owner.ask('memory');
  await owner.ask('stall');
  report(label, `${figure(rss)} MB resident`, `peak ${figure(peak)} MB`, `live ${figure(live)} MB`);
}

export async function saveUntilFound(owner, vault, number) {
  const query = `z${number}x`;
  write(vault, 'scenes/2020/06/edited.md', `---\ntitle: Edited\n---\nNow it says ${query}.\n`);
  while ((await owner.call('memory_search', { query })).hits.length === 0);
}

export function chatTurn(owner, number) {
  const [user, assistant] = sitting(1e7 + number, 2, 1);
  const turn = { user_message: user.text, assistant_message: assistant.text };
  return owner.call('turn_record', {
    source: COMPANION.source,
    receipt_id: `turn ${number}`,
    window_id: COMPANION.conversation,
    delivered_ids: [],
    ...turn,
  });
}

/** Removes what a run has added to a cached vault. */
function tidy(vault) {
  rmSync(join(vault, 'scenes/2020/06/edited.md'), { force: true });
  for (const path of readdirSync(join(vault, 'transcripts'), { recursive: true }))
    if (path.endsWith('.md') && !/-old-\d+\.md$/.test(path)) rmSync(join(vault, 'transcripts', path));
}

export async function dailyRow(options) {
  const vault = await cachedVault(options.cache, options);
  tidy(vault);
  const first = await startAndAsk(options, vault);
  report('First indexing → first answer', seconds(first.ms), stall(await first.owner.ask('stall')));
  await reportMemory('Memory after the first indexing', first.owner);
  const tagging = await timed(() => first.owner.call('events_run', {}));
  report('Tagging every record', seconds(tagging), stall(await first.owner.ask('stall')));
  let longest;
  const saving = await timed(async () => {
    longest = await first.owner.stop();
  });
  report(
    'Stopping, with any snapshot',
    seconds(saving),
    stall(longest),
    `${figure(megabytesIn(first.owner.places.state))} MB`,
  );

  const { owner, ms } = await startAndAsk(options, vault);
  report(
    'Restart → first answer',
    seconds(ms),
    `${figure(first.ms / ms)}× faster`,
    stall(await owner.ask('stall')),
  );
  const search = (name) => (query) => owner.call(name, { query: query.question });
  report('memory_search', spread(await timesOf(queries(330, 1), search('memory_search'))));
  if (options.messages)
    report('source_message_search', spread(await timesOf(queries(220, 2), search('source_message_search'))));
  report('Hook recall, no models', spread(await timesOf(queries(330, 3), (query) => recall(owner, query))));
  const dated = queries(55, 4).map(({ question }) => ({ question: `In March 2020: ${question}` }));
  report('The same, naming a month', spread(await timesOf(dated, (query) => recall(owner, query))));
  const numbers = [...Array(22).keys()];
  report(
    'Saved in an editor → searchable',
    spread(await timesOf(numbers, (number) => saveUntilFound(owner, vault, number))),
  );
  const turns = await timesOf(queries(55, 5), async (query, number) => {
    await chatTurn(owner, number);
    await recall(owner, query);
  });
  report('Archiving a turn, then recall', spread(turns), stall(await owner.ask('stall')));
  await reportMemory('Memory in use', owner);
  await owner.stop();
  tidy(vault);
}

/** Queries use the default models. The stored vectors are made up, which a scan cannot tell. */
export async function modelRow(options) {
  const vault = await cachedVault(options.cache, options);
  const folder = process.env.KEEPSAKE_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');
  const { owner } = await startAndAsk(options, vault, { KEEPSAKE_MODELS: '', KEEPSAKE_MODEL_DIR: folder });
  async function measure(label, asked) {
    const [whole, inModels] = [[], []];
    await timesOf(
      asked,
      async (query) => {
        whole.push(await timed(() => recall(owner, query)));
        const calls = await owner.ask('modelCalls');
        inModels.push(calls.reduce((sum, { ms }) => sum + ms, 0));
      },
      20_000,
    );
    const share = figure(
      quantile(
        whole.map((ms, i) => ms / inModels[i]),
        0.5,
      ),
    );
    report(
      label,
      spread(whole),
      `models ${spread(inModels)}`,
      ratios(whole, inModels),
      `median ratio ${share}`,
    );
  }
  await orNotRun('Hook recall with models', async () => {
    await owner.ask('inventVectors');
    const { models, missing } = await owner.call('vault_status', { wait: true });
    if (!models.embedder || !models.reranker) throw new Error(missing.join(' '));
    report('Models', models.embedder, models.reranker);
    await owner.ask('clockModels');
    await measure('Hook recall', queries(200, 7));
    await reportMemory('Memory with vectors, models aside', owner);
  });
  await owner.stop();
}
