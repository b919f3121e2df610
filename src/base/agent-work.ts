// What a coding agent's tool calls say of its work. Only paths and the titles of tasks are taken, never contents.
import { isObject, tryParseJson } from './json.js';

export interface AgentCall {
  name: string;
  /** An object, its JSON, or the text of a patch. */
  input: unknown;
}

export interface Task {
  text: string;
  done: boolean;
}

export interface AgentWork {
  files: string[];
  /** The host's own task list. */
  tasks: Task[];
}

export const MAX_WORK_ITEMS = 100;
const EDITS = /^(write|edit|multi_?edit|notebook_?edit|(write|edit|create)_file)$/i;
const PATCHED = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const CLOSED = /^(completed|done|cancelled|deleted)$/;

const stringsIn = (...values: unknown[]): string[] => values.filter((value) => typeof value === 'string');

function argumentsOf({ input }: AgentCall): Record<string, unknown> {
  const value = typeof input === 'string' ? (tryParseJson(input) ?? { input }) : input;
  return isObject(value) ? value : {};
}

function filesOf(call: AgentCall): string[] {
  const { file_path, notebook_path, path, input } = argumentsOf(call);
  if (EDITS.test(call.name)) return stringsIn(file_path ?? notebook_path ?? path);
  const [patch = ''] = call.name === 'apply_patch' ? stringsIn(input) : [];
  return [...patch.matchAll(PATCHED)].flatMap(([, file]) => file ?? []);
}

/** Some hosts write the whole list each time. Claude Code also numbers tasks as they are made, and updates them. */
function tasksAfter(tasks: Task[], call: AgentCall): Task[] {
  const { todos, plan, subject, taskId, status } = argumentsOf(call);
  const list = /^(todo_?write|update_plan)$/i.test(call.name) ? (todos ?? plan) : undefined;
  if (Array.isArray(list))
    return list.filter(isObject).flatMap((item) =>
      stringsIn(item.content ?? item.step).map((text) => ({
        text,
        done: CLOSED.test(String(item.status)),
      })),
    );
  if (call.name === 'TaskCreate')
    return [...tasks, ...stringsIn(subject).map((text) => ({ text, done: false }))];
  if (call.name !== 'TaskUpdate' || status === undefined) return tasks;
  return tasks.map((task, at) =>
    at + 1 === Number(taskId) ? { ...task, done: CLOSED.test(String(status)) } : task,
  );
}

/** The files that one turn changed, and the task list as the session's calls have left it. */
export function workIn(turn: readonly AgentCall[], earlier: readonly AgentCall[] = []): AgentWork {
  return {
    files: [...new Set(turn.flatMap(filesOf))].slice(-MAX_WORK_ITEMS),
    tasks: [...earlier, ...turn].reduce(tasksAfter, []).slice(-MAX_WORK_ITEMS),
  };
}
