import type { Command } from 'commander';
import { wholeNumber } from '../context.js';
import { show, subcommand } from '../subcommand.js';

const BAR_CELLS = 20;

function levelLine([name, level]: [string, number]): string {
  const bar = '█'.repeat(Math.round(level * BAR_CELLS)).padEnd(BAR_CELLS, '·');
  return `${name.replace('_', ' ').padEnd(17)} ${bar} ${level.toFixed(2)}`;
}

function mood({ limit }: { limit: number }, command: Command): Promise<void> {
  return show(command, 'mood_read', { limit }, ({ affect, relationship, readings, total }) =>
    total === 0
      ? ['No mood has been evaluated yet. It needs features.mood, a chat model, and a few replies in a chat.']
      : [
          ...[affect, relationship].map((levels) => `${Object.entries(levels).map(levelLine).join('\n')}\n`),
          ...readings.map(({ time, thought }) => `${time.slice(0, 16).replace('T', ' ')}  ${thought}`),
        ],
  );
}

function dreams(numbers: string[], { limit }: { limit: number }, command: Command): Promise<void> {
  return show(command, 'dream_read', { index: numbers.join() || undefined, limit }, ({ dreams, total }) => [
    total === 0 && 'There is no dream yet. It needs features.dreams, a chat model, and recent memories.',
    ...dreams.map(
      ({ index, date, title, body }) =>
        `Dream ${index} of ${total}, ${date ?? 'undated'}: ${title}\n${body}\n`,
    ),
  ]);
}

function chores(_flags: object, command: Command): Promise<void> {
  return show(command, 'chores_run', {}, ({ attempted, missing }) => {
    const done = Object.entries(attempted).flatMap(([feature, count]) =>
      count > 0 ? [`${feature}: ${count} attempted`] : [],
    );
    return [done.length === 0 && 'Nothing was due.', ...done, ...missing];
  });
}

export function addCompanionCommands(program: Command): void {
  subcommand(program, 'mood', "show the assistant's mood")
    .option('--limit <n>', 'this many readings', wholeNumber, 5)
    .action(mood);
  subcommand(program, 'dream [numbers...]', 'read dreams; 1 is the newest')
    .option('--limit <n>', 'this many of the newest', wholeNumber, 1)
    .action(dreams);
  subcommand(
    program,
    'chores',
    'run the background jobs that are due: Arc filing, relations, mood and dreams',
  ).action(chores);
}
