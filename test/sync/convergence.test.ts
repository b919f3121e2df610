import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { localKey } from '../../src/base/daemon-address.js';
import { createClient } from '../../src/client/index.js';
import { SyncKey } from '../../src/sync/encrypted/key.js';
import { createVault } from '../../src/vault/create-vault.js';
import { machine } from '../support/command.js';
import { allObjects, BY_HAND, bareRemote, gitIn, note, treeOf } from '../support/git.js';
import { filesIn, scratch } from '../support/scratch.js';

const RUNS = Number(process.env.SYNC_RUNS ?? 1);
const PURGE_KILLS = Number(process.env.PURGE_KILLS ?? 1);
const STEPS = 70;
const REAL_GIT = String(execFileSync('sh', ['-c', 'command -v git'])).trim();

/** Git as the owner finds it: it can be offline, and can kill that owner before or just after its nth use. */
const shim = (folder: string) => `#!/bin/sh
if [ -e '${folder}/offline' ]; then case " $* " in *' fetch '*|*' push '*) echo 'fatal: Could not resolve host' >&2; exit 128;; esac; fi
if [ -e '${folder}/fuse' ]; then
  read left when < '${folder}/fuse'
  if [ "$left" -gt 0 ]; then echo "$((left - 1)) $when" > '${folder}/fuse'; else
    rm '${folder}/fuse'
    if [ "$when" = before ]; then kill -9 $PPID; exit 1; fi
    '${REAL_GIT}' "$@"; status=$?
    (sleep "$when"; kill -9 $PPID) >/dev/null 2>&1 &
    exit $status
  fi
fi
exec '${REAL_GIT}' "$@"
`;

async function clone(url: string, key: string | undefined) {
  const tools = scratch();
  chmodSync(filesIn(tools).write('git', shim(tools)), 0o755);
  const host = machine({ PATH: tools + delimiter + process.env.PATH });
  const { vault } = host.places;
  filesIn(host.places.home).write('config.yaml', BY_HAND);
  await createVault(vault, { language: 'en', timeZone: 'UTC' });
  let server = await host.serve();
  const call: ReturnType<typeof createClient>['call'] = (name, input) =>
    createClient({ url: server.url, token: localKey(host.places) }).call(name, input);
  await call('sync_remote', { url, key, encrypt: key !== undefined });
  return {
    ...filesIn(vault),
    vault,
    call,
    git: gitIn(vault),
    isOffline: () => existsSync(join(tools, 'offline')),
    setOffline: (offline: boolean) =>
      offline ? filesIn(tools).write('offline', '') : rmSync(join(tools, 'offline'), { force: true }),
    /** Returns whether the kill came before the sync was over. */
    async syncAndDie(uses: number, when: string, purge = false) {
      filesIn(tools).write('fuse', `${uses} ${when}\n`);
      const cut = await (purge ? call('forget', { purge, write: true }) : call('sync', {})).then(
        () => false,
        (error) => !/The remote could not be reached/.test(error.message),
      );
      if (existsSync(join(tools, 'fuse'))) {
        rmSync(join(tools, 'fuse'));
        return false;
      }
      await server.exited;
      server = await host.serve();
      return cut;
    },
  };
}

const weights = {
  write: 2,
  edit: 4,
  hand_edit: 5,
  append: 3,
  hand_write: 1,
  rename: 3,
  remove: 1,
  sync: 6,
  offline: 1,
  kill: 2,
};
const step = fc.record({
  who: fc.nat(2),
  action: fc.constantFrom(
    ...Object.entries(weights).flatMap(([action, weight]) => Array(weight).fill(action)),
  ),
  file: fc.nat(1000),
  place: fc.nat(1000),
});
const scripts = fc.sample(fc.noBias(fc.array(step, { minLength: STEPS, maxLength: STEPS })), RUNS);

it.each(scripts.flatMap((script) => ['plain', 'encrypted'].map((mode) => ({ script, mode }))))(
  'three clones converge, and lose no text, through random edits, outages, kills and a purge ($mode, run %#)',
  { timeout: 600_000 },
  async ({ script, mode }) => {
    const key = mode === 'plain' ? undefined : (await SyncKey.generate()).text;
    const remote = await bareRemote();
    const clones = await Promise.all([0, 1, 2].map(() => clone(remote.url, key)));
    const wordsIn = (text: string): string[] => text.match(/w\d+x/g) ?? [];
    const owed = new Set<string>();
    let issued = 0;
    const sentence = () => {
      owed.add(`w${++issued}x`);
      return issued % 2 ? `It was w${issued}x. ` : `那是w${issued}x。`;
    };
    const replaced = (text: string) => {
      for (const word of wordsIn(text)) owed.delete(word);
    };
    const rewritten = (text: string, place: number) => {
      const found = text.match(/It was w\d+x\. ?|那是w\d+x。/g) ?? [];
      const old = found[place % found.length];
      replaced(old ?? '');
      return old
        ? text.replace(old, place % 5 === 0 && found.length > 1 ? '' : sentence())
        : `${text}\n${sentence()}`;
    };
    for (const n of [0, 1, 2])
      clones[0].write(`scenes/seed${n}.md`, note(`seed${n}`, `${sentence()}${sentence()}\n\n${sentence()}`));
    clones[0].write('diary/zircon.md', note('secret', 'A zircon.'));
    for (const one of clones) await one.call('sync', {});
    let kills = 0;

    for (const { who, action, file, place } of script) {
      const one = clones[who];
      const paths = Object.keys(treeOf(one.vault, 'scenes')).sort();
      const path = paths[file % paths.length];
      if (action === 'write' || !path)
        await one.call('write_scene', { title: 'A scene', content: sentence() + sentence() });
      else if (action === 'hand_write')
        one.write(`scenes/by hand ${issued}.md`, `${sentence()}${sentence()}${sentence()}\n`);
      else if (action === 'hand_edit') one.write(path, rewritten(one.read(path), place));
      else if (action === 'append') one.write(path, `${one.read(path)}\n${sentence()}\n`);
      else if (action === 'rename') {
        const target = join(one.vault, 'scenes', `名字 ${place % 6}.md`);
        if (!existsSync(target)) renameSync(join(one.vault, path), target);
      } else if (action === 'remove') {
        replaced(one.read(path));
        rmSync(join(one.vault, path));
      } else if (action === 'edit') {
        await one.call('vault_status', { wait: true });
        const { rev, body } = await one.call('read_memory', { identifier: path });
        await one.call('edit_memory', { identifier: path, rev, content: rewritten(body, place) });
      } else if (action === 'offline') one.setOffline(!one.isOffline());
      else if (action === 'kill')
        kills += Number(await one.syncAndDie(place % 30, ['before', '0', '0.004', '0.02'][file % 4]));
      else if (one.isOffline())
        await expect(one.call('sync', {})).rejects.toThrow('The remote could not be reached');
      else await one.call('sync', {});
    }

    for (const one of clones) one.setOffline(false);
    // A script's own kills may all come after their sync has ended.
    clones[0].write('scenes/last.md', sentence());
    kills += Number(await clones[0].syncAndDie(6, 'before'));
    // Each machine dies at some point of a purge, or of following it, with work that it has not pushed.
    await clones[0].call('forget', { identifiers: ['secret'], write: true });
    for (const [at, one] of clones.entries()) {
      one.write(`scenes/unpushed ${at}.md`, sentence());
      for (const { place, file } of script.slice(at * PURGE_KILLS, (at + 1) * PURGE_KILLS))
        await one.syncAndDie(
          place % (at === 0 ? 110 : 60),
          ['before', '0', '0.004', '0.02'][file % 4],
          at === 0,
        );
      if (at === 0) await one.call('forget', { purge: true, write: true });
    }
    for (const one of [...clones, ...clones]) await one.call('sync', {});
    const tip = await (key ? clones[0] : remote).git('rev-parse', 'HEAD');
    const tree = treeOf(clones[0].vault);
    const present = new Set(wordsIn(Object.values(tree).join()));
    expect([...owed].filter((word) => !present.has(word))).toEqual([]);
    expect(await clones[0].git('log', '-p', '-m')).not.toContain('<<<<<<<');
    expect((await remote.everything()).includes('It was w')).toBe(!key);
    for (const one of clones) {
      expect(await one.call('sync', {})).toMatchObject({
        committed: 0,
        pulled: 0,
        pushed: false,
        held_back: [],
      });
      expect(treeOf(one.vault)).toEqual(tree);
      expect((await allObjects(one)).includes('zircon')).toBe(false);
      expect([await one.git('rev-parse', 'HEAD'), await one.git('status', '--porcelain')]).toEqual([tip, '']);
      expect((await one.call('vault_status', { wait: true })).problems).toEqual([]);
    }
    expect(kills).toBeGreaterThan(0);
  },
);
