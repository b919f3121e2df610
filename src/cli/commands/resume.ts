import { resolve } from 'node:path';
import type { Command } from 'commander';
import { KeepsakeError } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import type { Client, InputOf, OutputOf } from '../../client/typed-client.js';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';

interface Flags {
  codex?: boolean;
  codexCommand: string;
  cwd?: string;
  space?: string;
  json?: boolean;
}

/** All pages, with each body whole again. */
async function wholePacket(client: Client, place: InputOf<'resume'>): Promise<OutputOf<'resume'>['items']> {
  const packet: OutputOf<'resume'>['items'] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: OutputOf<'resume'> = await client.call('resume', { ...place, cursor });
    for (const item of page.items) {
      const last = packet.at(-1);
      if (last && item.body_offset > 0) last.body_md += item.body_md;
      else packet.push(item);
    }
    cursor = page.next_cursor;
  }
  return packet;
}

/** The new thread's id. A thread that could not be filled is deleted again. */
async function openThread(command: string, cwd: string, items: readonly object[]): Promise<string> {
  const codex = await (await import('../codex-server.js')).startCodex(command);
  try {
    const { thread } = await codex.request('thread/start', { cwd });
    const threadId = isObject(thread) ? thread.id : undefined;
    if (typeof threadId !== 'string')
      throw new KeepsakeError('unavailable', 'Codex started a thread with no id.');
    await codex.request('thread/inject_items', { threadId, items }).catch(async (error) => {
      await codex.request('thread/delete', { threadId }).catch(() => undefined);
      throw error;
    });
    return threadId;
  } finally {
    await codex.close();
  }
}

async function resume(
  { codex, codexCommand, space, json, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const [client, cwd] = [clientOf(command), resolve(flags.cwd ?? '.')];
  const nothing = 'There is nothing to carry over: no shadow, Event, favourite or archived message.';
  if (!codex)
    return report(await client.call('resume', { cwd, space, with_text: true }), json, ({ text }) => [
      text || nothing,
    ]);
  const packet = await wholePacket(client, { cwd, space });
  if (packet.length === 0) throw new KeepsakeError('not_found', nothing);
  const [{ codexHistory }, { SharedSettings }] = await Promise.all([
    import('../../features/resume/codex-history.js'),
    import('../../vault/settings/shared.js'),
  ]);
  const items = codexHistory(packet, new SharedSettings(client.places.vault).current.language);
  const thread_id = await openThread(codexCommand, cwd, items);
  report({ thread_id, items: packet.length }, json, () => [
    `Preloaded ${counted(packet.length, 'item')}. Go on with: codex resume ${thread_id}`,
  ]);
}

export function addResumeCommand(program: Command): void {
  program
    .command('resume')
    .description('print what a new chat needs to carry on from the last, or open Codex with it')
    .option('--codex', 'open the thread')
    .option('--codex-command <path>', 'the Codex program', 'codex')
    .option('--cwd <dir>', 'the project (default: this folder)')
    .option('--space <name>', 'work in one space')
    .option('--json', 'print JSON')
    .action(resume);
}
