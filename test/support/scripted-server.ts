import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received {
  url: string;
  headers: IncomingMessage['headers'];
  raw: string;
  body: ReturnType<typeof JSON.parse>;
}

/** An HTTP server on loopback. What `answer` returns is sent as JSON; it can use the response itself instead. */
export async function scriptedServer(answer: (request: Received, response: ServerResponse) => unknown) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const received = {
      url: request.url!,
      headers: request.headers,
      raw,
      body: raw ? JSON.parse(raw) : undefined,
    };
    requests.push(received);
    const result = await answer(received, response);
    if (result !== undefined && result !== response)
      response.setHeader('content-type', 'application/json').end(JSON.stringify(result));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
