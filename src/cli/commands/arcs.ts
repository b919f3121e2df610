import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import type { OutputOf } from '../../client/typed-client.js';
import { wholeNumber } from '../context.js';
import { counted } from '../output.js';
import { briefLine, callFor, nextPage, show, subcommand } from '../subcommand.js';
import { messageLine } from './memories.js';

/** In base64, this fits a request. */
const MAX_UPLOAD_BYTES = 5 << 20;
const VOLUME_STATES = {
  collecting: 'no volume yet',
  current: 'volume up to date',
  stale: 'volume to revise',
};

export function arcLine({ id, title, material_count, since, until, volume }: OutputOf<'arc_create'>): string {
  const facts = [
    counted(material_count, 'material'),
    since && `${since} to ${until}`,
    VOLUME_STATES[volume],
    id,
  ];
  return `${title}  (${facts.filter(Boolean).join(', ')})`;
}

const changed = (arc: OutputOf<'arc_create'>): string[] => [arcLine(arc)];

function read(
  identifier: string,
  picks: string[],
  flags: { limit: number; offset?: number },
  command: Command,
): Promise<void> {
  const page = {
    identifier,
    picks: picks.join(),
    limit: flags.limit,
    offset: flags.offset,
    with_evidence: picks.length > 0,
  };
  return show(command, 'read_arc_materials', page, ({ arc, materials, next_offset }) => [
    arcLine(arc),
    ...materials.flatMap(({ pick, body, evidence = [], ...material }) => [
      `${String(pick).padStart(3)}. ${briefLine(material)}`,
      body !== undefined && `\n${body}\n`,
      ...evidence.map((message) => `  ${messageLine(message)}`),
    ]),
    nextPage(next_offset),
  ]);
}

async function gather(
  identifier: string,
  words: string[],
  flags: { limit: number; add?: boolean },
  command: Command,
): Promise<void> {
  const search = { identifier, theme: words.join(' '), limit: flags.limit };
  if (!flags.add)
    return show(command, 'arc_find_materials', search, ({ hits }) => [
      hits.length === 0 && 'Nothing more was found for it.',
      ...hits.map((hit) => `${hit.sure ? '+' : '?'} ${briefLine(hit)}\n    ${hit.snippet}`),
      hits.length > 0 && '--add takes in those marked +, and "keepsake arc add" any other.',
    ]);
  const sure = (await callFor(command, 'arc_find_materials', search)).hits.filter((hit) => hit.sure);
  const add = sure.sort((a, b) => (a.date ?? '').localeCompare(b.date ?? '')).map(({ id }) => id);
  await show(command, 'arc_update', { identifier, add }, (arc) => [
    `Added ${counted(add.length, 'material')}.`,
    arcLine(arc),
  ]);
}

async function propose(
  flags: { accept?: number; decline?: number; title?: string; since?: string; until?: string },
  command: Command,
): Promise<void> {
  const [search, chosen] = [
    { since: flags.since, until: flags.until, limit: 20 },
    flags.accept ?? flags.decline,
  ];
  if (chosen === undefined)
    return show(command, 'arc_propose', search, ({ proposals }) => [
      ...proposals.flatMap(({ keywords, materials, weeks }, at) => [
        `${at + 1}. ${keywords.join(', ')}  (${counted(materials.length, 'material')} in ${weeks} weeks)`,
        ...materials.slice(0, 5).map((material) => `     ${briefLine(material)}`),
      ]),
      proposals.length > 0
        ? 'To make one an Arc: --accept NUMBER --title TITLE'
        : 'No theme outside your Arcs spans several weeks.',
    ]);
  const proposal = (await callFor(command, 'arc_propose', search)).proposals[chosen - 1];
  if (!proposal) throw new KeepsakeError('not_found', `There is no proposal ${chosen}.`);
  const materials = proposal.materials.map(({ id }) => id);
  const status = flags.accept === undefined ? 'archived' : undefined;
  await show(command, 'arc_create', { title: flags.title ?? proposal.title, materials, status }, (arc) =>
    status ? [`Declined, and kept as the archived Arc ${arc.id}.`] : changed(arc),
  );
}

async function upload(
  identifier: string,
  file: string,
  flags: { date?: string; description?: string },
  command: Command,
): Promise<void> {
  const bytes = await readFile(file).catch((error) => {
    throw new KeepsakeError('invalid', `${file} cannot be read. ${messageOf(error)}`);
  });
  if (bytes.length > MAX_UPLOAD_BYTES)
    throw new KeepsakeError('too_large', `${file} is over ${MAX_UPLOAD_BYTES >> 20} MB.`);
  await callFor(command, 'read_arc_materials', { identifier, limit: 1 });
  const { date, description } = flags;
  const { id } = await callFor(command, 'upload_file', {
    name: basename(file),
    base64: bytes.toString('base64'),
    date,
    description,
  });
  await show(command, 'arc_update', { identifier, add: [id] }, changed);
}

export function addArcCommands(program: Command): void {
  const arc = program.command('arc').description('collect memories on one long theme (an Arc)');
  subcommand(arc, 'list [words...]', 'list the Arcs, or find one', true).action(
    (words: string[], _flags, command: Command) =>
      show(command, 'find_arc', { query: words.join(' '), limit: 1000 }, ({ arcs }) =>
        arcs.length > 0 ? arcs.map(arcLine) : ['No Arc found.'],
      ),
  );
  subcommand(arc, 'new <title> [materials...]', 'start an Arc')
    .option('--aliases <names>', 'other names, with commas between them')
    .action((title: string, materials: string[], { aliases }: { aliases?: string }, command: Command) =>
      show(command, 'arc_create', { title, materials, aliases }, changed),
    );
  subcommand(arc, 'read <arc> [picks...]', 'list its materials, or read some by number; 0 is the volume')
    .option('--limit <n>', 'at most this many', wholeNumber, 100)
    .option('--offset <n>', 'skip this many', wholeNumber)
    .action(read);
  const lists = {
    add: 'add materials by id or path',
    remove: 'take materials out',
    order: 'put these materials first',
  };
  for (const [list, description] of Object.entries(lists))
    subcommand(arc, `${list} <arc> <materials...>`, description).action(
      (identifier: string, ids: string[], _flags, command: Command) =>
        show(command, 'arc_update', { identifier, [list]: ids }, changed),
    );
  subcommand(arc, 'edit <arc>', 'rename an Arc, or put it away')
    .option('--title <title>')
    .option('--aliases <names>', 'with commas between them')
    .option('--status <status>', 'active, archived or deleted')
    .action((identifier: string, { title, aliases, status }, command: Command) =>
      show(command, 'arc_update', { identifier, title, aliases, status }, changed),
    );
  subcommand(
    arc,
    'gather <arc> [words...]',
    'search for materials that it lacks, by its names or by these words',
  )
    .option('--add', 'add those that have all the words')
    .option('--limit <n>', 'at most this many', wholeNumber, 200)
    .action(gather);
  subcommand(arc, 'propose', 'look for themes that span weeks and have no Arc')
    .option('--accept <number>', 'make this proposal an Arc', wholeNumber)
    .option('--title <title>', 'its title')
    .option('--decline <number>', 'do not propose this again', wholeNumber)
    .option('--since <date>', 'from this day')
    .option('--until <date>', 'up to this day')
    .action(propose);
  subcommand(arc, 'upload <arc> <file>', 'add a file as a material')
    .option('--date <date>', 'default: today')
    .option('--description <text>', 'what it shows, if it is not text')
    .action(upload);
  subcommand(arc, 'file <event>', 'file an Event into the Arc that it belongs to').action(
    (identifier: string, _flags, command: Command) =>
      show(command, 'arc_file_event', { identifier }, ({ arc }) => [
        arc ? `Filed into ${arcLine(arc)}` : 'It is in an Arc already, or none fits.',
      ]),
  );
}
