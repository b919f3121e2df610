// Every way of hiding, crossed with every way of reading.
import { describe, expect, it } from 'vitest';
import { startGateway } from '../support/gateway.js';
import { filesIn, scratch } from '../support/scratch.js';

const SECRET = 'zanzibar';
const BODY = `My therapy ticket for the Quillon ferry is kept in ${SECRET}.`;
const QUERY = 'Where is my Quillon ferry ticket kept?';
const file = (keys = '') =>
  `---\nid: hidden\ndate: ${new Date().toJSON().slice(0, 10)}\nfavorite: true\n${keys}\n---\n${BODY}\n`;

/** `finds` is searching or listing, `opens` is by id, and `surfaces` is unasked. */
const READERS = {
  opens: {
    read_memory: ({ call, id }) => call('read_memory', { identifier: id }),
    'memory_search by id': ({ call, id }) => call('memory_search', { id }),
    source_message_read: ({ call, id }) => call('source_message_read', { ids: [id] }),
  },
  finds: {
    memory_search: ({ call, cwd }) => call('memory_search', { query: QUERY, cwd }),
    memory_list: ({ call, kind, cwd }) => call('memory_list', { kind, cwd }),
    source_message_search: ({ call, cwd }) => call('source_message_search', { query: QUERY, cwd }),
    read_favorites: ({ call }) => call('read_favorites', {}),
  },
  surfaces: {
    hook_recall: ({ call, cwd }) =>
      call('hook_recall', { query: QUERY, cwd }).then(({ debug, ...rest }) => rest),
    host_hook: ({ call, cwd }) => call('host_hook', { event: 'prompt', prompt: QUERY, session_id: 's', cwd }),
    memory_context: ({ call, cwd }) => call('memory_context', { cwd }),
    resume: ({ call }) =>
      call('resume', { selection: { messages: 'recent', favorites: false, shadow: false } }),
    gateway: async ({ gateway }) => {
      await gateway.openai.chat.completions.create({
        model: 'm',
        messages: [{ role: 'user', content: QUERY }],
      });
      return gateway.upstream.last().body;
    },
  },
};
const EVERY = Object.keys(READERS);

/** Each gives the ways of reading that it closes. The others must stay open, which shows that the readers work. */
const HIDINGS = {
  nothing: { closes: [] },
  'another space': { keys: 'space: work', space: 'work', closes: EVERY },
  'another project': { keys: 'project: other', records: true, closes: ['finds', 'surfaces'] },
  'a seal': { keys: 'unlock_at: 2099-01-01', records: true, closes: EVERY },
  'surface: false': { keys: 'surface: false', records: true, closes: ['surfaces'] },
  'an excluded domain': {
    keys: 'domain: inner',
    settings: { 'domain_policies.inner': 'excluded' },
    closes: ['surfaces'],
  },
  'a conflict': { keys: 'conflict_of: "[[scenes/other]]"', records: true, closes: ['finds', 'surfaces'] },
  ...Object.fromEntries(
    ['archived', 'superseded', 'deleted'].map((status) => [
      status,
      { keys: `status: ${status}`, records: true, closes: ['finds', 'surfaces'] },
    ]),
  ),
  forgetting: { forget: true, closes: EVERY },
};

async function waysOpen(folder: string | undefined, kind: string, hiding) {
  const gateway = await startGateway({
    files: folder ? { [`${folder}/hidden.md`]: file(hiding.keys) } : {},
    settings: { 'features.favorites': true, ...hiding.settings },
  });
  const [message] = folder ? [] : await gateway.importChat('chat', [BODY, 'Noted.'], { space: hiding.space });
  const id = message?.id ?? 'hidden';
  if (hiding.forget) await gateway.call('forget', { identifiers: [id], write: true });
  const { call } = await gateway.agent();
  const cwd = scratch();
  filesIn(cwd).write('README', '');
  const open = [];
  for (const [way, readers] of Object.entries(READERS))
    for (const [name, read] of Object.entries(readers)) {
      const result = await read({ call, gateway, id, kind, cwd }).catch((error) => {
        if (!['not_found', 'locked'].includes(error.code)) throw error;
        return error.message;
      });
      if (JSON.stringify(result).includes(SECRET)) open.push([way, name]);
    }
  return open;
}

describe.each([
  ['scene', 'scenes'],
  ['event', 'events'],
  ['user', 'notes/user'],
  ['scene', undefined],
])('a %s in %s', (kind, folder) => {
  it.each(Object.entries(HIDINGS).filter(([, { records }]) => folder || !records))(
    'hidden by %s',
    async (_name, hiding) => {
      const open = await waysOpen(folder, kind, hiding);
      expect(open.filter(([way]) => hiding.closes.includes(way))).toEqual([]);
      expect(new Set(open.map(([way]) => way))).toEqual(
        new Set(EVERY.filter((way) => !hiding.closes.includes(way))),
      );
    },
  );
});

it.each([
  ['diary', 'diary', 'diary'],
  ['dream', 'dreams', 'dream_read'],
  ['mood', 'moods', 'mood'],
  ['memo', 'memos', 'memos'],
  ['shadow', 'shadows', 'window_shadows'],
])('shows an agent no %s while its switch is off', async (kind, folder, feature) => {
  expect(await waysOpen(folder, kind, {})).toEqual([]);
  const open = await waysOpen(folder, kind, { settings: { [`features.${feature}`]: true } });
  expect(open.map(([, name]) => name)).toEqual(expect.arrayContaining(['read_memory', 'memory_list']));
});
