import { randomUUID } from 'node:crypto';
import type { Config } from './config.js';
import { type Context, isSubagent, type Message, ownSource, type Session, textOf } from './host.js';
import type { Keepsake } from './keepsake.js';
import { stateOf } from './turns.js';

/** The first snapshot may have to start the daemon and wait for a pull. */
const SNAPSHOT_MS = 8000;
const RECALL_MS = 4500;
const MAX_QUERY_CHARS = 8000;

async function snapshotFor(keepsake: Keepsake, config: Config, session: Session): Promise<string> {
  const state = stateOf(session);
  state.turn.snapshot ??= keepsake
    .attempt(SNAPSHOT_MS, (client) =>
      client.call('memory_context', {
        cwd: session.header.cwd,
        subagent: isSubagent(session),
        backlog: state.unrecorded >= config.backlogThreshold,
      }),
    )
    .then((snapshot) => {
      state.snapshot = snapshot ?? state.snapshot;
    });
  await state.turn.snapshot;
  return state.snapshot.text;
}

/** The text goes in as a variable's value, which DSH does not search for `{{braces}}`. */
export function addSnapshot(ctx: Context, keepsake: Keepsake, config: Config): void {
  ctx.systemPrompt.variable('keepsake_snapshot', () => '');
  ctx.systemPrompt.context({
    name: 'memory:snapshot',
    order: config.snapshotOrder,
    text: '{{keepsake_snapshot}}',
  });
  ctx.on('system-prompt/assemble', async (_assembly, { agent }, next) => {
    const assembly = await next();
    const text = agent && (await snapshotFor(keepsake, config, agent.session).catch(() => ''));
    return text ? { ...assembly, variables: { ...assembly.variables, keepsake_snapshot: text } } : assembly;
  });
}

async function recallFor(
  keepsake: Keepsake,
  session: Session,
  incoming: Message[],
): Promise<Message | undefined> {
  const query = incoming
    .filter(({ source }) => source.kind === 'user')
    .map(textOf)
    .join('\n');
  if (isSubagent(session) || query.trim() === '') return undefined;
  const { turn, snapshot, recent, reported } = stateOf(session);
  const recalled = await keepsake.attempt(RECALL_MS, async (client) => {
    await reported;
    return client.call('hook_recall', {
      query: query.slice(-MAX_QUERY_CHARS),
      session_id: session.header.id,
      cwd: session.header.cwd,
      recent_messages: recent,
      exclude_ids: snapshot.ids,
      delivered_ids: turn.delivered,
    });
  });
  if (!recalled?.additional_context) return undefined;
  turn.delivered.push(...recalled.recalled_ids, ...recalled.facts.map(({ id }) => id));
  const content = [{ type: 'text', text: recalled.additional_context }];
  return { id: randomUUID(), role: 'user', content, source: ownSource(session) };
}

/** After each message that the person typed, the cards that it calls for. */
export function addRecall(ctx: Context, keepsake: Keepsake): void {
  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    const decision = await next();
    if (decision.kind !== 'enter') return decision;
    const cards = await recallFor(keepsake, agent?.session, messages).catch(() => undefined);
    return cards ? { ...decision, messages: [...(decision.messages ?? []), cards] } : decision;
  });
}
