import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';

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
