import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { asKeepsakeError } from '../base/errors.js';
import { PACKAGE_ROOT, VERSION } from '../base/places.js';

/** Over HTTP this is the daemon itself; on stdio, a client of the daemon. */
export interface McpBackend {
  tools(): Promise<Tool[]>;
  call(name: string, input: Record<string, unknown>): Promise<Record<string, unknown>>;
  /** Whether the transport can tell its client that the tools have changed. */
  announces: boolean;
}

const instructions = readFileSync(join(PACKAGE_ROOT, 'data', 'mcp-instructions.txt'), 'utf8').trim();

export function createMcpServer(backend: McpBackend): Server {
  const capabilities = { tools: { listChanged: backend.announces } };
  const server = new Server(
    { name: 'keepsake', title: 'Keepsake', version: VERSION },
    { capabilities, instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await backend.tools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }): Promise<CallToolResult> => {
    try {
      const result = await backend.call(params.name, params.arguments ?? {});
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    } catch (error) {
      const { code, message } = asKeepsakeError(error);
      return {
        content: [{ type: 'text', text: JSON.stringify({ error: { code, message } }) }],
        isError: true,
      };
    }
  });
  return server;
}
