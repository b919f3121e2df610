// A vault with a real owner, driven through the typed client over HTTP. It is filled once, and kept in the cache.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../dist/base/hash.js';
import { resolvePlaces } from '../../dist/base/places.js';
import { createClient } from '../../dist/client/index.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { CACHE, rememberingModel } from './recall-models.js';
import { write } from './speed-vault.js';

const TODAY = '2026-12-26T20:00:00Z';
/** So that no figure depends on how busy the machine is. */
const DEADLINE_MS = 30_000;

async function fill(call, root, { messages, scenes, settled }) {
  await call('config_set', { key: 'recall.deadline_ms', value: DEADLINE_MS });
  // Facts have no say in the cards, and learning them would take most of the time.
  await call('config_set', { key: 'facts.learn', value: false });
  const messageIds = new Map();
  if (messages.length > 0) {
    const path = join(root, 'chat.jsonl');
    writeFileSync(path, messages.map((message) => JSON.stringify(message)).join('\n'));
    await call('import_path', { path, write: true, events: settled });
    for (const { id, source_id } of (await call('source_message_search', { limit: 1000 })).hits)
      messageIds.set(source_id, id);
  }
  for (const { content, date, cues, cites } of scenes)
    await call('write_scene', {
      content,
      date,
      cues,
      evidence: cites?.flatMap((id) => messageIds.get(id) ?? []),
    });
  // Tagging would otherwise set in at some point during the questions.
  await call('events_run', { include_recent: true });
}

/**
 * Runs `use(vault)`. `files` are texts that are saved before the start, as Scenes of the same day as the others, and `settled` makes Events of the
 * messages. A `fresh` vault is not kept. It starts with the `models` given, which `vault.load` changes.
 */
export async function withVault(
  { messages = [], scenes = [], files = [], settled = false, fresh, models },
  use,
) {
  const root = join(CACHE, 'vaults', digest(JSON.stringify([messages, scenes, files, settled, fresh]), 12));
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODELS: 'off',
  };
  const [places, filled] = [resolvePlaces(env), existsSync(join(root, 'filled'))];
  if (!filled) {
    rmSync(root, { recursive: true, force: true });
    await createVault(places.vault, { language: 'en', timeZone: 'UTC' });
    for (const [number, text] of files.entries())
      write(
        places.vault,
        `scenes/${number >> 10}/${number}.md`,
        `---\ndate: ${TODAY.slice(0, 10)}\n---\n${text}`,
      );
  }
  let now = TODAY;
  const owner = await startDaemon({
    places,
    env,
    clock: fresh ? undefined : { now: () => Date.parse(now) },
    mode: 'serve',
    port: 0,
  });
  try {
    const { services } = owner;
    const { token } = await services.tokens.create({ role: 'owner', name: 'bench', created: '' });
    const { call } = createClient({ url: owner.url, token });
    const loaded = {};
    async function load(wanted = {}) {
      for (const job of ['embedder', 'reranker'].filter((one) => wanted[one] !== loaded[one])) {
        loaded[job] = wanted[job];
        if (wanted[job]) services.models[job].load(() => rememberingModel(job, wanted[job]));
        else services.models[job].clear('It is not part of this run.');
      }
      const status = await call('vault_status', { wait: true });
      if (status.pending_vectors > 0 || Object.keys(wanted).some((job) => !status.models[job]))
        throw new Error(status.missing.join(' '));
      await services.recall.learnRouting();
    }
    if (!filled) await fill(call, root, { messages, scenes, settled });
    await load(models);
    if (!fresh) writeFileSync(join(root, 'filled'), '');
    const view = services.gate.viewFor({ role: 'owner' });
    const sceneOf = new Map(scenes.map((scene) => [scene.content.trim(), scene]));
    return await use({
      call,
      view,
      load,
      setClock(time = TODAY) {
        now = time;
      },
      /** The names by which gold knows a record or an excerpt: a Scene's key, or the messages behind it. */
      namesOf(id) {
        const [record, message] = [view.get(id), view.message(id)];
        const scene = record && sceneOf.get(record.body.trim());
        if (scene) return scene.cites ?? [scene.key];
        const pair = message && view.around(message, ...(message.role === 'user' ? [0, 1] : [1, 0]));
        return (pair ?? record.evidence).map((cited) => view.message(cited.id)?.sourceId);
      },
    });
  } finally {
    await owner.stop();
    if (fresh) rmSync(root, { recursive: true, force: true });
  }
}
