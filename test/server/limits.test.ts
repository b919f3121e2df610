import { expect, it } from 'vitest';
import { localKey } from '../../src/base/daemon-address.js';
import { TokenRates } from '../../src/server/token-rates.js';
import { startKeepsake, testClock } from '../support/keepsake.js';

const post = (url: string, token: string, body = '{}') =>
  fetch(url, { method: 'POST', body, headers: { authorization: `Bearer ${token}` } });

it('stops judging tokens after a hundred unknown ones, and keeps serving those that have worked', async () => {
  const clock = testClock('2026-06-01T12:00:00Z');
  const keepsake = await startKeepsake({ clock });
  const fresh = await keepsake.agent();
  const url = `${keepsake.url}/api/ops/vault_status`;
  const status = async (token: string) => (await post(url, token)).status;
  for (let n = 0; n < 100; n++) expect(await status(`ks_${n}`)).toBe(401);
  clock.advance(15_000);
  const refused = await post(url, 'ks_more');
  expect([refused.status, refused.headers.get('retry-after'), (await refused.json()).error.code]).toEqual([
    429,
    '45',
    'rate_limited',
  ]);
  const viaGateway = await post(`${keepsake.url}/v1/chat/completions`, fresh.token);
  expect([viaGateway.status, viaGateway.headers.get('retry-after')]).toEqual([429, '45']);
  expect([await status(keepsake.token), await status(localKey(keepsake.places))]).toEqual([200, 200]);
  clock.advance(45_000);
  expect([await status(fresh.token), await status('ks_more')]).toEqual([200, 401]);
});

it('limits each token from elsewhere, none from this machine, and survives a clock set back', () => {
  const clock = testClock('2026-06-01T12:00:00Z');
  const rates = new TokenRates(clock, 'local');
  const ask = (token: string, remote: boolean) => rates.admit(token, true, { address: '192.0.2.1', remote });
  for (let n = 0; n < 100_000; n++) ask('a', false);
  for (let n = 0; n < 6000; n++) ask('a', true);
  expect(() => ask('a', true)).toThrow('6000 requests in a minute');
  expect(() => [ask('a', false), ask('b', true)]).not.toThrow();
  clock.set('2001-01-01T00:00:00Z');
  expect(() => ask('a', true)).not.toThrow();
});

it('does not keep the password locked for years after the clock is set back', async () => {
  const clock = testClock('2040-06-01T12:00:00Z');
  const keepsake = await startKeepsake({ clock });
  const signIn = async () => (await post(`${keepsake.url}/api/session`, '', '{"password": "wrong"}')).status;
  for (let n = 0; n < 5; n++) await signIn();
  expect(await signIn()).toBe(429);
  clock.set('2026-06-01T12:00:00Z');
  expect(await signIn()).toBe(401);
});

it('refuses a request that is too large or too deep, and names the limit', async () => {
  const { url, token } = await startKeepsake();
  const answer = async (route: string, body: string) => {
    const response = await post(url + route, token, body);
    return `${response.status} ${(await response.json()).error?.message}`;
  };
  const nested = (depth: number) => `{"x": ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
  expect(await answer('/api/ops/vault_status', nested(200))).toMatch(/^200/);
  for (const route of ['/api/ops/config_set', '/mcp', '/v1/chat/completions'])
    for (const depth of [201, 100_000])
      expect(await answer(route, nested(depth))).toMatch(/^413 .* 200 deep/);
  expect(await answer('/api/ops/write_scene', ' '.repeat((8 << 20) + 1))).toMatch(/^413 .* 8 MB/);
});

// Each of these would take a quadratic pattern or check many minutes, far past the test's own time limit.
it('edits one line of a million characters, and reads front matter of 90,000 keys', async () => {
  const keys = Array.from({ length: 90_000 }, (_, n) => `${n}: {}`).join('\n');
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': `---\nx: &x 1\n${keys}\n---\nText` } });
  const content = 'plum jam '.repeat(110_000).trim();
  const { id, rev } = await keepsake.call('write_scene', { content });
  await keepsake.call('edit_memory', { identifier: id, rev, content: `${content}!` });
  expect((await keepsake.call('read_memory', { identifier: id })).body).toHaveLength(content.length + 1);
  expect(await keepsake.settle()).toMatchObject({ records: 2, problems: [] });
});

const aliases = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`);

it.each([
  ['an alias bomb', `k0: &k0 [x]\n${aliases.join('\n')}`, /alias/],
  ['too many aliases', `a: &a x\nb: [${'*a, '.repeat(20_000)}]`, /100 aliases/],
  ['a repeated key', 'a: {b: 1, b: 2}', /must be unique/],
  ['deep brackets', `a: ${'['.repeat(100_000)}`, /64 deep/],
  ['deep lists', `a:\n  ${'- '.repeat(100_000)}x`, /64 deep/],
  ['deep mappings', Array.from({ length: 70 }, (_, n) => `${' '.repeat(n)}a:`).join('\n'), /64 deep/],
])('names %s in front matter, and reads the next file', async (_name, yaml, cause) => {
  const keepsake = await startKeepsake({
    files: { 'scenes/a.md': `---\n${yaml}\n---\nText`, 'scenes/b.md': 'Sound.' },
  });
  expect(await keepsake.settle()).toMatchObject({
    records: 1,
    problems: [{ path: 'scenes/a.md', message: expect.stringMatching(cause) }],
  });
});
