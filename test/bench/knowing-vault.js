// A throwaway vault with a history, behind the gateway, in front of an upstream that only records what it is sent.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { loadDaemon } from './load-daemon.js';
import { MODEL_DIR, rememberingModel } from './recall-models.js';

const BUDGET_CHARS = 3000;

async function recordingUpstream() {
  const upstream = { last: undefined };
  const server = createServer(async (request, response) => {
    upstream.last = await json(request);
    const choices = [{ index: 0, message: { role: 'assistant', content: 'OK' }, finish_reason: 'stop' }];
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ id: 'x', choices }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(upstream, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close(),
  });
}

/**
 * Imports the messages, lets them settle, and runs `use({call, chat, told})`. `told(query, history)` is all that the upstream
 * got besides what was sent. `build` is the folder of the Keepsake to measure. With `cached`, the models answer from a
 * file and have no deadline, which makes a second run quick. With `ungated`, a search for the query answers instead.
 */
export async function withHistory(
  { messages, now, zone = 'UTC', language = 'en' },
  { models, build, cached, ungated, learn = true },
  use,
) {
  const load = (path) => import(pathToFileURL(resolve(build, 'dist', path)));
  const [{ resolvePlaces }, { createClient }, { createVault }] = await Promise.all(
    ['base/places.js', 'client/index.js', 'vault/create-vault.js'].map(load),
  );
  const startDaemon = await loadDaemon(build);
  const [root, upstream] = [mkdtempSync(join(tmpdir(), 'keepsake-bench-')), await recordingUpstream()];
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    HF_ENDPOINT: process.env.HF_ENDPOINT,
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODEL_DIR: MODEL_DIR,
    KEEPSAKE_MODELS: models === 'none' || cached ? 'off' : '',
    KEEPSAKE_UPSTREAM_URL: upstream.url,
  };
  const places = resolvePlaces(env);
  await createVault(places.vault, { language, timeZone: zone });
  const clock = { now: () => Date.parse(now) };
  const owner = await startDaemon({ places, env, clock, mode: 'serve', port: 0 });
  try {
    const { token } = await owner.services.tokens.create({ role: 'owner', name: 'bench', created: '' });
    const { call } = createClient({ url: owner.url, token });
    if (models === 'small') await call('config_set', { key: 'model_preset', value: 'small' });
    if (cached && models !== 'none') {
      await call('config_set', { key: 'recall.deadline_ms', value: 30_000 });
      for (const job of models === 'small' ? ['embedder'] : ['embedder', 'reranker'])
        owner.services.models[job].load(() => rememberingModel(job, 'default'));
    }
    const path = join(root, 'chat.jsonl');
    writeFileSync(path, messages.map((message) => JSON.stringify(message)).join('\n'));
    if (!learn) await call('config_set', { key: 'facts.learn', value: false });
    await call('vault_status', { wait: true });
    const started = performance.now();
    await call('import_path', { path, write: true, events: true });
    await call('vault_status', { wait: true });
    const importMs = performance.now() - started;
    await call('events_run', { include_recent: true });
    const status = await call('vault_status', { wait: true });
    if (models !== 'none' && !status.models.embedder) throw new Error(status.missing.join(' '));
    const agent = await call('token_create', { role: 'agent' });
    let windows = 0;
    async function send(window, messages) {
      const response = await fetch(`${owner.url}/v1/chat/completions`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${agent.token}`,
          'content-type': 'application/json',
          'x-keepsake-window-id': `probe ${window}`,
        },
        body: JSON.stringify({ model: 'm', messages }),
      });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()).choices[0].message;
    }
    async function chat(lines) {
      const [window, turns] = [windows++, []];
      for (const content of lines) {
        turns.push({ role: 'user', content });
        turns.push(await send(window, turns));
        await call('vault_status', { wait: true });
      }
    }
    async function told(query, history = []) {
      const [first, ...rest] = [...history, { role: 'user', content: query }];
      await send(windows++, [{ ...first, content: `/private ${first.content}` }, ...rest]);
      const blocks = (role) =>
        upstream.last.messages
          .filter((message) => message.role === role)
          .flatMap(({ content }) => content.match(/<keepsake_context>[\s\S]*?<\/keepsake_context>/g) ?? [])
          .join('\n');
      return { text: `${blocks('system')}\n${blocks('user')}`.trim(), inTurn: blocks('user') };
    }
    async function found(query) {
      const { hits } = await call('source_message_search', { query, limit: 50 });
      const text = hits
        .map((hit) => hit.text)
        .join('\n')
        .slice(0, BUDGET_CHARS);
      return { text, inTurn: text };
    }
    return await use({ call, chat, importMs, told: ungated ? found : told });
  } finally {
    await owner.stop();
    upstream.close();
    rmSync(root, { recursive: true, force: true });
  }
}
