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

it('serves the tab below /api where rpc.handle fails, as in later versions of DSH', async () => {
  const { places, call } = await startKeepsake();
  await call('memory_suggest', { target: 'key', content: 'Squash commits.', reason: '' });
  const [routes, orders] = [new Map(), new Map()];
  const ignore = () => ignore;
  const ctx = {
    on: ignore,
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
  apply(ctx, { memoryDir: places.vault, home: places.home });
  expect([...orders]).toEqual([['memory:snapshot', 500]]);
  const request = new Request('http://127.0.0.1/', { method: 'POST', body: '{"rpcId": "7", "payload": {}}' });
  expect(await (await routes.get('/api/keepsake/suggestion_list')(request)).json()).toMatchObject({
    rpcId: '7',
    result: { ok: true, value: { result: { suggestions: [{ content: 'Squash commits.' }] } } },
  });
  expect(routes.has('/api/keepsake/token_create')).toBe(false);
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
