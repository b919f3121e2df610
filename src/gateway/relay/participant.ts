import type { ChatRequest } from '../chat-request.js';
import type { Item, Reply } from '../protocols/dialect.js';
import { orphanedReasoning } from '../protocols/responses-answer.js';
import type { Gateway, Turn } from '../state.js';
import { turnName } from '../state.js';
import { runOwnTool, scenesWrittenIn } from './own-tools.js';
import type { Participant } from './rounds.js';

/** Enough of a chain of responses to find its place in the archive. */
const CHAINED_TURNS = 6;

/** Lets a Responses client go on from this answer by its id alone. */
export function chain(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn,
  reply: Pick<Reply, 'id' | 'text' | 'calls'>,
  upstreamId?: string,
): void {
  if (request.dialect.protocol !== 'responses') return;
  const start = turn.history.earlier.filter(({ role }) => role === 'user').at(-CHAINED_TURNS)?.at ?? 0;
  const answer: Item = { role: 'assistant', text: reply.text, calls: reply.calls, files: [], results: [] };
  const items = [...request.items.slice(start), answer];
  gateway.responses.set(`${request.space} ${reply.id}`, { window: turn.window.name, items, upstreamId });
  turn.record.response = upstreamId;
}

/** What the gateway does while the answer passes: it runs its own tools, and calls `finish` with the whole reply. */
export function participantIn(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn,
  ownTools: readonly string[],
  finish: (reply: string, scenes: string[]) => Promise<void>,
): Participant {
  const { window, record, history } = turn;
  const isOwn = (name: string): boolean => ownTools.includes(name);
  return {
    isOwn,
    runTool: (call) => runOwnTool(gateway.services, window, record, call),
    async complete(outcome) {
      const text = outcome.replies
        .map(({ text }) => text)
        .filter(Boolean)
        .join('\n\n');
      const { id = '', calls = [] } = outcome.replies.at(-1) ?? {};
      chain(gateway, request, turn, { id, text, calls }, id);
      const orphans = orphanedReasoning(outcome.entries, isOwn);
      if (orphans.length > 0) record.orphans = [...(record.orphans ?? []), ...orphans];
      gateway.hidden.keep(turnName(turn), outcome, isOwn);
      // The turn goes on once the app has run its tools.
      turn.awaitsTools = calls.length > 0;
      if (turn.awaitsTools) return void gateway.services.windows.save(window);
      const answered = request.items.slice(history.current.at + 1);
      const prefilled = answered.at(-1)?.role === 'assistant';
      await finish(
        [history.begun, text].filter(Boolean).join(prefilled ? '' : '\n\n'),
        scenesWrittenIn(answered),
      );
      if (turn.window !== window) chain(gateway, request, turn, { id, text, calls }, id);
    },
  };
}
