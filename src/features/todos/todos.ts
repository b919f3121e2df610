import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { compareText, oneLine } from '../../base/text.js';
import { givenMoment } from '../../vault/day-range.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { homeOf } from '../notes/index.js';
import { plainText, plainTextOf, requireText, titleFrom } from '../records/index.js';

export const TODO_LISTS = ['life', 'work', 'project', 'daily'] as const;
export const QUADRANTS = ['q1', 'q2', 'q3', 'q4'] as const;
export const TODO_STATUSES = ['pending', 'doing', 'done', 'blocked', 'cancelled'] as const;
export const SMART_VIEW_SIZE = 8;

export type Todo = RecordOf<'todo'>;
export type TodoList = (typeof TODO_LISTS)[number];

export interface TodoChange {
  content?: string | undefined;
  target?: TodoList | undefined;
  /** Empty removes it, as for `category`. */
  due?: string | undefined;
  quadrant?: (typeof QUADRANTS)[number] | '' | undefined;
  important?: boolean | undefined;
  urgent?: boolean | undefined;
  category?: string | undefined;
  status?: (typeof TODO_STATUSES)[number] | undefined;
  /** The day of a daily todo. */
  date?: string | undefined;
}

export const listOf = ({ fields, project }: Todo): TodoList =>
  fields.target ?? (project ? 'project' : 'work');
export const isOpen = ({ status }: Todo): boolean => status !== 'done' && status !== 'cancelled';

/** A date, or a phrase such as "tomorrow" or "下周五". */
async function dueDay(view: View, written: string): Promise<string> {
  if (!/\d{4}|^[\d\s./-]+$/.test(written)) {
    const { casual, zh } = await import('chrono-node');
    const [noon, phrase] = [new Date(`${view.today()}T12:00:00`), written.trim()];
    const [found] = [casual, zh.hans.casual, zh.hant.casual].flatMap((reader) =>
      reader.parse(phrase, noon, { forwardDate: true }),
    );
    const part = (name: 'year' | 'month' | 'day'): string => String(found?.start.get(name)).padStart(2, '0');
    if (found?.text === phrase) return `${part('year')}-${part('month')}-${part('day')}`;
  }
  return givenMoment('due', written, view.settings.time_zone).day;
}

function quadrantAfter({ quadrant, important, urgent }: TodoChange, old = 'q4'): string | undefined {
  if (quadrant !== undefined) return quadrant || undefined;
  const matters = important ?? (old === 'q1' || old === 'q2');
  const presses = urgent ?? (old === 'q1' || old === 'q3');
  return QUADRANTS[(matters ? 0 : 2) + (presses ? 0 : 1)];
}

async function changedFields(view: View, change: TodoChange, old?: Todo): Promise<Record<string, unknown>> {
  const { due, category, status, date } = change;
  const ranked = (change.quadrant ?? change.important ?? change.urgent) !== undefined;
  return {
    ...(date && { date: givenMoment('date', date, view.settings.time_zone).day }),
    ...(due !== undefined && { due: due.trim() ? await dueDay(view, due) : undefined }),
    ...(ranked && { quadrant: quadrantAfter(change, old?.fields.quadrant) }),
    ...(category !== undefined && { category: oneLine(category) || undefined }),
    ...(status && status !== old?.status && { status, done_at: status === 'done' ? view.now() : undefined }),
  };
}

/** Overdue, due today, q1 to q4, then the rest; within each, by due day and then oldest first. */
export function todosOf(view: View): Todo[] {
  const today = view.today();
  const rank = ({ fields: { due, quadrant } }: Todo): number =>
    due && due <= today ? Number(due === today) : 2 + (quadrant ? QUADRANTS.indexOf(quadrant) : 4);
  return view
    .list('todo')
    .sort(
      (a, b) =>
        Number(isOpen(b)) - Number(isOpen(a)) ||
        rank(a) - rank(b) ||
        compareText(a.fields.due ?? '9', b.fields.due ?? '9') ||
        byNewest(b, a),
    );
}

export function isDue(todo: Todo, today: string): boolean {
  const { due } = todo.fields;
  return isOpen(todo) && (due ? due <= today : listOf(todo) === 'daily' && (todo.date ?? today) === today);
}

/** What the smart view chooses from: what is due, this project's, today's, and what is important. */
export function isPressing(todo: Todo, view: View, today: string): boolean {
  if (!isOpen(todo) || isDue(todo, today)) return isOpen(todo);
  if (listOf(todo) === 'daily') return todo.date === today;
  return (todo.project !== undefined && view.owns(todo)) || /q[12]/.test(todo.fields.quadrant ?? '');
}

const homeFor = (view: View, target: TodoList): View =>
  homeOf(view, target === 'project' ? target : 'memory');

/** The list is `project` when the scope has one, else `work`. An open todo that says the same is updated instead. */
export function addTodo(view: View, todo: TodoChange & { id?: string }): Promise<Todo> {
  const target = todo.target ?? (view.project === undefined ? 'work' : 'project');
  const home = homeFor(view, target);
  const body = redactMemory(requireText(todo.content ?? ''), view.redactor);
  return view.vault.writer.inTurn(`todo ${plainText(body)}`, async () => {
    const fields = await changedFields(view, todo);
    const twin = todosOf(home).find(
      (other) =>
        isOpen(other) &&
        listOf(other) === target &&
        other.space === home.space &&
        (target !== 'daily' || other.date === (fields.date ?? view.today())) &&
        other.fields.due === fields.due &&
        plainTextOf(other) === plainText(body),
    );
    if (twin) return updateRecord(view.vault, twin, { fields: await changedFields(view, todo, twin) });
    return createRecord(view.vault, {
      kind: 'todo',
      id: todo.id,
      title: titleFrom(body),
      body,
      space: home.space,
      project: home.project,
      fields: { created: view.now(), target, status: 'pending', ...fields },
    });
  });
}

export async function updateTodo(view: View, todo: Todo, change: TodoChange, rev?: string): Promise<Todo> {
  const { content, target } = change;
  const body = content === undefined ? undefined : redactMemory(requireText(content), view.redactor);
  const fields = await changedFields(view, change, todo);
  const rehomed = target === 'project' && view.project !== undefined && !view.owns(todo);
  if (target && (target !== listOf(todo) || rehomed)) {
    Object.assign(fields, { target, project: homeFor(view, target).project });
    if (target === 'daily') fields.date ??= view.today();
  }
  if (body !== undefined && todo.title === titleFrom(todo.body)) fields.title = titleFrom(body);
  if (Object.values(change).every((value) => value === undefined))
    throw new KeepsakeError(
      'invalid',
      'Nothing to change. Give content, target, due, quadrant, cat or status.',
    );
  return updateRecord(view.vault, todo, { body, fields }, rev);
}
