import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { hostMachine } from './host-machine.js';

it('passes the MCP conformance scenarios that need no fixtures', async () => {
  const keepsake = await hostMachine();
  const { url } = await keepsake.serve();
  const authorization = `Bearer ${(await keepsake.ok('token', '--role', 'agent')).trim()}`;
  // The suite cannot send a token. This adds one, and passes all else, Host and Origin too, as it came.
  const relay = createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, authorization } };
    incoming.pipe(
      request(`${url}/mcp`, options, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close().closeAllConnections());
  const target = `http://127.0.0.1:${(relay.address() as AddressInfo).port}/mcp`;
  for (const scenario of ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])
    expect(await keepsake.host('conformance', 'server', '--url', target, '--scenario', scenario)).toMatch(
      /Passed: ([1-9]\d*)\/\1, 0 failed/,
    );
});
