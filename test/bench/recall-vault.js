// A throwaway vault with a real owner, driven through the typed client over HTTP.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT, resolvePlaces } from '../../dist/base/places.js';
import { createClient } from '../../dist/client/index.js';
import { startOwner } from '../../dist/server/owner.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { write } from './speed-vault.js';

export const MODEL_DIR = process.env.KEEPSAKE_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');

/**
 * Fills a vault, runs `use(call, sceneById)` and removes it. `settings` are given to `config_set`, and `files` are
 * texts that are saved as Scenes before the start.
 */
export async function withVault({ messages = [], scenes = [], files = [], settings = {} }, use) {
  const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    HF_ENDPOINT: process.env.HF_ENDPOINT,
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODEL_DIR: MODEL_DIR,
    KEEPSAKE_MODELS: settings.embedder === 'off' ? 'off' : '',
  };
  const places = resolvePlaces(env);
  await createVault(places.vault, { language: 'en', timeZone: 'UTC' });
  for (const [number, text] of files.entries())
    write(places.vault, `scenes/${number >> 10}/${number}.md`, text);
  const owner = await startOwner({ places, env, mode: 'serve', port: 0 });
  try {
    const { token } = await owner.services.tokens.create({ role: 'owner', name: 'bench', created: '' });
    const { call } = createClient({ url: owner.url, token });
    for (const [key, value] of Object.entries(settings)) await call('config_set', { key, value });
    const messageIds = new Map();
    if (messages.length > 0) {
      const path = join(root, 'chat.jsonl');
      writeFileSync(path, messages.map((message) => JSON.stringify(message)).join('\n'));
      await call('import_path', { path, write: true });
      for (const { id, source_id } of (await call('source_message_search', { limit: 1000 })).hits)
        messageIds.set(source_id, id);
    }
    const sceneById = new Map();
    for (const scene of scenes) {
      const evidence = scene.cites?.flatMap((id) => messageIds.get(id) ?? []);
      sceneById.set(
        (await call('write_scene', { content: scene.content, date: scene.date, evidence })).id,
        scene,
      );
    }
    // Tagging would otherwise set in at some point during the questions.
    await call('events_run', {});
    const { models, missing, pending_vectors } = await call('vault_status', { wait: true });
    for (const job of ['embedder', 'reranker'])
      if ((settings[job] !== 'off' && !models[job]) || pending_vectors > 0)
        throw new Error(missing.join(' '));
    return await use(call, sceneById);
  } finally {
    await owner.stop();
    rmSync(root, { recursive: true, force: true });
  }
}
