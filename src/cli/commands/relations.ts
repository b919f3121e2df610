import { Argument, type Command } from 'commander';
import type { InputOf, OutputOf } from '../../client/typed-client.js';
import { wholeNumber } from '../context.js';
import { briefLine, nextPage, show, subcommand } from '../subcommand.js';

type RelationType = InputOf<'relation_propose'>['type'];

const TYPES: RelationType[] = ['continues', 'resolves', 'evidenced_by', 'echoes', 'contrasts_with'];

function relationLines({
  id,
  type,
  state,
  from,
  to,
  from_quote,
  to_quote,
  reason,
  fault,
}: OutputOf<'relation_propose'>): string[] {
  return [
    `${type}, ${state.replace('_', ' ')}  (${id})`,
    `  from  ${briefLine(from)}\n        "${from_quote}"`,
    `  to    ${briefLine(to)}\n        "${to_quote}"`,
    ...[reason, fault].flatMap((remark) => (remark ? [`  ${remark}`] : [])),
  ];
}

export function addRelationCommands(program: Command): void {
  const relation = program
    .command('relation')
    .description('relate Scenes to each other, and review proposals');
  subcommand(relation, 'list [scene]', 'list the relations of one Scene, or of all', true)
    .option('--states <states>', 'such as pending,needs_review (default: all but rejected)')
    .option('--limit <n>', 'at most this many', wholeNumber, 50)
    .option('--offset <n>', 'skip this many', wholeNumber, 0)
    .action((scene: string | undefined, { states, limit, offset }, command: Command) =>
      show(command, 'relation_list', { scene, states, limit, offset }, ({ relations, total }) => [
        total === 0 && 'No relation found.',
        ...relations.flatMap(relationLines),
        nextPage(offset + limit < total ? offset + limit : null),
      ]),
    );
  subcommand(relation, 'propose', 'propose a relation between two Scenes')
    .argument('<from>')
    .addArgument(new Argument('<type>').choices(TYPES))
    .argument('<to>')
    .requiredOption('--from-quote <words>', "exact words of the first Scene's body")
    .requiredOption('--to-quote <words>', "exact words of the second Scene's body")
    .option('--reason <text>')
    .action(
      (from: string, type: RelationType, to: string, { fromQuote, toQuote, reason }, command: Command) =>
        show(
          command,
          'relation_propose',
          { from, type, to, from_quote: fromQuote, to_quote: toQuote, reason },
          relationLines,
        ),
    );
  subcommand(relation, 'suggest <scene>', 'have a model propose relations for a Scene').action(
    (scene: string, _flags, command: Command) =>
      show(command, 'relation_suggest', { scene }, ({ relations, dropped }) => [
        relations.length === 0 && 'No relation was proposed.',
        ...relations.flatMap(relationLines),
        ...dropped.map((cause) => `Dropped one: ${cause}`),
      ]),
  );
  subcommand(relation, 'accept <id>', 'confirm a relation')
    .option('--from-quote <words>', 'in place of a quote that the body no longer holds')
    .option('--to-quote <words>', 'the same, for the second Scene')
    .action((id: string, { fromQuote, toQuote }, command: Command) =>
      show(
        command,
        'relation_review',
        { id, decision: 'accept', from_quote: fromQuote, to_quote: toQuote },
        relationLines,
      ),
    );
  subcommand(relation, 'reject <id>', 'reject a relation, so that it is not proposed again').action(
    (id: string, _flags, command: Command) =>
      show(command, 'relation_review', { id, decision: 'reject' }, relationLines),
  );
}

export function addFavoriteCommands(program: Command): void {
  const favorites = program
    .command('favorite')
    .alias('favourite')
    .description('list, mark and unmark favourites');
  subcommand(favorites, 'list', 'list the favourites, newest first', true)
    .option('--archived', 'with the archived ones')
    .option('--offset <n>', 'skip this many', wholeNumber)
    .action(({ archived, offset }, command: Command) =>
      show(
        command,
        'read_favorites',
        { limit: 100, offset, include_archived: archived },
        ({ items, next_offset }) => [
          items.length === 0 && 'There are no favourites.',
          ...items.map(briefLine),
          nextPage(next_offset),
        ],
      ),
    );
  for (const [name, favorite] of Object.entries({ add: true, remove: false }))
    subcommand(favorites, `${name} <identifier>`, favorite ? 'mark a memory' : 'unmark it').action(
      (identifier: string, _flags, command: Command) =>
        show(command, 'set_favorite', { identifier, favorite }, ({ path }) => [
          `${path} is ${favorite ? 'a' : 'no longer a'} favourite.`,
        ]),
    );
}
