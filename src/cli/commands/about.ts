import { type Command, Option } from 'commander';
import { oneLine } from '../../base/text.js';
import type { Client, InputOf, OutputOf } from '../../client/index.js';
import { idEndingIn } from '../context.js';
import { counted } from '../output.js';
import { callFor, type Lines, show, subcommand } from '../subcommand.js';

type Fact = OutputOf<'about_read'>['facts'][number];
type Change = Omit<InputOf<'fact_change'>, 'id'>;

const CHANGES: Record<string, [description: string, change: Change]> = {
  end: ['say that a fact is no longer true', { ended: true }],
  pin: ['always have a fact in the profile', { pinned: true }],
  unpin: ['undo pin', { pinned: false }],
  hide: ['keep a fact out of the profile', { in_profile: false }],
  unhide: ['allow a fact in the profile', { in_profile: true }],
  remove: ['remove a wrong fact, and bring back the one before it', { status: 'deleted' }],
  restore: ['approve a waiting fact, or bring back a hidden one', { status: 'active', kept: true }],
};

function factLine({ id, text, about, since, until, due, holds, pinned, in_profile, status }: Fact): string {
  const notes = [
    about !== 'user' && about,
    due ? `on ${due}` : since && `since ${since}`,
    until && until !== due && `until ${until}`,
    !holds && (status === 'active' ? 'ended' : status),
    pinned && 'pinned',
    !in_profile && 'not in the profile',
  ].filter(Boolean);
  return `  ${id.slice(-6)}  ${oneLine(text)}${notes.length > 0 ? `  (${notes.join(', ')})` : ''}`;
}

const section = (heading: string, facts: Fact[]): string[] =>
  facts.length > 0 ? [`\n${heading}`, ...facts.map(factLine)] : [];

function overview({ profile, facts, people, pending, hidden }: OutputOf<'about_read'>): Lines {
  const topics = [...new Set(facts.map(({ topic }) => topic))].sort();
  return [
    profile
      ? `The model is told:\n${profile.replace(/^/gm, '  ')}`
      : 'There is no profile yet. Keepsake learns from what you say about yourself.',
    ...topics.flatMap((topic) =>
      section(
        topic,
        facts.filter((fact) => fact.topic === topic),
      ),
    ),
    people.length > 0 &&
      `\nPeople and pets: ${people.map(({ name, relation }) => (relation ? `${name} (${relation})` : name)).join(', ')}`,
    ...section('Waiting for you (keepsake about restore ID, or remove ID):', pending),
    ...section('Hidden, because their source is (keepsake about restore ID):', hidden),
  ];
}

async function idOf(command: Command, given: string): Promise<string> {
  const { facts, pending, hidden } = await callFor(command, 'about_read', {});
  const ended = await callFor(command, 'fact_list', { history: true, limit: 1000 });
  return idEndingIn(given, [
    ...new Map([...facts, ...pending, ...hidden, ...ended.facts].map((fact) => [fact.id, fact])).values(),
  ]);
}

export function addAboutCommands(program: Command): void {
  const about = program.command('about').description('see and correct what Keepsake knows about you');
  subcommand(
    about,
    'list [name...]',
    'the profile and the facts that hold, or those about one person',
    true,
  ).action((name: string[], _flags, command: Command) =>
    name.length === 0
      ? show(command, 'about_read', {}, overview)
      : show(command, 'fact_list', { about: name.join(' ') }, ({ facts }) =>
          facts.length > 0 ? facts.map(factLine) : ['Nothing is known about them.'],
        ),
  );
  subcommand(about, 'add <text...>', 'write a fact')
    .option('--about <name>', 'a person or pet (default: you)')
    .option('--until <date>', "its last day, or a plan's date")
    .option('--replaces <id>', 'the fact whose place it takes')
    .action(
      async (
        words: string[],
        flags: { about?: string; until?: string; replaces?: string },
        command: Command,
      ) => {
        const replaces = flags.replaces && (await idOf(command, flags.replaces));
        await show(
          command,
          'fact_write',
          { text: words.join(' '), about: flags.about, until: flags.until, replaces },
          ({ path }) => [`Kept in ${path}`],
        );
      },
    );
  subcommand(about, 'why <id>', "a fact's history, and the words behind it").action(
    async (id: string, _flags, command: Command) =>
      show(command, 'fact_history', { id: await idOf(command, id) }, ({ facts }) =>
        facts.flatMap((fact) => [
          factLine(fact),
          ...fact.messages.map(({ time, text }) => `          ${time.slice(0, 10)}: “${oneLine(text)}”`),
          ...(fact.messages.length === 0 ? ['          No chat message is behind it.'] : []),
        ]),
      ),
  );
  const change = async (command: Command, id: string, made: Change): Promise<void> =>
    show(command, 'fact_change', { id: await idOf(command, id), ...made }, (fact) => [factLine(fact)]);
  subcommand(about, 'correct <id> <text...>', 'reword a fact').action(
    (id: string, words: string[], _flags, command: Command) => change(command, id, { text: words.join(' ') }),
  );
  for (const [name, [description, made]] of Object.entries(CHANGES))
    subcommand(about, `${name} <id>`, description).action((id: string, _flags, command: Command) =>
      change(command, id, made),
    );
  subcommand(about, 'learn', 'have the chat model read what it has not; without --yes, only show the cost')
    .option('--history', 'imports and older chats too')
    .addOption(new Option('--yes', 'call the model'))
    .action(({ history, yes }: { history?: boolean; yes?: boolean }, command: Command) =>
      show(
        command,
        'facts_run',
        { history, estimate: !yes },
        ({ messages, calls, tokens, batches, refused }) => [
          `${counted(messages, 'message')}: ${counted(calls, 'call')}, about ${counted(tokens, 'token')}.`,
          yes ? `${batches} answered.` : calls > 0 && 'Add --yes to go ahead.',
          ...refused,
        ],
      ),
    );
}

function costLine({ tokens, daily_tokens }: OutputOf<'model_use'>): string {
  const [facts, events, daily] = [tokens.facts, tokens.events, daily_tokens].map((count) =>
    count.toLocaleString('en'),
  );
  return `For 100 exchanges, facts take about ${facts} tokens and Events ${events}. Both stop at ${daily} a day.`;
}

/** For when an upstream has been connected. It only tells how: nothing calls a model unasked. */
export async function offerModel(client: Client, upstream: string): Promise<void> {
  const cost = await client.call('model_use', {});
  if (!cost.model)
    console.error(
      `A model of this upstream can write your facts and Events: keepsake model ${upstream}/MODEL\n${costLine(cost)}`,
    );
}

export function addModelCommand(program: Command): void {
  subcommand(
    program,
    'model [upstream/model]',
    'have a chat model write facts and Events, or "off"; with no name, show the cost',
  ).action((model: string | undefined, _flags, command: Command) =>
    show(command, 'model_use', { model }, (result) => [
      result.model
        ? `${result.model} writes facts and Events from new chats.`
        : 'No chat model learns facts. To use one: keepsake model UPSTREAM/MODEL',
      costLine(result),
    ]),
  );
}
