import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { filesIn, scratch } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const PUBLIC = 'https://memory.example';
const PASSWORD = 'a long walk home';

/** A request to a server of this test's, with any headers, `Host` included. */
function ask(to: { port: string } | { socketPath: string }, path: string, headers = {}, body?: object) {
  return new Promise<import('node:http').IncomingMessage>((resolve, reject) =>
    request({ ...to, host: '127.0.0.1', path, headers, method: body ? 'POST' : 'GET' }, resolve)
      .on('error', reject)
      .end(body && JSON.stringify(body)),
  );
}

it('answers to public_url once a password is set, and uses it for links, cookies and OAuth', async () => {
  const keepsake = await startKeepsake();
  const to = { port: new URL(keepsake.url).port };
  const outside = { host: 'memory.example', origin: PUBLIC };
  await keepsake.set('public_url', `${PUBLIC}/`);
  expect((await ask(to, '/healthz', outside)).statusCode).toBe(403);
  await keepsake.call('password_set', { password: PASSWORD });
  const statuses = [
    outside,
    { origin: PUBLIC },
    { ...outside, origin: 'http://memory.example' },
    { host: 'other.example' },
  ].map(async (headers) => (await ask(to, '/healthz', headers)).statusCode);
  expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403]);
  expect(
    (await ask(to, '/api/session', outside, { password: PASSWORD })).headers['set-cookie']![0],
  ).toContain('Secure');
  expect((await keepsake.call('sign_in_link', {})).public_link).toMatch(
    /^https:\/\/memory\.example\/#sign-in=/,
  );
  expect((await ask(to, '/mcp', outside, {})).headers['www-authenticate']).toContain(
    `${PUBLIC}/.well-known/oauth-protected-resource/mcp`,
  );
  expect(
    JSON.parse(await text(await ask(to, '/.well-known/oauth-authorization-server', outside))).token_endpoint,
  ).toBe(`${PUBLIC}/token`);
});

it('counts wrong passwords by a forwarded address only when the proxy is trusted', async () => {
  const keepsake = await startKeepsake();
  await keepsake.call('password_set', { password: PASSWORD });
  const signIn = async (from: string, password: string) =>
    (
      await ask(
        { port: new URL(keepsake.url).port },
        '/api/session',
        { 'x-forwarded-for': from },
        { password },
      )
    ).statusCode;
  for (const n of [1, 2, 3, 4, 5]) await signIn(`192.0.2.${n}`, 'a guess');
  expect(await signIn('192.0.2.9', PASSWORD)).toBe(429);
  await keepsake.set('trusted_proxies', '127.0.0.0/8');
  expect(await signIn('192.0.2.9', PASSWORD)).toBe(200);
});

it('streams a chat through nginx without its being buffered', async ({ skip }) => {
  if (spawnSync('nginx', ['-v']).error && !process.env.KEEPSAKE_TEST_NO_SKIP) skip('nginx is not installed');
  const chunk = (content: string, finish_reason = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }] })}\n\n`;
  let finish = () => {};
  const upstream = await scriptedServer((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk('first'));
    finish = () => response.end(`${chunk('last', 'stop')}data: [DONE]\n\n`);
  });
  const keepsake = await startKeepsake({ env: { KEEPSAKE_UPSTREAM_URL: `${upstream.url}/v1` } });
  await keepsake.call('password_set', { password: PASSWORD });
  await keepsake.set('public_url', PUBLIC);
  const folder = scratch();
  const to = { socketPath: join(folder, 'nginx.sock') };
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join(' ');
  const site = `server { listen unix:${to.socketPath}; location / { proxy_pass ${keepsake.url}; proxy_set_header Host $http_host; } }`;
  const config = filesIn(folder).write(
    'nginx.conf',
    `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary} ${site} }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-e', join(folder, 'error.log'), '-c', config]);
  const exited = once(nginx, 'close');
  onTestFinished(async () => void (nginx.kill() && (await exited)));
  await expect.poll(async () => (await ask(to, '/healthz', { host: 'memory.example' })).statusCode).toBe(200);

  const headers = { host: 'memory.example', authorization: `Bearer ${(await keepsake.agent()).token}` };
  const reply = await ask(to, '/v1/chat/completions', headers, {
    model: 'm',
    stream: true,
    messages: [{ role: 'user', content: 'Tell me of plums.' }],
  });
  let received = '';
  reply.on('data', (data) => {
    received += data;
  });
  // The upstream has not finished, so this arrives only if nothing on the way holds it back.
  await expect.poll(() => received).toContain('first');
  finish();
  await expect.poll(() => received).toContain('[DONE]');
});
