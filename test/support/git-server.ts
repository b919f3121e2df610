import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { machineEnv, scratch } from './scratch.js';

/** Serves a bare repository over git's smart HTTP on loopback, to `mei` with `server.password`. */
export async function gitServer(repository: string) {
  const env = machineEnv(scratch());
  const state = { password: 'open-sesame', mode: 'up' as 'up' | 'down' | 'silent', requests: 0 };
  const server = createServer(async (request, response) => {
    state.requests++;
    if (state.mode === 'silent') return;
    if (state.mode === 'down') return void response.writeHead(503).end();
    if (request.headers.authorization !== `Basic ${btoa(`mei:${state.password}`)}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const { pathname, search } = new URL(request.url!, 'http://localhost');
    const backend = spawn('git', ['http-backend'], {
      env: {
        ...env,
        GIT_PROJECT_ROOT: dirname(repository),
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
        CONTENT_TYPE: request.headers['content-type'],
        REQUEST_METHOD: request.method,
        REMOTE_USER: 'mei',
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
      },
    });
    request.pipe(backend.stdin.on('error', () => undefined));
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const headers = Object.fromEntries(
      String(output.subarray(0, end))
        .split('\r\n')
        .map((line) => line.split(': ')),
    );
    response.writeHead(Number.parseInt(headers.Status ?? '200', 10), headers).end(output.subarray(end + 4));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(state, {
    url: `http://${host}/${basename(repository)}`,
    urlWithLogin: `http://mei:${state.password}@${host}/${basename(repository)}`,
    hangUp: () => server.closeAllConnections(),
  });
}
