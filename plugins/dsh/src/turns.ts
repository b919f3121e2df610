import { type AgentCall, workIn } from '../../../src/base/agent-work.js';
import type { Config } from './config.js';
import { type Context, isSubagent, type Message, type Session, type SessionEvent, textOf } from './host.js';
import type { Keepsake } from './keepsake.js';

interface Turn {
  /** What the person typed, and nothing that a plugin added. */
  asked: { message: Message; time: number }[];
  replies: string[];
  calls: AgentCall[];
  wroteNote: boolean;
  delivered: string[];
  /** Fetched once, since DSH appends a whole new copy whenever it changes. */
  snapshot?: Promise<unknown>;
}

export interface SessionState {
  turn: Turn;
  /** The last snapshot that could be had. */
  snapshot: { text: string; ids: string[] };
  recent: { role: string; content: string }[];
  /** Human turns in a row that used tools and left no daily or project note. */
  unrecorded: number;
  /** The report of the turn before, which starts the cooldown of its cards. */
  reported: Promise<unknown> | undefined;
}

const REPORT_MS = 4500;
const RECENT_CHARS = 2000;
const states = new WeakMap<Session, SessionState>();
const newTurn = (): Turn => ({ asked: [], replies: [], calls: [], wroteNote: false, delivered: [] });

export function stateOf(session: Session): SessionState {
  const fresh = {
    turn: newTurn(),
    snapshot: { text: '', ids: [] },
    recent: [],
    unrecorded: 0,
    reported: undefined,
  };
  const state = states.get(session) ?? fresh;
  states.set(session, state);
  return state;
}

function endTurn(keepsake: Keepsake, { archives }: Config, session: Session): void {
  const state = stateOf(session);
  const { asked, replies, calls, wroteNote, delivered } = state.turn;
  const [first] = asked;
  if (wroteNote) state.unrecorded = 0;
  if (!first || isSubagent(session)) return;
  if (calls.length > 0 && !wroteNote) state.unrecorded++;
  const [prompt, reply] = [asked.map(({ message }) => textOf(message)).join('\n\n'), replies.join('\n\n')];
  state.recent = [
    { role: 'user', content: prompt.slice(-RECENT_CHARS) },
    { role: 'assistant', content: reply.slice(-RECENT_CHARS) },
  ];
  const { id, cwd } = session.header;
  const receipt = { receipt_id: `${id}:${first.message.id}`, window_id: id, delivered_ids: delivered };
  state.reported = keepsake.attempt(REPORT_MS, (client) =>
    archives.user || archives.assistant
      ? client.call('turn_record', {
          ...receipt,
          source: 'dsh',
          cwd,
          work: workIn(calls),
          user_message: { content: archives.user ? prompt : '', time: new Date(first.time).toISOString() },
          assistant_message: archives.assistant ? reply : '',
        })
      : client.call('delivery_record', receipt),
  );
}

/** Follows each session's turns, for the cooldown, `autoMemory` and `writeGuard`. */
export function followTurns(ctx: Context, keepsake: Keepsake, config: Config): void {
  const note = (session: Session, event: SessionEvent): void => {
    const state = stateOf(session);
    if (event.type === 'turn/start') state.turn = newTurn();
    else if (event.type === 'turn/end') endTurn(keepsake, config, session);
    else if (event.type === 'tool/call')
      state.turn.calls.push({ name: event.data.name, input: event.data.arguments });
    else if (event.type === 'user/message' && event.data.source.kind === 'user')
      state.turn.asked.push({ message: event.data, time: event.time });
    else if (
      event.type === 'assistant/message' &&
      !event.data.interrupted &&
      textOf(event.data.message).trim()
    )
      state.turn.replies.push(textOf(event.data.message));
  };
  ctx.on('session/event', (session, event) => {
    try {
      note(session, event);
    } catch (error) {
      ctx.logger?.warn(`Keepsake could not read a session event: ${error}`);
    }
  });
}
