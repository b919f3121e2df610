import { type Command, Option } from 'commander';
import { clip, oneLine } from '../../base/text.js';
import type { InputOf, OutputOf } from '../../client/typed-client.js';
import { clientOf, readStdin, wholeNumber } from '../context.js';
import { report } from '../output.js';

interface Flags {
  space?: string;
  json?: boolean;
}

type RememberFlags = Flags & {
  title?: string;
  cue?: string[];
  date?: string;
  domain?: string;
  evidence?: string[];
  quote?: string[];
  track?: InputOf<'memory_add'>['target'];
  everywhere?: boolean;
};
type SearchFlags = Flags & {
  kind?: string;
  tag?: string;
  folder?: string;
  since?: string;
  until?: string;
  limit?: number;
  messages?: boolean;
  speaker?: string;
};

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function messageLine({
  id,
  speaker,
  time,
  text,
}: OutputOf<'source_message_read'>['messages'][number]): string {
  return `${time.slice(0, 16).replace('T', ' ')}  ${speaker}: ${clip(oneLine(text), 400)}  (${id})`;
}

async function remember(
  words: string[],
  { json, cue, quote, track, everywhere, ...rest }: RememberFlags,
  command: Command,
): Promise<void> {
  const content = words.join(' ') === '-' ? await readStdin() : words.join(' ');
  const client = clientOf(command);
  const written = await (track
    ? client.call('memory_add', {
        ...rest,
        target: track,
        content,
        cwd: everywhere ? undefined : process.cwd(),
      })
    : client.call('write_scene', { content, cues: cue, quotes: quote, own_words: true, ...rest }));
  report(written, json, ({ id, path }) => [`Remembered in ${path} (${id})`]);
}

async function search(words: string[], flags: SearchFlags, command: Command): Promise<void> {
  const { json, kind, since, until, limit, space, speaker, tag, folder } = flags;
  const [client, query] = [clientOf(command), words.join(' ')];
  if (flags.messages || speaker) {
    const date = since || until ? `${since ?? ''}..${until ?? ''}` : undefined;
    const found = await client.call('source_message_search', { query, date, speaker, limit, space });
    return report(found, json, ({ hits }) =>
      hits.length > 0 ? hits.map(messageLine) : ['No message found.'],
    );
  }
  if (query === '' && !tag && !folder) command.error('error: give words to search for');
  report(
    await client.call('memory_search', { query, kinds: kind, tags: tag, folder, since, until, limit, space }),
    json,
    ({ hits }) => [
      hits.length === 0 && 'No memory found. Add --messages to search what was said in chats.',
      ...hits.map(
        ({ id, kind, title, date, snippet }) =>
          `${title}  (${[kind, date, id].filter(Boolean).join(', ')})\n  ${snippet}`,
      ),
    ],
  );
}

async function show(identifier: string, { json, space }: Flags, command: Command): Promise<void> {
  report(
    await clientOf(command).call('read_memory', { identifier, with_evidence: true, space }),
    json,
    (memory) => [
      memory.title,
      [memory.kind, memory.date, memory.status, memory.domain, memory.path].filter(Boolean).join(' · '),
      memory.cues.length > 0 && `Cues: ${memory.cues.join(', ')}`,
      `\n${memory.body}`,
      ...memory.annotations.map(({ author, role, text }) => `\nNote by ${author ?? role ?? 'you'}: ${text}`),
      memory.evidence.length > 0 && '\nWhat was said:',
      ...memory.evidence.map((message) => `  ${messageLine(message)}`),
    ],
  );
}

async function recall(
  words: string[],
  { json, space, why, agent }: Flags & { why?: boolean; agent?: boolean },
  command: Command,
): Promise<void> {
  const recalled = await clientOf(command).call('hook_recall', {
    query: words.join(' '),
    simulation: true,
    space,
    cwd: process.cwd(),
    personal: !agent,
  });
  report(recalled, json, ({ additional_context, debug }) => [
    ...(why ? debug.stages : []).flatMap(({ stage, decisions }) => [
      `${stage}:`,
      ...decisions.map(({ kept, title = '', reason, scores = {} }) =>
        `  ${kept ? '+' : '-'} ${title && `${title}: `}${reason} ${Object.entries(scores)
          .map((score) => score.join(' '))
          .join(', ')}`.trimEnd(),
      ),
    ]),
    additional_context || 'Nothing would be recalled.',
  ]);
}

export function addMemoryCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option('--space <name>', 'work in one space')
      .option('--json', 'print JSON');

  add('remember', 'save a memory (a Scene), and learn the facts in it')
    .argument('<text...>', 'what to remember, or - for stdin')
    .option('--title <title>', 'default: its first words')
    .option('--cue <phrase>', 'a phrase that should bring it back (repeatable)', collect)
    .option('--date <date>', 'when it happened (default: today)')
    .option('--domain <name>', 'such as life or tech')
    .option('--evidence <id>', 'a message that it came from (repeatable)', collect)
    .option('--quote <phrase>', 'the same, by its exact words (repeatable)', collect)
    .addOption(
      new Option('--track <track>', "as a note for agents; project and key belong to this folder's project")
        .choices(['memory', 'user', 'project', 'key', 'daily'])
        .conflicts(['title', 'cue', 'domain', 'evidence', 'quote']),
    )
    .option('--everywhere', 'with --track key: for every project')
    .action(remember);

  add('search', 'search your memories, or with --messages your chats')
    .argument('[words...]')
    .option('--kind <kinds>', 'such as scene,event')
    .option('--tag <tags>', 'with all of these tags')
    .option('--folder <path>', 'in this folder of the vault')
    .option('--messages', 'search what was said instead')
    .option('--speaker <name>', 'only messages by this speaker')
    .option('--since <date>', 'from this day')
    .option('--until <date>', 'up to this day')
    .option('--limit <n>', 'at most this many', wholeNumber)
    .action(search);

  add('show', 'read one memory with the words that it came from')
    .argument('<identifier>', 'an id, a path in the vault, a title or a [[link]]')
    .action(show);

  add('recall', 'see what a chat would be reminded of by a message')
    .argument('<message...>')
    .option('--why', 'show what each stage kept or dropped')
    .option('--agent', 'as an agent in this folder would be, without your private life')
    .action(recall);
}
