// The memory that importing a large ChatGPT export takes beyond the index's own: npm run bench:import [-- MB]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolvePlaces } from '../../dist/base/places.js';
import { dispatch } from '../../dist/features/dispatch.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { writeExport } from './chatgpt-export.js';

const LIMIT_MB = 500;
const SCHEDULER = '/proc/thread-self/schedstat';

/** On Linux the thread's own processor time, which other programs do not inflate. */
const busyMs = existsSync(SCHEDULER)
  ? () => Number.parseInt(readFileSync(SCHEDULER, 'utf8'), 10) / 1e6
  : () => performance.now();

const peakMb = () => Math.round(process.resourceUsage().maxRSS / 1024);

/** One owner's life, in a process of its own: it previews, imports, or only loads the vault. */
async function measure(root, task) {
  const env = {
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODELS: 'off',
    HOME: root,
    PATH: process.env.PATH,
  };
  const owner = await startDaemon({ places: resolvePlaces(env), env, mode: 'serve', port: 0 });
  await owner.ready;
  if (task === 'import') await owner.services.sync.run({ offline: true });
  const [started, stalls] = [performance.now(), []];
  let last = busyMs();
  const ticks = setInterval(() => {
    const now = busyMs();
    stalls.push(now - last);
    last = now;
  }, 5);
  const input = { path: join(root, 'export.zip'), write: task === 'import' };
  const report =
    task === 'load' ? {} : await dispatch(owner.services, { role: 'owner' }, 'import_path', input);
  clearInterval(ticks);
  const [seconds, written_mb] = [Math.round((performance.now() - started) / 1000), peakMb()];
  // The commit that follows is part of what an import costs.
  if (task === 'import') await owner.services.sync.run({ offline: true });
  const figures = {
    task,
    peak_before_commit_mb: written_mb,
    peak_mb: peakMb(),
    end_mb: Math.round(process.memoryUsage.rss() / 2 ** 20),
    seconds,
    longest_stall_ms: Math.round(stalls.reduce((a, b) => Math.max(a, b), 0)),
    stalls_over_100_ms: stalls.filter((ms) => ms > 100).length,
    conversations: report.conversations ?? [...owner.services.vault.archive.conversations()].length,
    messages: report.messages ?? owner.services.vault.archive.size,
  };
  await owner.stop();
  process.send(figures, () => process.exit());
}

async function inChild(root, task) {
  const child = fork(fileURLToPath(import.meta.url), [root, task]);
  const failed = once(child, 'exit').then(
    ([status]) => status !== 0 && Promise.reject(new Error(`${task} failed`)),
  );
  const [[figures]] = await Promise.all([once(child, 'message'), failed]);
  console.log(JSON.stringify(figures));
  return figures;
}

if (process.send) await measure(process.argv[2], process.argv[3]);
else {
  const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
  try {
    const megabytes = Number(process.argv[2] ?? 1024);
    await writeExport(join(root, 'export.zip'), megabytes * 2 ** 20);
    await createVault(join(root, 'vault'), { language: 'en', timeZone: 'UTC' });
    await inChild(root, 'preview');
    const [imported, loaded] = [await inChild(root, 'import'), await inChild(root, 'load')];
    if (imported.messages !== loaded.messages) throw new Error('Not every message arrived.');
    const beyond = imported.peak_mb - loaded.end_mb;
    console.log(
      `${megabytes} MB took ${beyond} MB beyond the index's own ${loaded.end_mb} MB (limit ${LIMIT_MB}).`,
    );
    process.exitCode = beyond > LIMIT_MB ? 1 : 0;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
