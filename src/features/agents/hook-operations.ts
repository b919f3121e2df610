import { z } from 'zod';
import { randomName } from '../../base/hash.js';
import { clip } from '../../base/text.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { sourcesOf } from '../../recall/lines.js';
import { MAX_MESSAGE_CHARS } from '../../vault/transcript/append.js';
import { isErrand, isHeartbeat, keptIn, turnRecord, typedIn } from '../conversations/index.js';
import { isResuming, workInput } from '../handoffs/index.js';
import { placeInput, viewAt } from '../projects/index.js';
import { recordDelivery } from '../recall/index.js';
import { renderHandoff } from './briefing.js';
import { serveBriefing } from './briefing-operations.js';
import type { HostSession } from './host-sessions.js';

const text = z.string().transform((value) => clip(value, MAX_MESSAGE_CHARS));

const logged = z
  .object({ id: z.string().min(1).max(200).optional(), text, time: z.string().optional() })
  .optional();

const hookInput = z.object({
  event: z.enum(['session-start', 'prompt', 'stop']),
  session_id: z.string().min(1).max(500).default('main'),
  cwd: placeInput.cwd,
  turn_id: z.string().max(200).optional().describe('Codex sends it'),
  agent_id: z.string().optional().describe('Set inside a subagent'),
  prompt: text.default(''),
  last_assistant_message: text.default(''),
  archive: z.boolean().optional().describe('For stop. Default: the archive_hook_turns setting'),
  transcript: z
    .object({ prompt: logged, reply: logged, work: workInput })
    .prefault({})
    .describe("For stop: the end of the host's own log"),
});

type HookInput = z.output<typeof hookInput>;
const RECENT_MESSAGES = 4;
const RECENT_CHARS = 2000;
const KEPT_PROMPTS = 20;
const CONTEXT_CHARS = 3000;

function remember(session: HostSession, role: string, content: string): void {
  session.recent = [...session.recent, { role, content: clip(content, RECENT_CHARS) }].slice(
    -RECENT_MESSAGES,
  );
}

async function onPrompt(
  call: Call<'knowledge' | 'recall'>,
  session: HostSession,
  input: HookInput,
): Promise<string> {
  const query = typedIn(input.prompt).text;
  if (query.trim() === '' || isHeartbeat(query, true) || isErrand(query, true)) return '';
  const { recent } = session;
  session.prompts = [...session.prompts, { text: input.prompt, time: call.view.now() }].slice(-KEPT_PROMPTS);
  remember(session, 'user', query);
  const view = await viewAt(call, input);
  // The briefing may have come too late for the host, or on another branch.
  const handoff = isResuming(query) && recent.length === 0 ? renderHandoff(view, call.knowledge) : undefined;
  if (handoff && !session.shown.includes(handoff.id)) return handoff.text;
  const { cards, lines, context } = await call.recall.run({
    query,
    recent,
    window: input.session_id,
    view,
    excludeIds: session.shown,
    // In Chinese a character is three bytes, and Codex counts bytes.
    contextChars: CONTEXT_CHARS,
  });
  session.delivered.push(...cards.map(({ id }) => id), ...sourcesOf(lines));
  return context;
}

/**
 * The prompts are those that the hook heard, or after a restart the last in the host's log. That log can lag,
 * so its ids count only for text that matches and is not archived yet.
 */
async function archiveTurn(
  call: Call<'forgetting' | 'log' | 'recall'>,
  input: HookInput,
  heard: HostSession['prompts'],
  delivered: string[],
) {
  const { session_id: window_id, transcript, cwd } = input;
  const source = input.turn_id === undefined ? 'claude-code' : 'codex';
  const archived =
    call.view.conversation({ source, conversation: window_id, space: call.view.space })?.messages ?? [];
  const [prompt, reply] = [transcript.prompt, transcript.reply].map((message) =>
    message?.id && archived.some(({ sourceId }) => sourceId === message.id) ? undefined : message,
  );
  const answer = input.last_assistant_message || (reply?.text ?? '');
  if (heard.length === 0 && archived.at(-1)?.text === call.view.redactor.redact(keptIn(answer))) return;
  const asked = heard.length > 0 ? heard : [prompt ?? { text: '' }];
  for (const [at, said] of asked.entries()) {
    const last = at === asked.length - 1;
    const turn = {
      receipt_id: randomName(),
      window_id,
      delivered_ids: last ? delivered : [],
      source,
      cwd,
      work: last ? transcript.work : { files: [], tasks: [] },
      user_message: { ...said, id: last && said.text === prompt?.text ? prompt.id : undefined },
      assistant_message: last ? { text: answer, id: answer === reply?.text ? reply.id : undefined } : '',
    };
    await turnRecord.run(turn, call);
  }
}

async function onStop(
  call: Call<'forgetting' | 'local' | 'log' | 'recall'>,
  session: HostSession,
  input: HookInput,
): Promise<void> {
  const [prompts, delivered_ids] = [session.prompts.splice(0), [...new Set(session.delivered.splice(0))]];
  if (input.last_assistant_message) remember(session, 'assistant', input.last_assistant_message);
  const { relayed } = session;
  session.relayed = false;
  if (!relayed && (input.archive ?? call.local.current.archive_hook_turns))
    await call.view.vault.writer.inTurn(`hook ${input.session_id}`, () =>
      archiveTurn(call, input, prompts, delivered_ids),
    );
  else if (prompts.length > 0)
    recordDelivery(call, { receipt_id: randomName(), window_id: input.session_id, delivered_ids });
}

const hostHook = defineOperation({
  name: 'host_hook',
  description:
    'What "keepsake hook" calls with the payload of a Claude Code or Codex hook: the snapshot at session-start, recall at prompt, and the receipt and optional archiving at stop.',
  role: 'agent',
  effect: 'adds',
  uses: [
    'approvals',
    'forgetting',
    'hostSessions',
    'knowledge',
    'learner',
    'local',
    'log',
    'recall',
    'briefings',
    'syncSchedule',
  ],
  input: hookInput,
  output: z.object({ context: z.string().describe('For the model; often empty') }),
  async run(input, call) {
    const subagent = Boolean(input.agent_id);
    const session = call.hostSessions.get(call.view.space, input.session_id);
    if (input.event === 'session-start') {
      const { text, ids } = await serveBriefing(call, { cwd: input.cwd, subagent });
      if (!subagent) session.shown = ids;
      return { context: text };
    }
    if (subagent) return { context: '' };
    if (input.event === 'prompt') return { context: await onPrompt(call, session, input) };
    await onStop(call, session, input);
    return { context: '' };
  },
});

export const hookOperations = [hostHook];
