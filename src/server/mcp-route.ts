import type { FastifyInstance } from 'fastify';
import type { Caller } from '../access/caller.js';
import { dispatch } from '../features/dispatch.js';
import { listedTools } from '../features/registry.js';
import type { Services } from '../operations/operation.js';
import { MAIN_SPACE } from '../vault/record.js';
import { callerOf } from './access.js';
import { failureOf } from './failures.js';

/** MCP over Streamable HTTP. It keeps no sessions, so a client outlives a restart of the daemon. */
export function mcpRoute(app: FastifyInstance, services: Services): void {
  const config = { access: 'agent', dispatches: true } as const;
  app.post('/mcp', { config }, async (request, reply) => {
    const [{ createMcpServer }, { StreamableHTTPServerTransport }] = await Promise.all([
      import('./mcp-server.js'),
      import('@modelcontextprotocol/sdk/server/streamableHttp.js'),
    ]);
    // A model is at the other end, whoever's token it was given.
    const caller: Caller = {
      ...callerOf(request),
      role: 'agent',
      space: callerOf(request).space ?? MAIN_SPACE,
    };
    const server = createMcpServer({
      announces: false,
      tools: async () => listedTools(services.vault.settings),
      call: (name, input) =>
        dispatch(services, caller, name, input).catch((error) => Promise.reject(failureOf(error, services))),
    });
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    reply.hijack().raw.on('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request.raw, reply.raw, request.body);
  });
  app.route({
    method: ['GET', 'DELETE'],
    url: '/mcp',
    config,
    handler: (_request, reply) =>
      reply
        .code(405)
        .header('allow', 'POST')
        .send({
          jsonrpc: '2.0',
          id: null,
          error: { code: -32000, message: 'This server keeps no sessions. Use POST.' },
        }),
  });
}
