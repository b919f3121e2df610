import { createInterface } from 'node:readline';
import spawn from 'cross-spawn';
import { KeepsakeError, messageOf } from '../base/errors.js';
import { isObject, tryParseJson } from '../base/json.js';
import { within } from '../base/pacing.js';
import { type Environment, VERSION } from '../base/places.js';

export interface CodexServer {
  request(method: string, params: object): Promise<Record<string, unknown>>;
  /** Resolves once Codex has written its files and left. */
  close(): Promise<void>;
}

const ANSWER_MS = 60_000;
const EXIT_MS = 10_000;

/** `codex app-server`, initialised. It speaks one JSON message a line. */
export async function startCodex(command: string, env: Environment = process.env): Promise<CodexServer> {
  const child = spawn(command, ['app-server'], { env, windowsHide: true });
  const waiting = new Map<unknown, (answer: Record<string, unknown>) => void>();
  let complaints = '';
  child.stderr?.on('data', (chunk) => {
    complaints = (complaints + chunk).slice(-1000);
  });
  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) =>
      resolve(`It could not be run (${messageOf(error)}). Install it, or give --codex-command.`),
    );
    child.once('close', (status) => resolve(`It exited with status ${status}. ${complaints.trim()}`));
  });
  // A closed pipe shows as the exit above.
  child.stdin?.on('error', () => undefined);
  const send = (message: object): void => void child.stdin?.write(`${JSON.stringify(message)}\n`);
  if (child.stdout)
    createInterface({ input: child.stdout }).on('line', (line) => {
      const message = tryParseJson(line);
      if (isObject(message) && message.method === undefined) waiting.get(message.id)?.(message);
    });

  const server: CodexServer = {
    async request(method, params) {
      const id = waiting.size + 1;
      const answered = new Promise<Record<string, unknown>>((resolve) => waiting.set(id, resolve));
      send({ id, method, params });
      const answer =
        (await within(ANSWER_MS, Promise.race([answered, ended]))) ?? 'It did not answer in time.';
      if (typeof answer !== 'string' && isObject(answer.result)) return answer.result;
      const cause =
        typeof answer === 'string' ? answer : isObject(answer.error) ? answer.error.message : 'No result.';
      throw new KeepsakeError('unavailable', `Codex failed at ${method}. ${cause}`);
    },
    async close() {
      child.stdin?.end();
      if (!(await within(EXIT_MS, ended))) child.kill();
    },
  };
  try {
    await server.request('initialize', { clientInfo: { name: 'keepsake', version: VERSION } });
  } catch (error) {
    await server.close();
    throw error;
  }
  send({ method: 'initialized' });
  return server;
}
