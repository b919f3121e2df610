import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';
import OpenAI from 'openai';
import { expect, it, onTestFinished } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { machine } from '../support/command.js';
import { startGateway, user } from '../support/gateway.js';
import { wireFormOf } from '../support/upstream.js';

it('sends no chat on a connection that the upstream may have let go', async () => {
  const { upstream, send, openai } = await startGateway();
  const used = new Set();
  await openai.models.list();
  const answer = (request, response) => {
    if (used.has(response.socket)) return void response.socket.destroy();
    used.add(response.socket);
    return wireFormOf(request.url, { text: 'Here' }).whole;
  };
  upstream.script.push(answer, answer, answer, answer);
  for (const text of ['One', 'Two', 'Three', 'Four']) expect(await send([user(text)])).toBe('Here');
});

it('counts tokens at an Anthropic upstream, and neither recalls nor archives', async () => {
  const { upstream, anthropic, archived, call } = await startGateway();
  await call('write_scene', { content: 'The spare key is with the baker.', cues: ['spare key'] });
  upstream.script.push(() => ({ input_tokens: 12 }));
  const messages = [user('Who has my spare key?')];
  expect(await anthropic.messages.countTokens({ model: 'claude/c', messages })).toEqual({ input_tokens: 12 });
  expect(upstream.last()).toMatchObject({
    url: '/v1/messages/count_tokens',
    headers: { 'x-api-key': 'claude-key' },
    body: { model: 'c', messages },
  });
  expect(archived()).toEqual([]);
});

// Only Linux answers on every address of the loopback net, and 127.0.0.1 never goes to a proxy.
it.runIf(process.platform === 'linux')(
  'reaches an upstream through the proxy, unless NO_PROXY names it',
  async () => {
    async function listening(server, host) {
      await once(server.listen(0, host), 'listening');
      onTestFinished(() => void server.close().closeAllConnections());
      return `${host}:${(server.address() as AddressInfo).port}`;
    }
    const answer = JSON.stringify(wireFormOf('/chat/completions', { text: 'Here' }).whole);
    const upstreamAt = (host) =>
      listening(
        createServer((_request, response) => response.end(answer)),
        host,
      );
    const [far, exempt, near] = await Promise.all(['127.0.0.2', '127.0.0.3', '127.0.0.1'].map(upstreamAt));
    const asked: string[] = [];
    const proxyFor = (scheme) =>
      createServer((request, response) => {
        asked.push(`${scheme} ${new URL(request.url!).host}`);
        response.end(answer);
      }).on('connect', ({ url }, socket) => {
        asked.push(`${scheme} ${url}`);
        if (scheme === 'https') return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        pipeline(socket, connect(Number(far.split(':')[1]), '127.0.0.2'), socket, () => undefined);
      });
    const { ok, serve } = machine({
      HTTP_PROXY: `http://${await listening(proxyFor('http'), '127.0.0.1')}`,
      HTTPS_PROXY: `http://${await listening(proxyFor('https'), '127.0.0.1')}`,
      NO_PROXY: 'example.test, 127.0.0.3',
    });
    await ok('init');
    const { url } = await serve();
    const token = (await ok('token', '--role', 'owner')).trim();
    const urls = {
      far: `http://${far}`,
      secure: `https://${far}`,
      exempt: `http://${exempt}`,
      near: `http://${near}`,
    };
    const value = Object.fromEntries(Object.entries(urls).map(([name, url]) => [name, { url }]));
    await createClient({ url, token }).call('config_set', { key: 'upstreams', value });
    const openai = new OpenAI({ baseURL: `${url}/v1`, apiKey: token, maxRetries: 0 });
    const chat = (name) => openai.chat.completions.create({ model: `${name}/m`, messages: [user('Hello')] });
    for (const name of ['far', 'exempt', 'near']) expect((await chat(name)).choices).toHaveLength(1);
    await expect(chat('secure')).rejects.toMatchObject({ status: 502 });
    expect(asked).toEqual([`http ${far}`, `https ${far}`]);
  },
);
