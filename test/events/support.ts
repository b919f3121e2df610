import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE_MS } from '../../src/base/clock.js';
import { appendMessages } from '../../src/vault/transcript/append.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const START = '2026-03-02T10:00:00Z';

export const CAT = [
  'My cat Mochi stopped eating, so I took her to the vet.',
  'Poor Mochi. What did the vet find?',
  'The vet says Mochi has a cracked tooth, and pulling it costs 240 euros.',
  'A cracked tooth would explain why Mochi stopped eating.',
];
export const CAT_NEXT_DAY = [
  'The vet pulled the cracked tooth this morning and Mochi is eating again.',
  'What a relief that Mochi is eating without that tooth.',
];
export const DEPLOY = [
  'The billing deploy fails because the Postgres migration times out.',
  'A migration that locks the invoices table in Postgres can time out a deploy.',
  'I split the Postgres migration into batches and the billing deploy went through.',
  'Batches keep the migration from locking Postgres for the whole deploy.',
];

type Options = Parameters<typeof startKeepsake>[0];

/** An owner with a clock of its own, and what the tests of Events keep doing with it. */
export async function startEvents({
  clock = testClock(START),
  ...options
}: Options & { clock?: ReturnType<typeof testClock> } = {}) {
  const keepsake = await startKeepsake({ clock, profile: { user: 'Mei', assistant: 'Ash' }, ...options });
  const { vault } = keepsake.services;
  await keepsake.tickEvents({ tagging: false });
  const all = () => vault.catalog.ofKind('event').sort((a, b) => a.path.localeCompare(b.path));
  return {
    ...keepsake,
    clock,
    vault,
    all,
    active: () => all().filter(({ status }) => status === 'active'),
    tick: () => keepsake.tickEvents(),
    run: () => keepsake.call('events_run', { include_recent: true }),
    status: async (conversation = 'chat') =>
      (await keepsake.call('events_status', { conversation })).conversations[0]!,
    said: (event: { evidence: readonly { id?: string }[] }) =>
      event.evidence.map(({ id }) => vault.archive.stored(id!)!.text),
    /** Archives live talk, a minute a message: the user first, unless a message says otherwise. */
    async talk(
      texts: (string | object)[],
      { conversation = 'chat', space = 'main', project = undefined as string | undefined } = {},
    ) {
      const messages = texts.map((given, at) => {
        const role = at % 2 ? 'assistant' : 'user';
        clock.advance(MINUTE_MS);
        const own = typeof given === 'string' ? { text: given } : given;
        return { role, speaker: at % 2 ? 'Ash' : 'Mei', time: vault.now(), text: '', ...own } as const;
      });
      return (await appendMessages(vault, { source: 'test', conversation, space, project }, messages)).ids;
    },
    /** The vault's own files, to see that nothing changed. */
    files: () => Object.entries(everyFile(vault.root)).filter(([path]) => !path.startsWith('.')),
  };
}

export type Events = Awaited<ReturnType<typeof startEvents>>;

/** What a sync that meets no conflict would bring. */
export async function carry(
  from: Events,
  to: Events,
  folders = ['transcripts', 'events', 'tracks', 'settlements'],
) {
  for (const folder of folders.filter((name) => existsSync(join(from.vault.root, name))))
    cpSync(join(from.vault.root, folder), join(to.vault.root, folder), { recursive: true, force: false });
  for (const { path, fields } of from.vault.catalog.ofKind('settlement'))
    if (folders.includes('settlements') && fields.device === from.vault.device)
      to.write(path, from.read(path));
  await to.settle();
}

type Input = ReturnType<typeof JSON.parse>;
export const numbersOf = ({ messages }: Input) => messages.map(({ n }: Input) => n);

/** What a sensible model would say: one Track, one Event, extended if there is one. */
export const SENSIBLE = {
  router: (input: Input) => ({
    tracks: [
      {
        ref: input.tracks[0]?.ref ?? 'new',
        subject: 'The subject',
        throughline: 'It goes on.',
        messages: numbersOf(input),
      },
    ],
  }),
  curator: (input: Input) => ({
    events: [
      {
        action: input.events.length ? 'extend' : 'create',
        bases: input.events.slice(0, 1).map(({ ref }: Input) => ref),
        messages: numbersOf(input),
      },
    ],
  }),
  writer: (input: Input) => ({
    title: 'An account',
    body: input.messages.map(({ text }: Input) => text).join(' ') || 'A picture.',
  }),
  tagging: (_input: Input) => ({ domain: 'life', entities: [] }),
  vision: (_input: Input) => 'A sign that reads Harbour Inn.',
};

export type Job = keyof typeof SENSIBLE;
type Script = Record<Job, (input: Input) => unknown>;

/** A chat service whose model names are the jobs. A script returns an answer, raw text, or an HTTP status. */
export async function scriptedModels(own: Partial<Script> = {}) {
  const script: Script = { ...SENSIBLE, ...own };
  const asked: { job: Job; system: string; input: Input }[] = [];
  const server = await scriptedServer(async ({ body }, response) => {
    const [job, [system, user]] = [body.model as Job, body.messages];
    const input = job === 'vision' ? user.content : JSON.parse(user.content);
    asked.push({ job, system: system.content, input });
    const answer = await script[job](input);
    if (typeof answer === 'number') return response.writeHead(answer).end('{}');
    const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
    return { choices: [{ message: { content } }], usage: { total_tokens: 1000 } };
  });
  const settings = (jobs: Job[] = ['router', 'curator', 'writer']) => ({
    upstreams: { mock: { url: `${server.url}/v1` } },
    chat_models: Object.fromEntries(jobs.map((job) => [job, `mock/${job}`])),
  });
  return {
    script,
    asked,
    settings,
    jobs: () => asked.map(({ job }) => job),
    last: (job: Job) => asked.findLast((one) => one.job === job)!,
    async serve(keepsake: Pick<Events, 'set'>, jobs?: Job[]) {
      for (const [key, value] of Object.entries(settings(jobs))) await keepsake.set(key, value);
    },
  };
}

export async function startWithModels(own: Partial<Script> = {}, jobs?: Job[]) {
  const [keepsake, model] = [await startEvents(), await scriptedModels(own)];
  await model.serve(keepsake, jobs);
  return { ...keepsake, model };
}
