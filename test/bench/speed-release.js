// This build beside the last release, each on its own copy of one vault.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { queries, record, sitting } from './speed-corpus.js';
import { chatTurn, recall, saveUntilFound, startAndAsk } from './speed-daily.js';
import { figure, quantile, report, timed, timesOf } from './speed-measure.js';
import { RELEASE, releaseRival } from './speed-rivals.js';
import { cachedVault } from './speed-vault.js';

const RESTARTS = 3;
const FACTS = 300;

async function contenders(options) {
  const source = await cachedVault(options.cache, options);
  const all = [releaseRival(options.cache), PACKAGE_ROOT].map((build, at) => {
    const scratch = join(options.scratch, String(at));
    mkdirSync(scratch);
    cpSync(source, join(scratch, 'vault'), { recursive: true });
    // Learning would go through the whole history, beside everything that is timed.
    if (build === PACKAGE_ROOT)
      appendFileSync(join(scratch, 'vault/keepsake.yaml'), 'facts:\n  learn: false\n');
    return { ...options, build, scratch, vault: join(scratch, 'vault'), figures: {} };
  });
  // A file that was written just now is read again at every start.
  await delay(2000);
  return all;
}

function compare([old, ours]) {
  const row = (label, ...cells) => report(label, ...cells.map((cell) => cell.padStart(10)));
  row('', RELEASE, 'this build', 'share');
  for (const [label, value] of Object.entries(old.figures))
    row(label, figure(value), figure(ours.figures[label]), (ours.figures[label] / value).toFixed(2));
}

function noteTimes(figures, label, times) {
  figures[`${label}, median ms`] = quantile(times, 0.5);
  figures[`${label}, p95 ms`] = quantile(times, 0.95);
}

async function indexAndTag(one) {
  const { owner, ms } = await startAndAsk(one, one.vault);
  one.figures['First indexing, ms'] = ms;
  one.figures['  its longest stall, ms'] = await owner.ask('stall');
  await owner.call('events_run', {});
  one.figures['  that of tagging and saving, ms'] = await owner.stop();
}

/** Starting, memory and stalls, with no models. Processor time is given too, as other work disturbs it less. */
export async function releaseRow(options) {
  const both = await contenders(options);
  // Most of the row's time, so the two do it at once, on a core each.
  await Promise.all(both.map(indexAndTag));
  for (const one of both) {
    const { vault, figures } = one;
    let [owner, ms] = [];
    const restarts = [];
    while (restarts.length < RESTARTS) {
      await owner?.stop();
      ({ owner, ms } = await startAndAsk(one, vault));
      restarts.push([ms, await owner.ask('cpu'), await owner.ask('stall')]);
    }
    for (const [at, label] of ['Restart, ms', '  its processor time, ms', '  its stall, ms'].entries())
      figures[label] = quantile(
        restarts.map((restart) => restart[at]),
        0.5,
      );
    const search = ({ question }) => owner.call('memory_search', { query: question });
    noteTimes(figures, 'memory_search', await timesOf(queries(330, 1), search));
    const edit = (_query, number) => saveUntilFound(owner, vault, number);
    noteTimes(figures, 'Saved → searchable', await timesOf(queries(22), edit));
    noteTimes(figures, 'Hook recall', await timesOf(queries(220, 3), (query) => recall(owner, query)));
    for (const [number, query] of queries(40, 5).entries()) {
      await chatTurn(owner, number);
      await owner.call('source_message_search', { query: query.question });
      await recall(owner, query);
    }
    figures['Longest stall in use, ms'] = await owner.ask('stall');
    const { rss, live } = await owner.ask('memory');
    Object.assign(figures, { 'Resident memory in use, MB': rss, '  of which live, MB': live });
    await owner.stop();
  }
  compare(both);
}

/** Of the owner and its models' processes. */
function residentMegabytes({ pid }) {
  const rows = String(execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=']))
    .trim()
    .split('\n');
  const family = rows
    .map((row) => row.trim().split(/ +/).map(Number))
    .filter((ids) => ids.slice(0, 2).includes(pid));
  return family.reduce((sum, [, , kilobytes]) => sum + kilobytes, 0) / 1024;
}

/** Every other one takes words from a record, as a message does that refers to a memory. */
const messagesToRecall = (count) =>
  queries(count, 6).map((query, number) => {
    const [words] = record(number).body.split(/[.。]/);
    return number % 2
      ? query
      : { question: /[a-z]/i.test(words) ? `Remember when I said ${words}?` : `还记得我说${words}吗？` };
  });

/** With the default models, and in this build with facts. Ours unload after half of `--minutes`, as 5 is half of 10. */
export async function idleRow(options) {
  const both = await contenders(options);
  const folder = process.env.KEEPSAKE_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');
  for (const one of both) {
    const { owner } = await startAndAsk(one, one.vault, { KEEPSAKE_MODELS: '', KEEPSAKE_MODEL_DIR: folder });
    one.owner = owner;
    if (one.build === PACKAGE_ROOT)
      for (let number = 0; number < FACTS; number++)
        await owner.call('fact_write', { text: sitting(2e7 + number, 1, 1)[0].text });
    const { models, missing } = await owner.call('vault_status', { wait: true });
    if (!models.embedder) throw new Error(missing.join(' '));
    await owner.call('events_run', {});
    if (one.build === PACKAGE_ROOT)
      await owner.call('config_set', { key: 'model_idle_minutes', value: options.minutes / 2 });
    noteTimes(
      one.figures,
      'Recall with models',
      await timesOf(messagesToRecall(66), (query) => recall(owner, query), 40_000),
    );
    one.figures['Memory in use, with models, MB'] = residentMegabytes(owner);
  }
  report('Resting', `${options.minutes} minutes`);
  await delay(options.minutes * 60_000);
  for (const { owner, figures, build } of both) {
    figures[`Memory after ${options.minutes} idle minutes, MB`] = residentMegabytes(owner);
    figures['The first recall afterwards, ms'] = await timed(() => recall(owner, queries(1, 7)[0]));
    const { traces } = await owner.call('recall_traces', { limit: 1 });
    report(build === PACKAGE_ROOT ? 'This build' : RELEASE, `judged that recall by: ${traces[0].judged_by}`);
    await owner.stop();
  }
  compare(both);
}
