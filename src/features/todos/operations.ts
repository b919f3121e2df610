import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { content, identifier, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { dayRange, inRange } from '../../vault/day-range.js';
import { EVERY_SPACE, isKind } from '../../vault/record.js';
import { updateRecord } from '../../vault/write-record.js';
import { placeInput, viewAt, writingViewAt } from '../projects/index.js';
import { wordsOf } from '../records/index.js';
import {
  addTodo,
  isOpen,
  isPressing,
  listOf,
  QUADRANTS,
  SMART_VIEW_SIZE,
  TODO_LISTS,
  TODO_STATUSES,
  type Todo,
  todosOf,
  updateTodo,
} from './todos.js';

const hidden = z.boolean().optional().meta({ advanced: true });

const todoInput = z.object({
  action: z.enum(['add', 'list', 'done', 'update', 'remove']),
  target: z.enum(TODO_LISTS).optional(),
  content: content.optional(),
  id: identifier.optional(),
  due: title.optional().describe('YYYY-MM-DD'),
  quadrant: z
    .enum([...QUADRANTS, ''])
    .optional()
    .describe('q1 important and urgent, q2 important, q3 urgent'),
  status: z.enum(TODO_STATUSES).optional(),
  all: z.boolean().optional().describe('List all, not the eight most pressing'),
  ...placeInput,
  important: hidden,
  urgent: hidden,
  category: title.optional().meta({ advanced: true }),
  date: z.string().optional().meta({ advanced: true, description: 'The day of a daily todo' }),
  rev: z.string().optional().meta({ advanced: true, description: 'Refuses a todo that has changed since' }),
  unfinished: hidden
    .describe("Also list earlier days' daily todos that are still open")
    .meta({ advanced: true }),
  past: hidden
    .describe("List earlier days' daily todos that are closed or have a due day ahead")
    .meta({ advanced: true }),
  expired: hidden.describe('With past: also those that lapsed').meta({ advanced: true }),
});

const todoView = z.object({
  id: z.string(),
  rev: z.string(),
  content: z.string(),
  status: z.string(),
  target: z.enum(TODO_LISTS),
  due: z.string().nullable(),
  overdue: z.boolean(),
  quadrant: z.enum(QUADRANTS).nullable(),
  category: z.string().nullable(),
  project: z.string().nullable(),
  date: z.string().nullable(),
});

function viewTodo(todo: Todo, today: string): z.output<typeof todoView> {
  const { id, rev, status, project = null, date = null } = todo;
  const { due = null, quadrant = null, category = null } = todo.fields;
  const overdue = isOpen(todo) && due !== null && due < today;
  return {
    id,
    rev,
    content: wordsOf(todo),
    status,
    target: listOf(todo),
    due,
    overdue,
    quadrant,
    category,
    project,
    date,
  };
}

function listTodos(view: View, input: z.output<typeof todoInput>): { shown: Todo[]; more: number } {
  const { target, status, quadrant, category, date, due, all, past, expired, unfinished } = input;
  const [today, zone] = [view.today(), view.settings.time_zone];
  const lapsed = (todo: Todo): boolean => isOpen(todo) && (todo.fields.due ?? '') < today;
  const current = (todo: Todo): boolean =>
    listOf(todo) !== 'daily' ||
    (todo.date ?? today) >= today ||
    (isOpen(todo) && (unfinished || todo.fields.due !== undefined)) ||
    Boolean(date || (past && (expired || !lapsed(todo))));
  const todos = todosOf(view).filter(current);
  if (![target, status, quadrant, category, date, due, all, past].some(Boolean)) {
    const leftOver = (todo: Todo): boolean =>
      isOpen(todo) && listOf(todo) === 'daily' && !todo.fields.due && (todo.date ?? today) < today;
    const shown = todos
      .filter((todo) => isPressing(todo, view, today) || leftOver(todo))
      .slice(0, SMART_VIEW_SIZE);
    return { shown, more: todos.filter(isOpen).length - shown.length };
  }
  const [days, dueDays] = [dayRange({ date }, zone), dayRange({ until: due }, zone)];
  const wanted = (todo: Todo): boolean =>
    (!target || listOf(todo) === target) &&
    (!status || todo.status === status) &&
    (!quadrant || todo.fields.quadrant === quadrant) &&
    (!category || todo.fields.category === category) &&
    inRange(days, todo.date) &&
    inRange(dueDays, todo.fields.due);
  return { shown: todos.filter(wanted), more: 0 };
}

function editableTodo({ caller }: Call, view: View, id: string | undefined): Todo {
  if (!id) throw new KeepsakeError('invalid', 'id: Give the id of the todo, from the list.');
  const todo = findRecord(view, id);
  if (!isKind(todo, 'todo')) throw new KeepsakeError('invalid', `id: This is a ${todo.kind}, not a todo.`);
  if (caller.role === 'owner') return todo;
  if (todo.space === EVERY_SPACE)
    throw new KeepsakeError('forbidden', 'Only the owner can change a todo that all spaces share.');
  if (view.project === undefined || view.for('search').covers(todo)) return todo;
  throw new KeepsakeError('not_found', "This todo belongs to another project. Give that project's cwd.");
}

const memoryTodo = defineOperation({
  name: 'memory_todo',
  aliases: ['maestro_todo'],
  description: "The user's todos, kept across sessions. Not for the steps of the present task.",
  role: 'agent',
  tool: true,
  effect: 'changes',
  renamed: { cat: 'category' },
  input: todoInput,
  output: z.object({
    todos: z.array(todoView),
    more: z.number().describe('Open todos that the smart view leaves out'),
  }),
  async run(input, call) {
    const { action, id, content, target, due, quadrant, important, urgent, category, status, date } = input;
    const change = { content, target, due, quadrant, important, urgent, category, status, date };
    const viewed = (todos: Todo[], more = 0) => ({
      todos: todos.map((todo) => viewTodo(todo, view.today())),
      more,
    });
    const intoProject =
      action === 'add' ? (target ?? 'project') === 'project' : action === 'update' && target === 'project';
    const view = await (intoProject ? writingViewAt : viewAt)(call, input);
    if (action === 'list') {
      const { shown, more } = listTodos(view, input);
      return viewed(shown, more);
    }
    if (action === 'add') return viewed([await addTodo(view, { ...change, id: call.newId('todo') })]);
    const todo = editableTodo(call, view, id);
    if (action === 'remove')
      return viewed([await updateRecord(view.vault, todo, { fields: { status: 'deleted' } }, input.rev)]);
    return viewed([await updateTodo(view, todo, action === 'done' ? { status: 'done' } : change, input.rev)]);
  },
});

const todoRead = defineOperation({
  name: 'todo_read',
  description: 'One todo, whatever its list or status.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ id: identifier }),
  output: todoView,
  run: ({ id }, call) => viewTodo(editableTodo(call, call.view, id), call.view.today()),
});

export const todoOperations = [memoryTodo, todoRead];
