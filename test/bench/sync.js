// Times commits and sync through the public operations, beside plain git: node test/bench/sync.js [RECORDS] [--encrypt]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { localKey } from '../../dist/base/daemon-address.js';
import { resolvePlaces } from '../../dist/base/places.js';
import { createClient } from '../../dist/client/index.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { cloneVault } from '../../dist/sync/clone.js';
import { createVault } from '../../dist/vault/create-vault.js';

const records = Number(process.argv[2] ?? 10_000);
const encrypt = process.argv.includes('--encrypt');
const root = realpathSync(mkdtempSync(join(tmpdir(), 'keepsake-')));
const base = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1', KEEPSAKE_MODELS: 'off' };
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=B', '-c', 'user.email=b@example.com', '-c', 'gc.auto=0', ...args], {
    cwd,
    env: base,
    stdio: 'ignore',
  });

function write(folder, path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

const scene = (folder, n, first = 'It rained.', last = '我们回家了。') =>
  write(
    folder,
    `scenes/${n % 120}/${n}.md`,
    `---\nid: s${n}\ntitle: Scene ${n}\n---\n${first} ${`We spoke of thing ${n}. `.repeat(15)}${last}\n`,
  );

async function time(name, work) {
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  stalls.enable();
  const started = performance.now();
  await work();
  const stall = name.startsWith('git') ? '' : `, longest stall ${Math.round(stalls.max / 1e6)} ms`;
  console.log(`${name}: ${Math.round(performance.now() - started)} ms${stall}`);
  stalls.disable();
}

const envOf = (name) => ({
  ...base,
  KEEPSAKE_VAULT: join(root, name),
  KEEPSAKE_HOME: join(root, `${name}-home`),
});

async function open(name) {
  const env = envOf(name);
  const places = resolvePlaces(env);
  write(places.home, 'config.yaml', 'sync: { auto: false, commit_seconds: 3600, interval_seconds: 3600 }');
  const owner = await startDaemon({ places, env, mode: 'serve', port: 0 });
  await owner.ready;
  const { call } = createClient({ url: owner.url, token: localKey(places) });
  await call('vault_status', { wait: true });
  return { call, vault: places.vault, stop: owner.stop, sync: () => call('sync', {}) };
}

try {
  const [remote, plain] = [join(root, 'remote.git'), join(root, 'plain')];
  await createVault(join(root, 'a'));
  for (let n = 0; n < records; n++) for (const folder of [join(root, 'a'), plain]) scene(folder, n);
  const commit = () => [git(plain, 'add', '-A'), git(plain, 'commit', '-m', 'x')];
  git(root, 'init', '--bare', remote);
  git(plain, 'init');
  console.log(`${records} records`);
  await time('git, first commit', commit);
  scene(plain, 0, 'It snowed.');
  await time('git, commit one edit', commit);
  const a = await open('a');
  await time('First commit', a.sync);
  scene(a.vault, 0, 'It snowed.');
  await time('Commit one edit', a.sync);
  const { key } = await a.call('sync_remote', { url: remote, encrypt });
  await time('First push', a.sync);
  await cloneVault(resolvePlaces(envOf('b')), envOf('b'), remote, { key: async () => key });
  const remoteBytes = () =>
    readdirSync(join(remote, 'objects'), { recursive: true }).reduce((sum, name) => {
      const stats = statSync(join(remote, 'objects', name));
      return sum + (stats.isFile() ? stats.size : 0);
    }, 0);
  const [before, times] = [remoteBytes(), []];
  for (let n = 0; n < 9; n++) {
    scene(a.vault, records - 1, `It snowed ${n} times.`);
    const started = performance.now();
    await a.sync();
    times.push(Math.round(performance.now() - started));
  }
  const median = times.sort((x, y) => x - y)[4];
  console.log(
    `Commit and push one edit: median ${median} ms, ${Math.round((remoteBytes() - before) / 9)} bytes on the remote`,
  );
  const b = await open('b');
  await b.sync();
  await time('Sync with nothing to do', b.sync);
  for (const count of [1, Math.min(1000, records)]) {
    for (let n = 0; n < count; n++) {
      scene(a.vault, n, `It hailed ${count} times.`, count > 1 && n === 0 ? '我们走了1里。' : undefined);
      scene(
        b.vault,
        n,
        n > 0 ? undefined : count > 1 ? 'It hailed 1 times.' : 'It snowed.',
        `我们走了${count}里。`,
      );
    }
    await a.sync();
    await time(`Commit, merge and push ${count} edited on both sides`, b.sync);
    await time(`Pull ${count}`, a.sync);
  }
  await time('History of one record', () => a.call('history', { identifier: 's0' }));
  await time('Forget and purge one record', () =>
    a.call('forget', { identifiers: ['s1'], purge: true, write: true }),
  );
  await time('Follow that purge', b.sync);
  console.log(`Conflicts: ${(await a.call('vault_status', {})).conflicts.length}`);
  for (const one of [a, b]) await one.stop();
} finally {
  rmSync(root, { recursive: true, force: true });
}
