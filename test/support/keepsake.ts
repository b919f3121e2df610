import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Clock } from '../../src/base/clock.js';
import { resolvePlaces } from '../../src/base/places.js';
import { createClient } from '../../src/client/index.js';
import { commonInput } from '../../src/features/dispatch.js';
import { OPERATIONS } from '../../src/features/registry.js';
import { startDaemon } from '../../src/server/daemon.js';
import { createVault, isVault, type Profile } from '../../src/vault/create-vault.js';
import { filesIn, jsonl, machineEnv, scratch } from './scratch.js';

/** A clock that moves only when told to. */
export function testClock(start: string) {
  let now = Date.parse(start);
  return {
    now: () => now,
    advance(ms: number) {
      now += ms;
    },
    set(time: string) {
      now = Date.parse(time);
    },
  };
}

interface Options {
  /** The `root` of an earlier one, to start again on the same vault and home. */
  root?: string;
  env?: Record<string, string>;
  clock?: Clock;
  profile?: Profile;
  /** In the vault before the daemon starts. */
  files?: Record<string, string | Uint8Array>;
  /** The home's `config.yaml`. */
  config?: string;
}

/** Tests are not type-checked, so a misspelt option would otherwise be ignored, and the test pass for nothing. */
export function refuseUnknown(what: string, unknown: object) {
  if (Object.keys(unknown).length > 0)
    throw new Error(`${what} has no option ${Object.keys(unknown).join(', ')}.`);
}

/** The product passes over arguments that it does not know. A test's client does not. */
function strictCall(options: Parameters<typeof createClient>[0]): ReturnType<typeof createClient>['call'] {
  const { call } = createClient(options);
  return (name, input) => {
    const operation = OPERATIONS.find((one) => one.name === name || one.aliases?.includes(name));
    const known = { ...commonInput.shape, ...operation?.input.shape, ...operation?.renamed };
    if (operation)
      refuseUnknown(name, Object.fromEntries(Object.entries(input ?? {}).filter(([key]) => !(key in known))));
    return call(name, input);
  };
}

const newVaults = new Map<string, [string, Buffer | undefined][]>();

/** `createVault`, which is run once for each profile and then copied. */
async function newVault(folder: string, profile: Profile) {
  const name = JSON.stringify(profile);
  const known = !existsSync(folder) && newVaults.get(name);
  if (known) {
    mkdirSync(folder, { recursive: true });
    for (const [path, bytes] of known)
      if (bytes) writeFileSync(join(folder, path), bytes);
      else mkdirSync(join(folder, path));
    return;
  }
  const isNew = !existsSync(folder);
  await createVault(folder, profile);
  if (!isNew) return;
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const file = join(entry.parentPath, entry.name);
    return [file.slice(folder.length), entry.isFile() ? readFileSync(file) : undefined];
  });
  newVaults.set(name, entries);
}

/** A real daemon in this process, on a free port, with its own vault and home. It stops when the test ends. */
export async function startKeepsake({
  root = scratch(),
  clock,
  profile,
  files = {},
  config,
  env: variables,
  ...unknown
}: Options = {}) {
  refuseUnknown('startKeepsake', unknown);
  if (config !== undefined) filesIn(root).write('home/config.yaml', config);
  const env = machineEnv(root, variables);
  const places = resolvePlaces(env);
  const editor = filesIn(places.vault);
  if (!isVault(places.vault)) await newVault(places.vault, { language: 'en', timeZone: 'UTC', ...profile });
  for (const [path, content] of Object.entries(files)) editor.write(path, content);
  const daemon = (await startDaemon({ places, env, clock, mode: 'serve', port: 0 }))!;
  onTestFinished(() => daemon.stop());
  await daemon.ready;
  const { url, services } = daemon;
  // Its timer would make Events in the middle of any test that a busy machine draws out to half a minute.
  const tickEvents = services.events.tick.bind(services.events);
  services.events.tick = async () => undefined;
  const { token } = await services.tokens.create({
    role: 'owner',
    name: 'test',
    created: services.vault.now(),
  });
  const call = strictCall({ url, token });
  return {
    ...editor,
    root,
    env,
    places,
    url,
    token,
    services,
    /** The whole vault, for code that reads through the gate. */
    view: services.gate.viewForJob('upkeep'),
    stop: daemon.stop,
    tickEvents,
    /** As the owner. */
    call,
    async agent(space?: string) {
      const { token } = await call('token_create', { role: 'agent', space });
      return { token, call: strictCall({ url, token }) };
    },
    settle: () => call('vault_status', { wait: true }),
    set: (key: string, value: unknown) => call('config_set', { key, value }),
    searchIds: async (query: string) => (await call('memory_search', { query })).hits.map(({ id }) => id),
    recalledIds: async (query: string, more = {}) =>
      (await call('hook_recall', { query, ...more })).recalled_ids,
    /** Archives texts as one conversation in which user and assistant take turns, a minute apart. */
    async importChat(
      conversation: string,
      texts: string[],
      { start = '2026-03-01T10:00:00Z', space = 'main', ...unknown } = {},
    ) {
      refuseUnknown('importChat', unknown);
      const lines = texts.map((text, index) => ({
        conversation,
        id: `${index + 1}`,
        role: index % 2 ? 'assistant' : 'user',
        time: new Date(Date.parse(start) + index * 60_000).toISOString(),
        text,
      }));
      filesIn(root).write('chat.jsonl', jsonl(lines));
      await call('import_path', { path: join(root, 'chat.jsonl'), write: true, space });
      return (await call('source_message_search', { conversation, limit: 1000, space })).hits.reverse();
    },
  };
}
