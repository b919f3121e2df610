import { type ReactNode, useMemo, useState } from 'react';
import { CHANNEL, type Reply } from '../channel.js';
import { HealthPanel } from './health.js';
import { MemoryPanel } from './memory.js';
import type { PanelProps, Say } from './panel.js';
import { QueuePanel } from './queue.js';
import { SkillsPanel } from './skills.js';
import { TodoPanel } from './todo.js';

// Put in by scripts/build-plugins.js, from data/dsh-tab.yaml and style.css.
declare const TAB_TEXT: Record<string, { en: string; zh: string }>;
declare const TAB_STYLE: string;

interface ViewProps {
  sessionId: string;
  useSessions<T>(select: (sessions: { byId: Record<string, { cwd?: string } | undefined> }) => T): T;
}

type Answer<T> = { ok: true; value: Reply<T> } | { ok: false; error: { message: string } };

interface ClientContext {
  get(name: 'locale'): { getLocale(): { active: string } } | undefined;
  connection: { rpc: { call<T>(channel: string, endpoint: string, payload: unknown): Promise<Answer<T>> } };
  slots: {
    inject(slot: string, register: () => unknown): unknown;
    register(
      entry: { name: string; id: string; order: number; label: () => string },
      view: (props: ViewProps) => ReactNode,
    ): unknown;
  };
}

const PANELS = Object.entries({
  memory: MemoryPanel,
  queue: QueuePanel,
  todo: TodoPanel,
  skills: SkillsPanel,
  health: HealthPanel,
});

export const inject = ['slots', 'connection'];

export function apply(ctx: ClientContext): void {
  const language = (): string => ctx.get('locale')?.getLocale().active ?? navigator.language;
  const say: Say = (key) => TAB_TEXT[key]?.[language().startsWith('zh') ? 'zh' : 'en'] ?? key;

  async function send<T>(endpoint: string, payload: object): Promise<T> {
    const { rpc } = ctx.connection;
    const answer = await rpc.call<T>(`/${CHANNEL}`, endpoint, payload).catch((error) => {
      // A later DSH has no such channel, and serves the tab below /api.
      if (/\b40[45]\b/.test(String(error))) return rpc.call<T>('/api', `${CHANNEL}/${endpoint}`, payload);
      throw error;
    });
    if (!answer.ok) throw new Error(answer.error.message);
    if ('failure' in answer.value) throw new Error(answer.value.failure);
    return answer.value.result;
  }

  function View({ sessionId, useSessions }: ViewProps): ReactNode {
    const cwd = useSessions((sessions) => sessions.byId[sessionId]?.cwd);
    const [open, setOpen] = useState('memory');
    const props = useMemo(
      (): PanelProps => ({
        say,
        call: (name, input) => send(name, { ...input, cwd }),
        skills: () => send('skills', { session: sessionId, cwd }),
      }),
      [sessionId, cwd],
    );
    return (
      <section className="keepsake" aria-label="Keepsake">
        <style>{TAB_STYLE}</style>
        <nav className="row">
          {PANELS.map(([name]) => (
            <button key={name} type="button" aria-pressed={name === open} onClick={() => setOpen(name)}>
              {say(name)}
            </button>
          ))}
        </nav>
        {PANELS.map(([name, Panel]) => name === open && <Panel key={name + sessionId} {...props} />)}
      </section>
    );
  }

  const entry = { name: 'conversation.view', id: 'keepsake', order: 40, label: () => say('memory') };
  ctx.slots.inject(entry.name, () => ctx.slots.register(entry, View));
}
