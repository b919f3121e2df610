import type { startKeepsake } from './keepsake.js';

type Keepsake = Awaited<ReturnType<typeof startKeepsake>>;

let sessions = 0;

/** One session of a coding agent with capture on, as its hooks report it. */
export async function agentSession(keepsake: Keepsake, cwd: string) {
  const { call } = await keepsake.agent();
  const session_id = `session-${++sessions}`;
  const hook = async (event, more = {}) =>
    (await call('host_hook', { event, session_id, cwd, ...more })).context;
  return {
    start: () => hook('session-start'),
    ask: (prompt: string) => hook('prompt', { prompt }),
    async turn(prompt: string, reply = 'Done.', work = {}) {
      await hook('prompt', { prompt });
      await hook('stop', { archive: true, last_assistant_message: reply, transcript: { work } });
    },
  };
}
