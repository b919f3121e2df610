import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { CAT, CAT_NEXT_DAY, startEvents, startWithModels } from './support.js';

const OWNER = fileURLToPath(new URL('dying-owner.js', import.meta.url));

it('loses and repeats nothing when the owner is killed after every step', { timeout: 600_000 }, async () => {
  const k = await startWithModels({
    curator: ({ events }) =>
      events.length > 0
        ? { events: [{ action: 'merge', bases: ['E1', 'E2'], messages: [1, 2] }] }
        : {
            events: [3, 5].map((n) => ({ action: 'create', messages: [n, n + 1] })),
            skip: [{ reason: 'greeting', messages: [1, 2] }],
          },
  });
  await k.set('events.automatic', false);
  await k.talk(['Hello!', 'Hi there.', ...CAT]);
  k.clock.advance(DAY_MS);
  await k.talk(CAT_NEXT_DAY);
  await k.stop();

  const seen = k.write('../writes.txt', '');
  const life = () => once(spawn(process.execPath, [OWNER, seen], { env: k.env, stdio: 'inherit' }), 'close');
  let [status, signal] = await life();
  while (signal === 'SIGKILL') [status, signal] = await life();
  expect(status).toBe(0);

  const killedAfter = (kind: string) => readFileSync(seen, 'utf8').split(`${kind} `).length - 1;
  expect(['tracks', 'events', 'settlements'].map(killedAfter)).toEqual([1, 4, 4]);
  expect(killedAfter('jobs')).toBeGreaterThanOrEqual(13);
  expect(k.model.jobs()).toEqual(['router', 'curator', 'writer', 'writer', 'router', 'curator', 'writer']);
  const after = await startEvents({ root: k.root, clock: k.clock });
  expect(after.active().map(after.said)).toEqual([[...CAT, ...CAT_NEXT_DAY]]);
  expect(after.all()).toHaveLength(2);
  expect(await after.status()).toMatchObject({ state: 'done', bound: 6, skipped: 2 });
});
