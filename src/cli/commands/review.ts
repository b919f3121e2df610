import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { messageOf } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import type { Client, InputOf, OutputOf } from '../../client/typed-client.js';
import { ask, hasTerminal } from '../ask.js';
import { clientOf, idEndingIn } from '../context.js';
import { report, say } from '../output.js';
import { requestLines } from './forget.js';

type Suggestion = OutputOf<'suggestion_list'>['suggestions'][number];
type Flags = Omit<InputOf<'suggestion_review'>, 'id' | 'decision'> & { json?: boolean; all?: boolean };

const EVERY_STATUS = 'pending,shelved,rejected,approved';
const BY_KEY = new Map(Object.entries({ a: 'approve', r: 'reject', s: 'shelve' }));

function describe({
  id,
  target,
  project,
  branches,
  space,
  count,
  status,
  ...suggestion
}: Suggestion): string {
  const facts = [
    target,
    /key|project/.test(target) && (project ?? (target === 'key' ? 'every project' : 'no project yet')),
    branches.length > 0 && `on ${branches.join(', ')}`,
    space !== 'main' && `space ${space}`,
    count > 1 && `suggested ${count} times`,
    status !== 'pending' && status,
  ];
  const lines = [
    `${id.slice(-6)}  ${facts.filter(Boolean).join(' · ')}`,
    suggestion.content,
    suggestion.replaces && `Replaces: ${oneLine(suggestion.replaces.content)}`,
    suggestion.reason && `Why: ${oneLine(suggestion.reason)}`,
  ];
  return lines.filter(Boolean).join('\n').replaceAll('\n', '\n  ');
}

/** Asks until the suggestion is decided or passed over. Returns whether to go on to the next. */
async function decide(client: Client, id: string): Promise<boolean> {
  for (;;) {
    const shown = (await client.call('suggestion_list', {})).suggestions.find((item) => item.id === id);
    if (!shown) return true;
    say(`\n${describe(shown)}`);
    const key = (
      await ask('[a]pprove, [e]dit, [t]arget, [g]lobal, [s]helve, [r]eject, [n]ext, [q]uit: ')
    )?.toLowerCase();
    if (key === undefined || key === 'q') return false;
    if (key === 'n' || key === '') return true;
    const change = {
      content: (key === 'e' && (await ask('Text: ', oneLine(shown.content)))) || undefined,
      target:
        (key === 't' && (await ask('key, memory, user, project, or todo-life, -work, -project, -daily: '))) ||
        undefined,
      everywhere: key === 'g' || undefined,
    };
    await client
      .callByName('suggestion_review', { id, rev: shown.rev, decision: BY_KEY.get(key) ?? 'edit', ...change })
      .catch((error) => console.error(messageOf(error)));
  }
}

async function review(
  decision: string,
  given: string | undefined,
  { json, all, ...flags }: Flags,
  command: Command,
) {
  const client = clientOf(command);
  const listing = decision === 'list';
  const statuses = all || !listing ? EVERY_STATUS : 'pending';
  const listed = await client.call('suggestion_list', { statuses, space: flags.space });
  const { suggestions } = listed;
  if (!listing) {
    if (given === undefined) command.error("error: give the suggestion's id");
    const input = {
      ...flags,
      id: idEndingIn(given, suggestions),
      decision,
      cwd: flags.cwd && resolve(flags.cwd),
    };
    return report(await client.call('suggestion_review', input), json, ({ id, status }) => [
      status === 'approved' ? `Approved, and kept as ${id}.` : `It is now ${status}.`,
    ]);
  }
  const asked = await client.call('forget_request_list', { space: flags.space });
  if (!json && asked.requests.length > 0) report(asked, false, requestLines);
  if (json || all || command.args.length > 0 || !hasTerminal() || suggestions.length === 0)
    return report({ ...listed, forget_requests: asked.requests }, json, () => [
      ...suggestions.map((suggestion) => `${describe(suggestion)}\n`),
      suggestions.length > 0
        ? 'Decide with: keepsake review approve|reject|shelve ID'
        : 'No suggestion is waiting.',
    ]);
  for (const { id } of suggestions) if (!(await decide(client, id))) return;
}

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('approve, edit, shelve or reject what agents have suggested')
    .addArgument(
      new Argument('[decision]', 'with none, a terminal goes through them')
        .choices(['list', 'approve', 'reject', 'shelve', 'edit'])
        .default('list'),
    )
    .argument('[id]', 'as listed')
    .option('--content <text>', 'with this text instead')
    .option(
      '--target <target>',
      'key, memory, user, project, todo-life, todo-work, todo-project or todo-daily',
    )
    .option('--cwd <dir>', "for that folder's project")
    .option('--everywhere', 'for every project')
    .option('--branches <names>', 'only on these branches; "" for all')
    .option('--all', 'list decided ones too')
    .option('--space <name>', 'work in one space')
    .option('--json', 'print JSON')
    .action(review);
}
