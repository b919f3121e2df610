import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { COMMAND_FILE, resolvePlaces } from '../../src/base/places.js';
import { runningDaemon, stopDaemon } from '../../src/client/find-daemon.js';
import { filesIn, machineEnv, scratch } from './scratch.js';

interface RunOptions {
  stdin?: string | Buffer;
  env?: Record<string, string>;
  cwd?: string;
}

/** The built `keepsake` command on a machine of its own. Its daemon is stopped when the test ends. */
export function machine(extraEnv: Record<string, string> = {}) {
  const root = scratch();
  const env = machineEnv(root, extraEnv);
  const places = resolvePlaces(env);
  onTestFinished(async () => {
    const daemon = await runningDaemon(places);
    if (daemon) await stopDaemon(places, daemon);
  });

  const start = (args: string[], options: RunOptions = {}) =>
    spawn(process.execPath, [COMMAND_FILE, ...args], {
      env: { ...env, ...options.env },
      cwd: options.cwd ?? root,
    });

  async function run(args: string[], options: RunOptions = {}) {
    const child = start(args, options);
    child.stdin.on('error', () => undefined).end(options.stdin);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }

  /** The command's output. Fails the test unless it exits with 0. */
  async function ok(...args: string[]) {
    const { status, stdout, stderr } = await run(args);
    if (status !== 0) throw new Error(`keepsake ${args.join(' ')} exited with ${status}: ${stderr}`);
    return stdout;
  }

  return {
    ...filesIn(places.vault),
    root,
    env,
    places,
    run,
    ok,
    call: async (name: string, input: object = {}) =>
      JSON.parse(await ok('call', name, JSON.stringify(input))),
    /** `keepsake serve` on a free port, once it has said where. */
    async serve(...args: string[]) {
      const child = start(['serve', '--port', '0', ...args]);
      const exited = once(child, 'close');
      onTestFinished(async () => void (child.kill() && (await exited)));
      const failed = text(child.stderr).then((stderr) => [`exited: ${stderr}`]);
      const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
      const url = /serving .* at (http:\S+)/.exec(String(line))?.[1];
      if (!url) throw new Error(`keepsake serve ${line}`);
      return { url, child, exited, said: String(line) };
    },
    /** The official MCP client, on `keepsake mcp`. */
    async mcp(...args: string[]) {
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(
        new StdioClientTransport({
          command: process.execPath,
          args: [COMMAND_FILE, 'mcp', ...args],
          env,
          cwd: root,
        }),
      );
      onTestFinished(() => client.close());
      return client;
    },
  };
}

/** A tool's structured result. Fails the test if the tool reports an error. */
export async function useTool(client: Client, name: string, input: Record<string, unknown>) {
  const result = await client.callTool({ name, arguments: input });
  if (result.isError) throw new Error(JSON.stringify(result.content));
  return JSON.parse(JSON.stringify(result.structuredContent));
}
