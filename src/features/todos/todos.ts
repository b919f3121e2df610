import { inProject, type Scope } from '../../access/scope.js';
import { recordTest } from '../../access/search-records.js';
import { KeepsakeError } from '../../base/errors.js';
import { compareText, oneLine } from '../../base/text.js';
import { givenMoment } from '../../vault/day-range.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import type { Vault } from '../../vault/vault.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { homeOf, plainText, plainTextOf } from '../notes/index.js';
import { requireText, titleFrom } from '../scenes/index.js';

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
async function dueDay(vault: Vault, written: string): Promise<string> {
  if (!/\d{4}|^[\d\s./-]+$/.test(written)) {
    const { casual, zh } = await import('chrono-node');
    const [noon, phrase] = [new Date(`${vault.today()}T12:00:00`), written.trim()];
    const [found] = [casual, zh.hans.casual, zh.hant.casual].flatMap((reader) =>
      reader.parse(phrase, noon, { forwardDate: true }),
    );
    const part = (name: 'year' | 'month' | 'day'): string => String(found?.start.get(name)).padStart(2, '0');
    if (found?.text === phrase) return `${part('year')}-${part('month')}-${part('day')}`;
  }
  return givenMoment('due', written, vault.settings.time_zone).day;
}

function quadrantAfter({ quadrant, important, urgent }: TodoChange, old = 'q4'): string | undefined {
  if (quadrant !== undefined) return quadrant || undefined;
  const matters = important ?? (old === 'q1' || old === 'q2');
  const presses = urgent ?? (old === 'q1' || old === 'q3');
  return QUADRANTS[(matters ? 0 : 2) + (presses ? 0 : 1)];
}

async function changedFields(vault: Vault, change: TodoChange, old?: Todo): Promise<Record<string, unknown>> {
  const { due, category, status, date } = change;
  const ranked = (change.quadrant ?? change.important ?? change.urgent) !== undefined;
  return {
    ...(date && { date: givenMoment('date', date, vault.settings.time_zone).day }),
    ...(due !== undefined && { due: due.trim() ? await dueDay(vault, due) : undefined }),
    ...(ranked && { quadrant: quadrantAfter(change, old?.fields.quadrant) }),
    ...(category !== undefined && { category: oneLine(category) || undefined }),
    ...(status && status !== old?.status && { status, done_at: status === 'done' ? vault.now() : undefined }),
  };
}

/** Overdue, due today, q1 to q4, then the rest; within each, by due day and then oldest first. */
export function todosOf(vault: Vault, scope: Scope): Todo[] {
  const today = vault.today();
  const rank = ({ fields: { due, quadrant } }: Todo): number =>
    due && due <= today ? Number(due === today) : 2 + (quadrant ? QUADRANTS.indexOf(quadrant) : 4);
  return vault.catalog
    .ofKind('todo')
    .filter(recordTest(vault, scope, {}))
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
export function isPressing(todo: Todo, scope: Scope, today: string): boolean {
  if (!isOpen(todo) || isDue(todo, today)) return isOpen(todo);
  if (listOf(todo) === 'daily') return todo.date === today;
  return (todo.project !== undefined && inProject(scope, todo)) || /q[12]/.test(todo.fields.quadrant ?? '');
}

const homeFor = (scope: Scope, target: TodoList): Scope =>
  homeOf(scope, target === 'project' ? target : 'memory');

/** The list is `project` when the scope has one, else `work`. An open todo that says the same is updated instead. */
export function addTodo(vault: Vault, scope: Scope, todo: TodoChange & { id?: string }): Promise<Todo> {
  const target = todo.target ?? (scope.project === undefined ? 'work' : 'project');
  const home = homeFor(scope, target);
  const body = redactMemory(requireText(todo.content ?? ''), vault.redactor);
  return vault.writer.inTurn(`todo ${plainText(body)}`, async () => {
    const fields = await changedFields(vault, todo);
    const twin = todosOf(vault, home).find(
      (other) =>
        isOpen(other) &&
        listOf(other) === target &&
        other.space === home.space &&
        (target !== 'daily' || other.date === (fields.date ?? vault.today())) &&
        other.fields.due === fields.due &&
        plainTextOf(other) === plainText(body),
    );
    if (twin) return updateRecord(vault, twin, { fields: await changedFields(vault, todo, twin) });
    return createRecord(vault, {
      kind: 'todo',
      id: todo.id,
      title: titleFrom(body),
      body,
      space: home.space,
      project: home.project,
      fields: { created: vault.now(), target, status: 'pending', ...fields },
    });
  });
}

export async function updateTodo(vault: Vault, scope: Scope, todo: Todo, change: TodoChange): Promise<Todo> {
  const { content, target } = change;
  const body = content === undefined ? undefined : redactMemory(requireText(content), vault.redactor);
  const fields = await changedFields(vault, change, todo);
  if (target && target !== listOf(todo)) {
    Object.assign(fields, { target, project: homeFor(scope, target).project });
    if (target === 'daily') fields.date ??= vault.today();
  }
  if (body !== undefined && todo.title === titleFrom(todo.body)) fields.title = titleFrom(body);
  if (Object.values(change).every((value) => value === undefined))
    throw new KeepsakeError(
      'invalid',
      'Nothing to change. Give content, target, due, quadrant, cat or status.',
    );
  return updateRecord(vault, todo, { body, fields });
}
