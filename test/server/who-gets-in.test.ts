import { expect, it } from 'vitest';
import { OPERATIONS } from '../../src/features/registry.js';
import { createApp } from '../../src/server/app.js';
import { startKeepsake } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

// A new route or operation fails here until it is the owner's alone, or is listed below on purpose.

const OPEN_ROUTES = [
  /^\/(healthz|api\/openapi\.json|api\/session|assets\/:name)?$/,
  /^\/(register|authorize|token|oauth\/consent|\.well-known\/oauth-.*)$/,
  /^\/(welcome|about|memories|conversations|arcs|diary|review|todos|resume|lab|settings|health|garden)(\/\*)?$/,
];
const AGENT_ROUTES = /^\/(mcp|api\/(ops\/:name|tools|changes|hook\/recall)|v1\/.*)$/;
const AGENT_OPERATIONS =
  `memory_search read_memory memory_list write_scene edit_memory bind_evidence unbind_evidence annotate
  edit_scene set_scene_status set_memory_state write_diary read_diary revise_diary comment_diary
  delete_diary restore_diary darkroom_list find_arc read_arc_materials arc_create arc_update
  arc_find_materials arc_propose volume_read volume_preview volume_save volume_revisions
  narrative_volume upload_file upload_read mood_read dream_read relation_propose relation_list
  read_favorites set_favorite memory_add memory memory_suggest memory_todo memory_context
  memory_health host_hook source_message_search source_message_read hook_recall delivery_record
  delivery_list pipeline_next pipeline_submit list_event_mailbox read_event_mailbox
  save_event_mailbox_draft promote_event_to_scene turn_record window_shadow_write window_shadow_read
  resume memo_create memo_list memo_update vault_status
  memory_forget fact_list fact_write profile_read fact_job_next fact_job_submit`.split(/\s+/);

async function statusOf(url: string, method: string, token?: string) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(url, {
    method,
    headers,
    body: method === 'POST' ? '{}' : undefined,
    redirect: 'manual',
  });
  await response.body?.cancel();
  return response.status;
}

it('opens no route without a token, and no owner route to an agent', async () => {
  const keepsake = await startKeepsake();
  const agent = await keepsake.agent();
  const routes = [{ method: 'POST', url: '/api/stop' }];
  const app = createApp(
    { services: keepsake.services, ready: Promise.resolve(), close: async () => {} },
    '127.0.0.1',
    ({ method, url }) => {
      for (const verb of [method].flat())
        if (verb !== 'OPTIONS' && verb !== 'HEAD') routes.push({ method: verb, url });
    },
  );
  await app.ready();
  await app.close();
  expect(routes.length).toBeGreaterThan(40);
  for (const { method, url } of routes) {
    const address = keepsake.url + url.replace(/:name|\*/, 'vault_status');
    const [nobody, asAgent] = [await statusOf(address, method), await statusOf(address, method, agent.token)];
    const open = OPEN_ROUTES.some((pattern) => pattern.test(url));
    if (!open) expect(nobody, `${method} ${url} with no token`).toBe(401);
    if (!open && !AGENT_ROUTES.test(url)) expect(asAgent, `${method} ${url} as an agent`).toBe(403);
    if (!open && url !== '/api/stop')
      expect([401, 403], `${method} ${url} as the owner`).not.toContain(
        await statusOf(address, method, keepsake.token),
      );
  }
});

it('lets each token call just the operations of its role, with every switch on', async () => {
  const keepsake = await startKeepsake();
  for (const feature of Object.keys(keepsake.services.vault.settings.features))
    await keepsake.set(`features.${feature}`, true).catch(() => undefined);
  const agent = await keepsake.agent();
  const reader = await keepsake.call('token_create', { role: 'owner', read_only: true });
  const allowed = async (token?: string) => {
    const names = [];
    for (const { name } of OPERATIONS)
      if (![401, 403].includes(await statusOf(`${keepsake.url}/api/ops/${name}`, 'POST', token)))
        names.push(name);
    return names.sort();
  };
  expect(await allowed()).toEqual([]);
  expect(await allowed(agent.token)).toEqual(AGENT_OPERATIONS.toSorted());
  expect(await allowed(reader.token)).toEqual(
    OPERATIONS.filter(({ effect, name }) => effect === 'reads' && name !== 'sync_key')
      .map(({ name }) => name)
      .sort(),
  );
  expect(await allowed(keepsake.token)).toHaveLength(OPERATIONS.length);
  expect(
    OPERATIONS.filter(
      ({ name, effect }) => /sign_in|token_create|password|export/.test(name) && effect === 'reads',
    ),
  ).toEqual([]);
});

it('lets a read-only token read and recall, and write by no route', async () => {
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': 'The spare key is with the baker.' } });
  const { token } = await keepsake.call('token_create', { role: 'owner', read_only: true, name: 'tablet' });
  const post = (path: string, body: object) =>
    fetch(keepsake.url + path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: {
        authorization: `Bearer ${token}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
    });
  expect(
    (await (await post('/api/hook/recall', { query: 'Who has my spare key?' })).json()).cards,
  ).toHaveLength(1);
  for (const path of ['/v1/host/turns', '/v1/chat/completions', '/api/stop'])
    expect((await post(path, {})).status, path).toBe(403);
  const viaMcp = await post('/mcp', {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'write_scene', arguments: { content: 'x' } },
  });
  expect(await viaMcp.text()).toContain('read-only');
  expect((await keepsake.call('token_list', {})).tokens.at(-1)).toMatchObject({
    name: 'tablet',
    read_only: true,
  });
});

it('keeps memory text and tokens out of the log', async () => {
  const keepsake = await startKeepsake({ files: { 'scenes/bad.md': '---\ntitle: zebra: crossing\n---' } });
  const echo = await scriptedServer((_request, response) => response.writeHead(400).end('zebra'));
  await keepsake.set('embedder', { url: echo.url, model: 'm', key: keepsake.token });
  await keepsake.call('write_scene', { content: 'A zebra came to tea.' });
  await keepsake.call('read_memory', { identifier: 'zebra' }).catch(() => undefined);
  await keepsake.recalledIds('do you remember the zebra?');
  await keepsake.settle();
  const log = everyFile(keepsake.places.state)['owner.log'];
  expect(log).toContain('embedder');
  expect(log).not.toMatch(new RegExp(`zebra|${keepsake.token}`));
});
