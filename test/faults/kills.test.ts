import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { machine } from '../support/command.js';
import { filesIn, jsonl, scratch } from '../support/scratch.js';

// KILL_ROUNDS=1000 npm run test:faults. PROPERTY_SEED gives other moments.
const ROUNDS = Number(process.env.KILL_ROUNDS ?? 4);
const ROUNDS_A_VAULT = 25;
const TOPICS = ['the plum orchard', 'a broken bicycle', '外婆的菜园', 'the night train', 'tax forms'];
const ALLERGENS = ['peanuts', 'shellfish', 'penicillin', 'eggs', 'sesame', 'latex', 'pollen', 'walnuts'];
const MESSAGES = 40;
/** Long replies make a file that is read in a thread, whose start is most of a round's cost. */
const REPEATS = [2, 2, 2, 360];

const plan = fc.sample(
  fc.record({
    // Counted in finished steps, so that a slow machine is killed as deep in its work as a fast one.
    steps: fc.integer({ min: 0, max: 24 }),
    // Left to chance, few rounds would live to see a purge begin.
    fromPurge: fc.constantFrom(false, false, true),
    thenMs: fc.integer({ min: 0, max: 60 }),
    topic: fc.constantFrom(...TOPICS),
    repeats: fc.constantFrom(...REPEATS),
  }),
  { numRuns: ROUNDS, unbiased: true },
);
const vaults = Array.from({ length: Math.ceil(ROUNDS / ROUNDS_A_VAULT) }, (_, index) => index);

it.each(vaults.flatMap((index) => ['plain', 'encrypted'].map((mode) => [index, mode] as const)))(
  'keeps every acknowledged write when killed amid writes, imports, settlement, learning, purges and sync (vault %i, %s)',
  { timeout: 900_000 },
  async (index, mode) => {
    const keepsake = machine({ NODE_COMPILE_CACHE: scratch() });
    const git = (...args: string[]) =>
      String(
        execFileSync('git', args, {
          cwd: keepsake.root,
          env: keepsake.env,
          stdio: 'pipe',
          maxBuffer: 1 << 30,
        }),
      );
    git('init', '--bare', '--quiet', 'remote.git');
    await keepsake.ok('init');
    await keepsake.ok(
      'sync',
      '--remote',
      join(keepsake.root, 'remote.git'),
      ...(mode === 'plain' ? [] : ['--encrypt']),
    );
    const token = (await keepsake.ok('token', '--role', 'owner')).trim();
    /** For each Scene, its acknowledged body and the one that may have been in flight. */
    const scenes = new Map<string, string[]>();
    const [turns, imports, chats, purged] = [[], [], [], []];
    const told = new Set<string>();
    let cutPurges = 0;

    let checked = { scenes: 0, turns: 0, imports: 0 };

    /** Starts the owner, and looks for all that was acknowledged since the last look. */
    async function start() {
      const { url, child, exited } = await keepsake.serve();
      const { call } = createClient({ url, token });
      expect(await call('vault_status', { wait: true })).toMatchObject({ problems: [], conflicts: [] });
      for (const [identifier, bodies] of [...scenes].slice(checked.scenes))
        expect(bodies).toContain((await call('read_memory', { identifier })).body);
      for (const query of turns.slice(checked.turns))
        expect((await call('source_message_search', { query })).hits.map(({ text }) => text)).toContain(
          query,
        );
      for (const conversation of imports.slice(checked.imports))
        expect((await call('source_message_search', { conversation, limit: 1000 })).hits).toHaveLength(
          MESSAGES,
        );
      checked = { scenes: scenes.size, turns: turns.length, imports: imports.length };
      return { call, child, exited };
    }

    for (const [round, { steps, fromPurge, thenMs, topic, repeats }] of plan
      .slice(index * ROUNDS_A_VAULT, (index + 1) * ROUNDS_A_VAULT)
      .entries()) {
      const { call, child, exited } = await start();
      const work = {
        async write(n: number) {
          const [first, second] = [`Scene ${round}-${n} on ${topic}`, `Edited ${round}-${n} on ${topic}`];
          const { id, rev } = await call('write_scene', { content: first });
          scenes.set(id, [first, second]);
          await call('edit_memory', { identifier: id, rev, content: second });
          scenes.set(id, [second]);
        },
        async talk(n: number) {
          const user_message = `I spent day ${round}x${n} on ${topic} with my cousin.`;
          await call('turn_record', {
            receipt_id: `${round}-${n}`,
            window_id: `w${round}`,
            user_message,
            assistant_message: `Tell me more about ${topic}.`,
          });
          turns.push(user_message);
          if (n % 2 === 1) await call('events_run', { include_recent: true });
        },
        async bring(n: number) {
          const conversation = `old ${round}-${n}`;
          const lines = Array.from({ length: MESSAGES }, (_, id) => ({
            conversation,
            id,
            role: id % 2 ? 'assistant' : 'user',
            time: 1_700_000_000 + id,
            text: `${id} ${topic} `.repeat(id % 2 ? repeats : 2),
          }));
          const path = filesIn(keepsake.root).write(`${conversation}.jsonl`, jsonl(lines));
          chats.push({ conversation, path });
          await call('import_path', { path, write: true });
          imports.push(conversation);
          await delay(200);
        },
        async learn(n: number) {
          const allergen = ALLERGENS[(3 * round + n) % ALLERGENS.length]!;
          const turn = { user_message: `I'm allergic to ${allergen}.`, assistant_message: 'Noted.' };
          await call('turn_record', {
            receipt_id: `told ${round}-${n}`,
            window_id: `told ${round}`,
            ...turn,
          });
          told.add(allergen);
          await call('vault_status', { wait: true });
        },
        async purge(n: number) {
          const word = `regret${round}x${n}x`;
          const { id } = await call('write_scene', { content: `Something to take back: ${word}` });
          await call('sync', {});
          await call('forget', { identifiers: [id], write: true });
          // From here on, the next purge must take it, whether or not this one gets through.
          purged.push(word);
          if (fromPurge && n === 0) finished = 0;
          await call('forget', { purge: true, write: true }).catch((error) => {
            cutPurges++;
            throw error;
          });
        },
        sync: () => call('sync', {}),
      };
      let killed = false;
      let finished = fromPurge ? Number.NEGATIVE_INFINITY : 0;
      const loops = Object.values(work).map(async (step) => {
        for (let n = 0; !killed; n++, finished++)
          await step(n).catch((error) => killed || Promise.reject(error));
      });
      async function due() {
        // The limit is on each step, so that it tells a hang from a slow machine.
        for (let step = 0; step <= steps; step++)
          await vi.waitUntil(() => finished >= step, { interval: 5, timeout: 120_000 });
        await delay(thenMs);
      }
      await Promise.race([due(), ...loops]);
      killed = true;
      child.kill('SIGKILL');
      await Promise.all([exited, ...loops]);
    }

    // No later round lost anything, what was cut off can be finished, and nothing is there twice.
    checked = { scenes: 0, turns: 0, imports: 0 };
    const { call } = await start();
    for (const { conversation, path } of chats) {
      await call('import_path', { path, write: true });
      expect((await call('source_message_search', { conversation, limit: 1000 })).hits).toHaveLength(
        MESSAGES,
      );
    }
    await call('events_run', { include_recent: true });
    const events = (await call('memory_list', { kind: 'event', limit: 1000 })).items;
    const bound = await Promise.all(
      events.map(async ({ id }) =>
        (await call('read_memory', { identifier: id, with_evidence: true })).evidence.map(({ id }) => id),
      ),
    );
    expect(bound.flat()).toEqual([...new Set(bound.flat())]);
    console.info(
      `${scenes.size} Scenes, ${turns.length} turns, ${imports.length} imports, ${events.length} Events, ${told.size} facts, ${purged.length} purges, ${cutPurges} of them cut off`,
    );
    const { facts } = await call('fact_list', { history: true, limit: 1000 });
    for (const allergen of told)
      expect(
        facts.filter(({ text }) => text.includes(allergen)),
        allergen,
      ).toHaveLength(1);
    await call('forget', { purge: true, write: true });
    await expect
      .poll(async () => (await call('sync', {}).catch((error) => ({ state: error.message }))).state)
      .toBe('synced');
    git('-C', 'remote.git', 'fsck', '--strict');
    const env = { KEEPSAKE_SYNC_KEY: mode === 'plain' ? '' : await keepsake.ok('sync', '--show-key') };
    const cloned = await keepsake.run(['init', '--from', 'remote.git', '--vault', 'copy'], { env });
    expect(cloned).toMatchObject({ status: 0 });
    for (const vault of [keepsake.places.vault, 'copy']) {
      git('-C', vault, 'fsck', '--strict');
      const history = git('-C', vault, 'log', '--branches', '--remotes', '-p', '-m');
      expect(purged.filter((word) => history.includes(word))).toEqual([]);
    }
    expect((await call('sync_status', {})).last_repair).toBeNull();
    for (const identifier of scenes.keys()) {
      const { path } = await call('read_memory', { identifier });
      expect(readFileSync(join(keepsake.root, 'copy', path), 'utf8')).toBe(keepsake.read(path));
    }

    async function ranking(ask) {
      const { records, messages } = await ask('vault_status', { wait: true });
      const hits = await Promise.all(TOPICS.map((query) => ask('memory_search', { query, limit: 200 })));
      return { records, messages, hits: hits.map(({ hits }) => hits.map(({ id }) => id).sort()) };
    }
    const live = await ranking(call);
    await keepsake.ok('stop');
    rmSync(keepsake.places.state, { recursive: true });
    expect(await ranking(keepsake.call)).toEqual(live);
  },
);
