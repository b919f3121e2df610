import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/base/clock.js';
import { Attempts } from '../../src/server/web/attempts.js';
import { machine } from '../support/command.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';

const PASSWORD = 'low tide at the 7:40';

const post = (url, body = {}, headers = {}) =>
  fetch(url, { method: 'POST', body: JSON.stringify(body), headers });

async function signIn(url, credentials, headers = {}) {
  const response = await post(`${url}/api/session`, credentials, headers);
  const setCookie = response.headers.get('set-cookie') ?? '';
  const session = { cookie: setCookie.split(';')[0], 'x-keepsake-csrf': (await response.json()).csrf };
  const use = async (given = session) => (await post(`${url}/api/ops/token_list`, {}, given)).status;
  return { status: response.status, setCookie, session, use };
}

const codeOf = async (keepsake) => ({ code: (await keepsake.call('sign_in_link', {})).path.split('=')[1] });

it('signs in by a link once, and only within an hour', async () => {
  const clock = testClock('2026-03-01T10:00:00Z');
  const keepsake = await startKeepsake({ clock });
  const [first, late] = [await codeOf(keepsake), await codeOf(keepsake)];
  const browser = await signIn(keepsake.url, first);
  expect(browser.setCookie).toMatch(/HttpOnly; SameSite=Strict$/);
  expect(await browser.use()).toBe(200);
  expect((await signIn(keepsake.url, first)).status).toBe(401);
  clock.advance(HOUR_MS);
  expect((await signIn(keepsake.url, late)).status).toBe(401);
  expect((await signIn(keepsake.url, { code: '' })).status).toBe(401);
  expect((await signIn(keepsake.url, {})).status).toBe(401);
  clock.advance(30 * DAY_MS);
  expect(await browser.use()).toBe(401);
});

it('needs the cookie and its own CSRF token together, from its own origin', async () => {
  const keepsake = await startKeepsake();
  const [{ session, use }, other] = [
    await signIn(keepsake.url, await codeOf(keepsake)),
    await signIn(keepsake.url, await codeOf(keepsake)),
  ];
  expect(await use({ cookie: session.cookie })).toBe(403);
  expect(await use({ ...other.session, cookie: session.cookie })).toBe(403);
  expect(await use({ ...session, cookie: '' })).toBe(401);
  expect(await use({ ...session, origin: 'http://127.0.0.1:1' })).toBe(403);
  expect((await fetch(`${keepsake.url}/api/export`, { headers: { cookie: session.cookie } })).status).toBe(
    403,
  );
  await post(`${keepsake.url}/api/session/end`, {}, session);
  expect([await use(), await other.use()]).toEqual([401, 200]);
});

it('gives an agent no link and no say in the password', async () => {
  const agent = await (await startKeepsake()).agent();
  await expect(agent.call('sign_in_link', {})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(agent.call('password_set', { password: PASSWORD })).rejects.toMatchObject({
    code: 'forbidden',
  });
});

it('stores only hashes, keeps sessions over a restart, and ends the others when the password changes', async () => {
  const first = await startKeepsake();
  await expect(first.call('password_set', { password: 'short' })).rejects.toThrow('at least 8');
  await expect(first.call('password_set', {})).rejects.toThrow('either');
  await first.call('password_set', { password: PASSWORD, operation_id: 'once' });
  const [{ session: own }, { session: other }] = [
    await signIn(first.url, { password: PASSWORD }),
    await signIn(first.url, { password: 'low tide at the ７：４０' }),
  ];
  await first.stop();
  const stored = Object.values(everyFile(first.root)).join('\n');
  for (const secret of [PASSWORD, own.cookie.split('=')[1], own['x-keepsake-csrf']])
    expect(stored).not.toContain(secret);
  expect(everyFile(first.places.state)['receipts.jsonl'] ?? '').toBe('');

  const { url } = await startKeepsake({ root: first.root });
  const use = async (session) => (await post(`${url}/api/ops/token_list`, {}, session)).status;
  expect([await use(own), await use(other)]).toEqual([200, 200]);
  await post(`${url}/api/ops/password_set`, { password: 'another password' }, own);
  expect([await use(own), await use(other)]).toEqual([200, 401]);
  expect((await signIn(url, { password: PASSWORD })).status).toBe(401);
});

it('allows five wrong passwords in a quarter of an hour, also when they come at once', async () => {
  const clock = testClock('2026-03-01T10:00:00Z');
  const keepsake = await startKeepsake({ clock });
  await keepsake.call('password_set', { password: PASSWORD });
  const tries = await Promise.all(
    Array.from({ length: 7 }, (_, i) => signIn(keepsake.url, { password: `mistyped ${i}` })),
  );
  expect(tries.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);
  expect((await signIn(keepsake.url, { password: PASSWORD })).status).toBe(429);
  expect((await signIn(keepsake.url, await codeOf(keepsake))).status).toBe(200);
  clock.advance(15 * MINUTE_MS);
  expect((await signIn(keepsake.url, { password: PASSWORD })).status).toBe(200);
});

it('limits the tries of all addresses together', () => {
  const attempts = new Attempts(testClock('2026-03-01T10:00:00Z'));
  expect(Array.from({ length: 31 }, (_, i) => attempts.take(`address ${i}`))).toEqual([
    ...Array(30).fill(0),
    900,
  ]);
});

it("answers to a proxy's name only while a password is set, and then marks the cookie Secure", async () => {
  const keepsake = await startKeepsake();
  await keepsake.set('host_names', ['Memory.example']);
  async function throughProxy() {
    const headers = { host: 'memory.example', origin: 'https://memory.example' };
    const [response] = await once(
      request(`${keepsake.url}/api/session`, { method: 'POST', headers }).end(
        JSON.stringify(await codeOf(keepsake)),
      ),
      'response',
    );
    return response.resume();
  }
  expect((await throughProxy()).statusCode).toBe(403);
  await keepsake.call('password_set', { password: PASSWORD });
  expect((await throughProxy()).headers['set-cookie'][0]).toContain('; Secure');
});

it('serves the page under a strict policy, and nothing else of the disk', async () => {
  const files = {
    'attachments/ab/page.html': '<script>1</script>',
    'attachments/ab/a.png': 'png',
    'attachments/note.md': 'A note',
  };
  const keepsake = await startKeepsake({ files });
  const page = await fetch(`${keepsake.url}/memories/anything`);
  const policy = page.headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
  const script = /src="(\/assets\/[^"]+\.js)"/.exec(await page.text())[1];
  expect((await fetch(keepsake.url + script)).headers.get('content-encoding')).toBe('gzip');

  const { cookie } = (await signIn(keepsake.url, await codeOf(keepsake))).session;
  const get = (path, headers = { cookie }) => fetch(keepsake.url + path, { headers });
  expect((await get('/attachments/ab/a.png')).headers.get('content-type')).toBe('image/png');
  expect((await get('/attachments/ab/a.png', {})).status).toBe(401);
  expect((await get('/attachments/ab/page.html')).headers.get('content-disposition')).toBe('attachment');
  for (const path of [
    '/attachments/note.md',
    '/attachments/..%2Fkeepsake.yaml',
    '/attachments/ab',
    '/assets/..%2Findex.html',
  ])
    expect((await get(path)).status, path).toBe(404);
});

it('prints links that work from serve and open, and serves beyond loopback only with a password', async () => {
  const computer = machine({ CI: 'true' });
  const refused = await computer.run(['serve', '--port', '0', '--host', '0.0.0.0']);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('keepsake password') });

  const [address, code] = (await computer.ok('open')).trim().split('/#sign-in=');
  expect((await signIn(address, { code })).status).toBe(200);
  expect((await computer.run(['password'], { stdin: `${PASSWORD}\r\n` })).status).toBe(0);

  const { url, said } = await computer.serve('--host', '0.0.0.0');
  expect((await signIn(url, { code: /#sign-in=(\w+)/.exec(said)[1] })).status).toBe(200);
  expect((await signIn(url, { password: PASSWORD })).status).toBe(200);
  expect((await computer.run(['password', '--remove'])).stderr).toContain('needs its password');
});
