// A coding agent's requests say where it works. Its window then belongs to that project, as its hooks' sessions do.
import type { IncomingHttpHeaders } from 'node:http';
import { workIn } from '../base/agent-work.js';
import { renderBriefing } from '../features/agents/index.js';
import { updateHandoff } from '../features/handoffs/index.js';
import { projectAt, registerProject } from '../features/projects/index.js';
import type { Message } from '../vault/transcript/message.js';
import type { ChatRequest } from './chat-request.js';
import type { Item } from './protocols/dialect.js';
import { agentView, type Gateway, type Turn } from './state.js';
import type { ChatWindow, Piece } from './window-store.js';

const STATED = /^[ \t*-]*(?:primary |current )?working directory: ((?:\/|[a-z]:[\\/])[^\n\0]*?)\s*$/im;
const CODEX = /^\s*<environment_context>[\s\S]*?<cwd>((?:\/|[a-z]:[\\/])[^<\0]*)<\/cwd>/im;

/** From the instructions, where Claude Code states it, or from the message that Codex adds. */
export function directoryIn(system: string, items: readonly Item[]): string | undefined {
  const found = items.map(({ role, text }) =>
    role === 'user' ? CODEX.exec(text) : role === 'system' ? STATED.exec(text) : null,
  );
  return (found.findLast(Boolean) ?? STATED.exec(system))?.[1];
}

/** A subagent's request, or one that Claude Code makes with no tools and no place: for a title, or to read a page. */
export function isSideRequest(headers: IncomingHttpHeaders, isBare: boolean): boolean {
  const has = (name: string): boolean => headers[name] !== undefined;
  return (
    has('x-claude-code-agent-id') || has('x-openai-subagent') || (has('x-claude-code-session-id') && isBare)
  );
}

const projectOf = ({ view, services: { env } }: Gateway, cwd: string) =>
  projectAt(view, cwd, env.HOME ?? env.USERPROFILE);

/** A window that comes into a project gets the briefing as its profile, unless a hook has added one. */
export async function enterProject(
  gateway: Gateway,
  { cwd, items }: ChatRequest,
  window: ChatWindow,
): Promise<void> {
  const project = cwd === undefined ? undefined : await projectOf(gateway, cwd);
  if (cwd === undefined || !project) return;
  const entered = window.place?.project !== project.name;
  window.place = { cwd, project: project.name, joined: project.names, branch: project.branch };
  if (!entered) return;
  if (!gateway.view.conversation(window.head)) window.head = { ...window.head, project: project.name };
  window.profile = [];
  if (items.some(({ text }) => text.includes('</keepsake_guidance>'))) return;
  await gateway.services.syncSchedule.firstPull();
  await gateway.services.learner.caughtUp();
  const { remembered } = renderBriefing(agentView(gateway, window), gateway.services.knowledge, {
    subfolder: project.subfolder,
  });
  window.profile = remembered
    .filter(({ text }) => text !== '')
    .map(({ text, shown }): Piece => ({ kind: 'profile', text: text.trimEnd(), ids: shown }));
}

export async function handOff(
  gateway: Gateway,
  { window, history }: Turn,
  items: readonly Item[],
  exchange: readonly Message[],
): Promise<void> {
  const project = window.place && (await projectOf(gateway, window.place.cwd));
  if (!project) return;
  const view = agentView(gateway, window);
  const calls = (from: number, to?: number) => items.slice(from, to).flatMap((item) => item.calls);
  await registerProject(view, project, view.space);
  await updateHandoff(
    view,
    project,
    exchange,
    workIn(calls(history.current.at), calls(0, history.current.at)),
  );
}
