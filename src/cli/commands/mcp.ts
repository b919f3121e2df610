import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Command } from 'commander';
import type { LocalClient } from '../../client/connect.js';
import { clientOf } from '../context.js';

const ROOTS_TIMEOUT_MS = 2000;

async function firstRoot(server: Server): Promise<string | undefined> {
  if (!server.getClientCapabilities()?.roots) return undefined;
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS });
    return roots[0] && fileURLToPath(roots[0].uri);
  } catch {
    // A client may announce roots and then not give them.
    return undefined;
  }
}

/** The directory that a tool call means: its own `cwd`, else the client's first root, else this process's. */
export async function directoryFor(server: Server, given: unknown): Promise<unknown> {
  const cwd = given ?? '';
  if (typeof cwd !== 'string' || isAbsolute(cwd) || /^(~|file:)/.test(cwd)) return cwd;
  return resolve((await firstRoot(server)) ?? process.cwd(), cwd);
}

/** A thin client of the daemon, so any number can run at once. While one runs, the daemon and its models stay up. */
async function serveStdio(client: LocalClient): Promise<void> {
  // Started early, so that it is up by the first call. A failure shows there.
  client.owner().catch(() => undefined);
  const [{ createMcpServer }, { StdioServerTransport }] = await Promise.all([
    import('../../server/mcp-server.js'),
    import('@modelcontextprotocol/sdk/server/stdio.js'),
  ]);
  const fetchTools = async (): Promise<Tool[]> =>
    (await client.request<{ tools: Tool[] }>('/api/tools')).tools;
  /** The list that the client last heard of. */
  let known: string | undefined;
  async function announceChange(): Promise<void> {
    const now = known && JSON.stringify(await fetchTools());
    if (now === known) return;
    known = now;
    await server.sendToolListChanged();
  }
  const server: Server = createMcpServer({
    announces: true,
    async tools() {
      const tools = await fetchTools();
      known ??= JSON.stringify(tools);
      return tools;
    },
    call: async (name, input) =>
      client.callByName(name, { ...input, cwd: await directoryFor(server, input.cwd) }),
  });
  const session = new AbortController();
  process.stdin.once('end', () => session.abort());
  await server.connect(new StdioServerTransport());
  await client.follow(() => void announceChange().catch(() => undefined), session.signal);
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('speak MCP on stdin and stdout, as an agent')
    .option('--space <name>', 'the space that the agent works in', process.env.KEEPSAKE_SPACE || 'main')
    .action(({ space }: { space: string }, command: Command) => serveStdio(clientOf(command, space)));
}
