import { execFileSync } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { apply } from '../../plugins/dsh/lib/index.js';
import { readConfig } from '../../plugins/dsh/src/config.js';
import { startKeepsake } from '../support/keepsake.js';
import { machineEnv, scratch } from '../support/scratch.js';

// The real DSH runs in test/hosts. These are the cases that the version there cannot show.

it("reads maestro's settings, and takes defaults for bad ones", () => {
  const off = {
    snapshotOrder: 500,
    archives: { user: false, assistant: false },
    backlogThreshold: Number.POSITIVE_INFINITY,
  };
  for (const config of [
    undefined,
    'x',
    {
      memoryDir: null,
      snapshotOrder: 'soon',
      autoMemory: { userMessage: true },
      writeGuard: { threshold: 3 },
    },
  ])
    expect(readConfig(config)).toMatchObject({ ...off, memoryDir: undefined });
  const thresholds = [undefined, 0, -4, '3'].map(
    (threshold) => readConfig({ writeGuard: { enabled: true, threshold } }).backlogThreshold,
  );
  expect(thresholds).toEqual([2, 1, 1, 3]);
  expect(
    readConfig({ snapshotOrder: 0, autoMemory: { enabled: true, assistantMessage: false } }),
  ).toMatchObject({
    snapshotOrder: 0,
    archives: { user: true, assistant: false },
  });
});

/** The plugin in a stand-in for the later versions of DSH, where `rpc.handle` fails. */
async function laterDsh(services = {}, config = {}) {
  const keepsake = await startKeepsake();
  const [routes, orders, listeners] = [new Map(), new Map(), new Map()];
  const ignore = () => ignore;
  const ctx = {
    on: (event, listener) => listeners.set(event, listener),
    get: (name) => services[name],
    tools: { register: ignore },
    systemPrompt: { variable: ignore, context: ({ name, order }) => orders.set(name, order) },
    effect: (start) => onTestFinished(start()),
    inject: (_names, use) => use(ctx),
    connection: {
      rpc: {
        handle() {
          throw new Error('cannot get property "webServer" without inject');
        },
      },
      fetch: { register: ({ path, fetch }) => routes.set(path, fetch) && ignore },
    },
  };
  apply(ctx, { memoryDir: keepsake.places.vault, home: keepsake.places.home, ...config });
  async function ask(endpoint: string) {
    const request = new Request('http://127.0.0.1/', {
      method: 'POST',
      body: '{"rpcId": "7", "payload": {}}',
    });
    return (await routes.get(`/api/keepsake/${endpoint}`)(request)).json();
  }
  /** What the plugin adds to a message that the person typed. */
  async function added(header: object, text: string) {
    const messages = [{ id: 'm', role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }];
    const step = { agent: { session: { header } }, messages };
    return (await listeners.get('agent/pre-step')(step, async () => ({ kind: 'enter', messages })))
      .messages[1];
  }
  return { ...keepsake, routes, orders, ask, added };
}

it('serves the tab below /api where rpc.handle fails', async () => {
  const { call, orders, routes, ask } = await laterDsh();
  await call('memory_suggest', { target: 'key', content: 'Squash commits.', reason: '' });
  expect([...orders]).toEqual([['memory:snapshot', 500]]);
  expect(await ask('suggestion_list')).toMatchObject({
    rpcId: '7',
    result: { ok: true, value: { result: { suggestions: [{ content: 'Squash commits.' }] } } },
  });
  expect(routes.has('/api/keepsake/token_create')).toBe(false);
});

// The rule is in DSH's packages/session/session-format-v3-to-v4/src/message-sources.ts.
it("gives a card the source that the session's format accepts", async () => {
  const { call, added } = await laterDsh();
  await call('write_scene', { content: 'The lighthouse keeper hid the brass telescope under the stair.' });
  const sources = [];
  for (const version of [undefined, 0, 3, 4, 5])
    sources.push(
      (await added({ id: `v${version}`, version }, 'Where did the keeper hide the brass telescope?')).source,
    );
  const [old, owned] = [{ kind: 'plugin', plugin: 'keepsake' }, { kind: 'plugin:keepsake' }];
  expect(sources).toEqual([old, old, old, owned, owned]);
});

it('adds the facts that bear on a message', async () => {
  const { call, added } = await laterDsh();
  await call('fact_write', { text: 'I am allergic to peanuts.' });
  expect((await added({ id: 's' }, 'Suggest a satay sauce recipe')).content[0].text).toContain('peanuts');
});

it('lists the skills of the default preset under a lease, and returns the lease', async () => {
  let leases = 0;
  const { ask } = await laterDsh({
    skills: { list: async ({ scope }) => [{ name: `${scope}, ${leases} lease` }] },
    agentPresets: {
      acquireScope: async () => ++leases && { key: 'standard', [Symbol.asyncDispose]: async () => leases-- },
    },
  });
  expect((await ask('skills')).result.value).toEqual({ result: [{ name: 'standard, 1 lease' }] });
  expect(leases).toBe(0);
});

it('ships the built plugins in the package', () => {
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts', '--offline'], {
    env: machineEnv(scratch()),
    stdio: 'pipe',
  });
  const shipped = JSON.parse(String(listing))[0].files.map(({ path }) => path);
  const wanted = [
    ...['package.json', 'cordis.patch.yml', 'lib/index.js', 'lib/client.js'].map((path) => `dsh/${path}`),
    ...[
      '.claude-plugin/marketplace.json',
      'claude-code/.claude-plugin/plugin.json',
      '.agents/plugins/marketplace.json',
      'codex/.codex-plugin/plugin.json',
    ],
    ...['claude-code', 'codex'].flatMap((host) =>
      ['.mcp.json', 'lib/launch.mjs', 'hooks/hooks.json'].map((path) => `${host}/${path}`),
    ),
  ];
  expect(shipped).toEqual(expect.arrayContaining(wanted.map((path) => `plugins/${path}`)));
});
