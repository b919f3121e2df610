import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { KeepsakeError } from '../../base/errors.js';
import { isObject, tryParseJson } from '../../base/json.js';
import type { OutputOf } from '../../client/typed-client.js';
import { clientOf, readStdin } from '../context.js';
import { counted, report, say } from '../output.js';
import { briefLine, type CommonFlags, callFor, type Lines, show, subcommand } from '../subcommand.js';
import { arcLine } from './arcs.js';

type WriteFlags = CommonFlags & { rewrite?: boolean; keep?: boolean; chronicle?: boolean; yes?: boolean };

function proseLines({
  arc,
  paragraphs,
  uncited,
}: Pick<OutputOf<'volume_read'>, 'arc' | 'paragraphs' | 'uncited'>): Lines {
  return [
    arcLine(arc),
    ...paragraphs.map(
      ({ text, sources }) => `\n${text}${sources.map((source) => `\n  ← ${briefLine(source)}`).join('')}`,
    ),
    paragraphs.length > 0 &&
      uncited.length > 0 &&
      `\nNo paragraph draws on ${counted(uncited.length, 'material')}.`,
  ];
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^(y|是)/i.test(answer.trim());
}

async function write(
  identifier: string,
  { json, yes, ...flags }: WriteFlags,
  command: Command,
): Promise<void> {
  const mode = flags.keep ? 'keep' : flags.rewrite ? 'rewrite' : 'update';
  const preview = await callFor(command, 'volume_preview', { identifier, mode, chronicle: flags.chronicle });
  if (!(json && yes)) report(preview, json, proseLines);
  if (yes || (!json && process.stdin.isTTY && (await agrees('\nSave this?')))) {
    const { arc, body, receipt } = preview;
    await show(command, 'volume_save', { identifier: arc.id, body, receipt }, ({ path }) => [
      `\nSaved in ${path}`,
    ]);
  } else if (!json)
    say(
      '\nNothing was saved. --yes saves; so does "keepsake volume save", given a preview made with --json.',
    );
}

async function save({ json, space }: CommonFlags, command: Command): Promise<void> {
  const preview = tryParseJson(await readStdin());
  if (!isObject(preview) || !isObject(preview.arc))
    throw new KeepsakeError('invalid', 'Give the output of "keepsake volume write ARC --json" on stdin.');
  const { arc, body, receipt } = preview;
  const saved = await clientOf(command).callByName('volume_save', {
    identifier: arc.id,
    body,
    receipt,
    space,
  });
  report(saved, json, ({ path }) => [`Saved in ${path}`]);
}

function revisions(_flags: object, command: Command): Promise<void> {
  return show(command, 'volume_revisions', {}, ({ volumes }) => [
    volumes.length === 0 && 'Every volume is up to date.',
    ...volumes.flatMap((volume) => [
      arcLine(volume),
      ...volume.added.map((material) => `  added    ${briefLine(material)}`),
      ...volume.changed.map((material) => `  changed  ${briefLine(material)}`),
      ...volume.removed.map((id) => `  removed  ${id}`),
    ]),
  ]);
}

export function addVolumeCommands(program: Command): void {
  const volume = program.command('volume').description('tell an Arc as prose, and keep it up to date');
  subcommand(volume, 'revisions', 'list the volumes that need an update', true).action(revisions);
  subcommand(volume, 'read <arc>', 'read a volume, with the sources of each paragraph').action(
    (identifier: string, _flags, command: Command) =>
      show(command, 'volume_read', { identifier }, proseLines),
  );
  subcommand(volume, 'write <arc>', 'preview a volume that takes in what is new, and ask before saving')
    .option('--rewrite', 'reread all materials, and replace all the prose')
    .option('--keep', 'leave the prose as it is, and mark it up to date')
    .option('--chronicle', 'use no model')
    .option('--yes', 'save without asking')
    .action(write);
  subcommand(volume, 'save', 'save a preview that was made with --json, from stdin').action(save);
}
