import { messageOf } from '../../base/errors.js';
import { isObject, tryParseJson } from '../../base/json.js';
import { connect } from '../../client/connect.js';
import { lastTurn } from './last-turn.js';

// This runs before every prompt, so it loads no argument parser and nothing of the server.

const EVENTS: Record<string, { name: string; deadlineMs: number }> = {
  'session-start': { name: 'SessionStart', deadlineMs: 8000 },
  prompt: { name: 'UserPromptSubmit', deadlineMs: 4500 },
  stop: { name: 'Stop', deadlineMs: 8000 },
};

function readArguments(args: readonly string[]) {
  const values = new Map<string, string>();
  const env = { ...process.env };
  const words: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const [, name, inline] = /^--(vault|space|env)(?:=(.*))?$/s.exec(args[at] ?? '') ?? [];
    const value = (name ? (inline ?? args[++at]) : args[at]) ?? '';
    if (name === 'env') env[value.split('=', 1)[0] ?? ''] = value.slice(value.indexOf('=') + 1);
    else if (name) values.set(name, value);
    else words.push(value);
  }
  const event = words.find((word) => word !== 'hook' && !word.startsWith('--')) ?? '';
  const space = values.get('space') || env.KEEPSAKE_SPACE || 'main';
  return { event, env, vault: values.get('vault'), space, archive: words.includes('--archive') || undefined };
}

function readPayload(): Promise<unknown> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) =>
    process.stdin
      .on('data', (chunk) => chunks.push(chunk))
      .on('error', reject)
      .on('end', () => resolve(tryParseJson(Buffer.concat(chunks).toString().trim()))),
  );
}

async function contextFor({
  event,
  env,
  vault,
  space,
  archive,
}: ReturnType<typeof readArguments>): Promise<unknown> {
  if (!Object.hasOwn(EVENTS, event))
    throw new Error(`The event is one of ${Object.keys(EVENTS).join(', ')}.`);
  const payload = await readPayload();
  if (!isObject(payload)) throw new Error("Expected the host's JSON payload on stdin.");
  const { session_id, turn_id, agent_id, prompt, last_assistant_message, transcript_path } = payload;
  const answer = await connect({ vault, env, agentSpace: space }).callByName('host_hook', {
    ...{ event, archive, session_id, turn_id, agent_id, prompt, last_assistant_message },
    cwd: payload.cwd ?? process.cwd(),
    transcript:
      event === 'stop' && typeof transcript_path === 'string' ? lastTurn(transcript_path) : undefined,
  });
  return answer.context;
}

/** Prints the hook's JSON and exits with 0, whatever happens, by the event's deadline. */
export function runHook(args: readonly string[]): void {
  const given = readArguments(args);
  const { name, deadlineMs = 0 } = EVENTS[given.event] ?? {};
  let finished = false;
  const finish = (context: unknown, fault?: unknown): void => {
    if (finished) return;
    finished = true;
    if (fault) process.stderr.on('error', () => undefined).write(`keepsake hook: ${messageOf(fault)}\n`);
    const output = context ? { hookSpecificOutput: { hookEventName: name, additionalContext: context } } : {};
    process.stdout
      .on('error', () => process.exit(0))
      .write(`${JSON.stringify(output)}\n`, () => process.exit(0));
  };
  setTimeout(() => finish('', 'Keepsake did not answer in time.'), deadlineMs);
  contextFor(given).then(finish, (error) => finish('', error));
}
