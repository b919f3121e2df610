/** What the hooks of one Claude Code or Codex session have told the daemon so far. */
export interface HostSession {
  /** Shown whole by the briefing, so recall leaves them out. */
  shown: readonly string[];
  /** The last turns, as context for a short prompt. */
  recent: { role: string; content: string }[];
  /** Since the last stop. */
  prompts: { text: string; time: string }[];
  delivered: string[];
  /** The turn under way goes through the gateway, which archives it. */
  relayed?: boolean;
}

const KEPT_SESSIONS = 200;

/** Kept in memory alone: after a restart, a card may be repeated, and prompts come from the host's transcript. */
export class HostSessions {
  readonly #sessions = new Map<string, HostSession>();

  get(space: string, id: string): HostSession {
    const key = JSON.stringify([space, id]);
    const session = this.#sessions.get(key) ?? { shown: [], recent: [], prompts: [], delivered: [] };
    this.#sessions.delete(key);
    this.#sessions.set(key, session);
    const [oldest = ''] = this.#sessions.keys();
    if (this.#sessions.size > KEPT_SESSIONS) this.#sessions.delete(oldest);
    return session;
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    hostSessions: HostSessions;
  }
}
