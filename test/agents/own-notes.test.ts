import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readAttachment, storeAttachment } from '../../src/vault/attachments.js';
import { agentSession } from '../support/agent.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { filesIn, scratch } from '../support/scratch.js';

const NOTES = {
  'Recipes/Sourdough.md':
    '---\naliases: [酸面包]\ntags: [baking]\n---\n# Country loaf\nFeed the [[starter#Care|culture]] first. #kitchen/bread\n' +
    'See [flour](../Pantry/Rye%20flour.md), [[Nowhere]], ![[loaf.png]], `[[Code]] #code` and issue #12.\n',
  'Recipes/Starter.md': 'The rye starter is called Bertha and lives behind the kettle. For [[酸面包]].\n',
  'Garden/Starter.md': 'Seed starter trays. #kitchen\n```\n[[Sourdough]]\n```\n',
  'Pantry/Rye flour.md': 'From the mill. [[recipes/sourdough]]\n',
  'Pantry/Sealed.md': '---\nspace: other\n---\n[[Sourdough]] [[Nowhere]]\n',
};

it('opens a note by link, title or alias, with its tags, links and backlinks', async () => {
  const keepsake = await startKeepsake({ files: NOTES });
  const { call } = await keepsake.agent();
  for (const identifier of ['[[Sourdough#Method|bread]]', 'country LOAF', '酸面包', 'sourdough.md']) {
    const { path, tags, links, backlinks } = await call('read_memory', { identifier });
    expect([path, tags]).toEqual(['Recipes/Sourdough.md', ['baking', 'kitchen/bread']]);
    expect(links.map((link) => link.path ?? link.target)).toEqual([
      'Recipes/Starter.md',
      'Pantry/Rye flour.md',
      'Nowhere',
    ]);
    expect(backlinks.map((link) => link.path)).toEqual(['Pantry/Rye flour.md', 'Recipes/Starter.md']);
  }
  await expect(call('read_memory', { identifier: 'Starter' })).rejects.toThrow(
    'Garden/Starter.md, Recipes/Starter.md',
  );
  await expect(call('read_memory', { identifier: '[[Sealed]]' })).rejects.toThrow('No memory is known');
  keepsake.write('Pantry/Rye flour.md', 'From the mill.\n');
  await keepsake.settle();
  expect((await call('read_memory', { identifier: 'Sourdough' })).backlinks).toHaveLength(1);
});

it('searches by tag and folder, and recalls only from the folders that were opted in', async () => {
  const { call, set, recalledIds } = await startKeepsake({ files: NOTES });
  const paths = async (input) => (await call('memory_search', input)).hits.map(({ path }) => path).sort();
  expect(await paths({ tags: '#Kitchen' })).toEqual(['Garden/Starter.md', 'Recipes/Sourdough.md']);
  expect(await paths({ query: 'starter', tags: ['kitchen', 'baking'] })).toEqual(['Recipes/Sourdough.md']);
  expect(await paths({ query: 'starter', folder: './garden/' })).toEqual(['Garden/Starter.md']);
  expect([await paths({ folder: 'Gar' }), await paths({ tags: 'code' })]).toEqual([[], []]);
  const question = 'Where does Bertha the rye starter live?';
  await set('recall.folders', ['Garden']);
  expect(await recalledIds(question)).toEqual([]);
  await set('recall.folders', ['Garden', 'Recipes/']);
  expect(await recalledIds(question)).toContain(
    (await call('read_memory', { identifier: 'Recipes/Starter' })).id,
  );
});

it('writes into the folders that are there, and shows no journal as the daily log', async () => {
  const root = scratch();
  filesIn(root).write('vault/Daily/2026-12-19.md', 'Cried all evening.');
  filesIn(root).write('vault/Attachments/cat.png', 'picture');
  filesIn(root).write('vault/Transcripts/talk.md', 'A talk.');
  const { call, write, settle, places, services, importChat } = await startKeepsake({
    root,
    clock: testClock('2026-12-20T10:00:00Z'),
  });
  write('Daily/2026-12-20.md', 'Cried again.');
  await settle();
  expect((await call('memory_add', { target: 'daily', content: 'Mended the build.' })).path).toMatch(
    /^Daily\/2026\/12\//,
  );
  expect(await importChat('chat', ['Hello', 'Hi'])).toHaveLength(2);
  const stored = await storeAttachment(services.vault, Buffer.from('text'), 'txt');
  expect(String(readAttachment(services.vault, stored))).toBe('text');
  const names = readdirSync(places.vault).map((name) => name.toLowerCase());
  expect(names).toEqual([...new Set(names)]);
  const { text } = await call('memory_context', {});
  expect(text).toContain('Mended the build.');
  expect(text).not.toContain('Cried');
});

it('adopts the notes of any folder as documents, and leaves the records of an older vault what they were', async () => {
  const paths = [
    'Events/Party.md',
    'Notes/User/Me.md',
    'Projects/Kitchen/notes/Tiles.md',
    'Projects/Kitchen/Plan.md',
  ];
  async function kindsAfter(more: object) {
    const root = scratch();
    for (const path of paths) filesIn(root).write(`vault/${path}`, 'About marzipan.');
    for (const [path, text] of Object.entries(more)) filesIn(root).write(`vault/${path}`, text);
    const { view } = await startKeepsake({ root });
    return paths.map((path) => [view.at(path)!.kind, view.at(path)!.project].join(' ').trim());
  }
  expect(await kindsAfter({})).toEqual(paths.map(() => 'document'));
  expect(await kindsAfter({ 'keepsake.yaml': 'format: 1' })).toEqual([
    'event',
    'user',
    'project Kitchen',
    'document Kitchen',
  ]);
});

it('brings up nothing of private life in a project until that is allowed, and still finds it', async () => {
  const keepsake = await startKeepsake({ clock: testClock('2026-12-20T10:00:00Z') });
  const { call, set, root, importChat, write, settle } = keepsake;
  const cwd = await repository(root, 'shop');
  await importChat('night', ['Why did Sam and I break up? The module of my life is gone.', 'Tell me more.']);
  write('events/fight.md', 'Argued with Sam about the Vesuvius launch party.');
  await call('write_scene', { content: 'My sister Orla cried at the Kestrel wedding.' });
  await call('write_scene', { content: 'The Heron database is deployed from the blue server.' });
  await call('memory_todo', {
    action: 'add',
    target: 'life',
    content: 'Book Sam a therapist',
    due: '2026-12-20',
  });
  await settle();
  const asked = [
    'why did we break up the module?',
    'What happened at the Vesuvius launch party?',
    'What happened with Orla at the Kestrel wedding?',
    'Where is the Heron database deployed from?',
  ];
  async function told() {
    const session = await agentSession(keepsake, cwd);
    const texts = [await session.start()];
    for (const prompt of asked) texts.push(await (await agentSession(keepsake, cwd)).ask(prompt));
    return texts.map((text) => /Sam|Orla|Heron/.test(text));
  }
  expect(await told()).toEqual([false, false, false, false, true]);
  expect((await call('memory_search', { query: 'Vesuvius', cwd })).hits).toHaveLength(1);
  expect((await call('source_message_search', { query: 'Sam' })).hits).not.toEqual([]);
  const trial = { query: asked[1], cwd, personal: true, simulation: true };
  expect((await call('hook_recall', trial)).additional_context).toContain('Vesuvius');
  const agent = await keepsake.agent();
  expect((await agent.call('hook_recall', trial)).additional_context).not.toMatch(/Vesuvius|Sam/);
  await set('recall.personal_in_projects', true);
  expect(await told()).toEqual([true, true, true, true, true]);
});
