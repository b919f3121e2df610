import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../operations/operation.js';
import { callerOf } from './access.js';

const GATHER_MS = 100;
const KEEP_ALIVE_MS = 25_000;

/**
 * `GET /api/changes`: server-sent events that name what to fetch again, and carry no content. `settings` goes
 * to everyone; `vault`, for any changed file, to the owner, who also hears of this machine's own settings.
 */
export function changeStream(app: FastifyInstance, { vault, local }: Services): void {
  const open = new Set<ServerResponse>();
  app.addHook('preClose', async () => {
    for (const response of open) response.end();
  });
  app.get('/api/changes', { config: { access: 'agent', embedded: true } }, (request, reply) => {
    const response = reply.hijack().raw;
    const write = (text: string): void => void (response.writableEnded || response.write(text));
    const due = new Set<string>();
    const announce = (event: string) => (): void => {
      if (due.has(event)) return;
      due.add(event);
      setTimeout(() => due.delete(event) && write(`event: ${event}\ndata: {}\n\n`), GATHER_MS).unref();
    };
    const subscriptions = [vault.shared.changed.on(announce('settings'))];
    if (callerOf(request).role === 'owner')
      subscriptions.push(
        vault.reader.fileChanged.on(announce('vault')),
        local.changed.on(announce('settings')),
      );
    const keepAlive = setInterval(write, KEEP_ALIVE_MS, ':\n\n').unref();
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
      connection: 'close',
    });
    write(':\n\n');
    open.add(response);
    response.on('close', () => {
      open.delete(response);
      clearInterval(keepAlive);
      for (const unsubscribe of subscriptions) unsubscribe();
    });
  });
}
