import { resolve } from 'node:path';
import { Argument, type Command, Option } from 'commander';
import { oneLine } from '../../base/text.js';
import type { InputOf, OutputOf } from '../../client/typed-client.js';
import { clientOf, idEndingIn } from '../context.js';
import { counted, report } from '../output.js';

type Input = InputOf<'memory_todo'>;
type Flags = Omit<Input, 'action'> & { json?: boolean };
const ACTIONS: Input['action'][] = ['list', 'add', 'done', 'update', 'remove'];
const SHOWN_ID_CHARS = 6;

function todoLine(todo: OutputOf<'memory_todo'>['todos'][number]): string {
  const { id, content, status, target, due, overdue, quadrant, category } = todo;
  const notes = [
    target,
    due && `${overdue ? 'was due' : 'due'} ${due}`,
    quadrant,
    category,
    status !== 'pending' && status,
  ];
  return `${id.slice(-SHOWN_ID_CHARS)}  ${oneLine(content)}  (${notes.filter(Boolean).join(', ')})`;
}

async function todo(action: Input['action'], words: string[], { json, ...flags }: Flags, command: Command) {
  const client = clientOf(command);
  const { space } = flags;
  const byId = action !== 'list' && action !== 'add';
  if (action !== 'list' && words.length === 0)
    command.error(`error: give the todo's ${byId ? 'id' : 'text'}`);
  const known = async () =>
    (await client.call('memory_todo', { action: 'list', past: true, expired: true, space })).todos;
  const id = byId ? idEndingIn(words.shift() ?? '', await known()) : undefined;
  // A person's shell is often in a folder that is no project, so only a list or `--target project` uses it.
  const placed = action === 'list' ? !flags.all : flags.target === 'project';
  const cwd = flags.cwd !== undefined || placed ? resolve(flags.cwd ?? '.') : undefined;
  const result = await client.call('memory_todo', {
    ...flags,
    action,
    id,
    cwd,
    content: words.join(' ') || undefined,
  });
  report(result, json, ({ todos, more }) => [
    ...todos.map(todoLine),
    todos.length === 0 && (more > 0 ? 'Nothing is pressing.' : 'No todos.'),
    more > 0 && `${counted(more, 'other open todo')}: keepsake todo --all`,
  ]);
}

export function addTodoCommand(program: Command): void {
  program
    .command('todo')
    .description('see the most pressing todos, or add, finish, change or remove one')
    .addArgument(new Argument('[action]').choices(ACTIONS).default('list'))
    .argument('[words...]', 'for add, the text; else the id as listed, and for update any new text')
    .addOption(
      new Option('--target <list>', 'default for add: work').choices(['life', 'work', 'project', 'daily']),
    )
    .option('--due <date>', 'a date, or a phrase such as "next friday"')
    .addOption(new Option('--quadrant <q>').choices(['q1', 'q2', 'q3', 'q4']))
    .option('--important', 'q2, or with --urgent q1')
    .option('--urgent', 'q3, or with --important q1')
    .option('--category <name>', 'a label of your own')
    .addOption(new Option('--status <status>').choices(['pending', 'doing', 'done', 'blocked', 'cancelled']))
    .option('--all', "list every project's, and finished ones")
    .option('--past', "list earlier days' daily todos too")
    .option('--expired', 'with --past: even those that lapsed')
    .option('--cwd <dir>', 'the project (default: this folder)')
    .option('--space <name>', 'work in one space')
    .option('--json', 'print JSON')
    .action(todo);
}
