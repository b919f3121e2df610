import type { Command } from 'commander';
import type { InputOf, OperationName, OutputOf } from '../client/typed-client.js';
import { clientOf, readStdin } from './context.js';
import { report } from './output.js';
import { withProgress } from './progress.js';

export interface CommonFlags {
  space?: string;
  json?: boolean;
}

export type Lines = (string | false | null | undefined)[];

/** A command with the flags that all which work on memories have. `usage` is its name and arguments. */
export function subcommand(parent: Command, usage: string, description: string, isDefault = false): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .option('--space <name>', 'work in one space')
    .option('--json', 'print JSON');
}

/** Runs an operation in the command's space. */
export function callFor<N extends OperationName>(
  command: Command,
  name: N,
  input: InputOf<N>,
): Promise<OutputOf<N>> {
  const client = clientOf(command);
  return withProgress(client, client.call(name, { ...input, space: command.opts<CommonFlags>().space }));
}

/** Runs an operation, and prints its result as JSON or as lines for a person. */
export async function show<N extends OperationName>(
  command: Command,
  name: N,
  input: InputOf<N>,
  lines: (result: OutputOf<N>) => Lines,
): Promise<void> {
  report(await callFor(command, name, input), command.opts<CommonFlags>().json, lines);
}

/** The words as typed, or stdin for `-`. */
export async function textFrom(words: readonly string[]): Promise<string> {
  return words.join(' ') === '-' ? readStdin() : words.join(' ');
}

export function briefLine({
  id,
  kind,
  title,
  date,
}: {
  id: string;
  kind: string;
  title: string;
  date: string | null;
}): string {
  return `${date ?? 'undated   '}  ${title}  (${kind}, ${id})`;
}

export function nextPage(offset: number | null | undefined): string | false {
  return typeof offset === 'number' && `There is more: add --offset ${offset}`;
}
