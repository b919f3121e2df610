import { hash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { jsonl } from '../support/scratch.js';
import { KEY, PNG, startImporting, zipOf } from './support.js';

const hashed = (directory: string) => `projects/${hash('sha1', directory).slice(0, 12)}`;

it("reads maestro-memory's tracks, todos and queue, and matches its projects now or later", async () => {
  const keepsake = await startImporting();
  const [shop, blog] = [keepsake.putFolder('shop', { a: '' }), keepsake.putFolder('blog', { a: '' })];
  const link = join(keepsake.root, 'link');
  symlinkSync(shop, link, 'junction');
  const store = keepsake.putFolder('store', {
    'MEMORY.md':
      '[2026-01-02] Use pnpm\r\n§\r\n[2026-01-03] [summary:pnpm] use pnpm.§\n[2026-01-04 09:30] See\n§ 12 of the lease [summary:Lease]\n',
    'MEMORY-archive.md': '[2025-01-01] Use yarn',
    'USER.md': 'Session ID: abc-123\n§\n喜欢简洁的回答',
    'daily/2026-01-05.md': '[09:15] Shipped the cart\n§\n[18:00] session ended',
    'TODOS-work.md':
      '<!-- Entries are parted by\n§\n-->\n[2026-01-02 10:00] [id: 0a1b2c3d] [q1] [due: 2026-02-01] [status: done] [cat: tax] [done: 2026-01-20 11:00]\nFile the return',
    [`${hashed(shop)}/KEY.md`]:
      '[id:1a2b3c4d] [2026-01-02] [git main@abc] [branch:main,dev] [dsh-only] Never force-push',
    [`${hashed(shop)}/TODOS.md`]: '[2026-01-02 10:00]\nFix the cart',
    [`${hashed(blog)}/MEMORY.md`]: '[2026-01-02] Posts live in content/',
    'SUGGESTIONS.jsonl': `${jsonl([{ time: '2026-01-06T00:00:00Z', target: 'user', content: 'Likes tea', reason: 'Said so', hits: 2 }])}broken\n`,
  });
  const report = await keepsake.importPath(store, { projects: [link] });
  expect(report).toMatchObject({
    format: 'maestro-memory',
    skipped_count: 1,
    kinds: { memory: 3, user: 1, daily: 1, todo: 2, key: 1, project: 1, suggestion: 1 },
  });
  expect(report.notes).toEqual([expect.stringContaining(`${hashed(blog)} matches no directory`)]);
  const { catalog } = keepsake;
  expect(
    catalog
      .ofKind('memory')
      .map(({ body, date, status, fields }) => [body, date, status, fields.summary])
      .sort(),
  ).toEqual([
    ['See\n§ 12 of the lease', '2026-01-04', 'active', 'Lease'],
    ['Use pnpm', '2026-01-02', 'active', 'pnpm'],
    ['Use yarn', '2025-01-01', 'archived', undefined],
  ]);
  expect(catalog.ofKind('daily')).toMatchObject([
    { body: 'Shipped the cart', time: '2026-01-05T09:15:00+08:00' },
  ]);
  expect(catalog.get('0a1b2c3d')).toMatchObject({
    body: 'File the return',
    status: 'done',
    fields: {
      target: 'work',
      due: '2026-02-01',
      quadrant: 'q1',
      category: 'tax',
      done_at: '2026-01-20T11:00:00+08:00',
    },
  });
  expect(catalog.ofKind('suggestion')).toMatchObject([
    { body: 'Likes tea', status: 'pending', fields: { target: 'user' } },
  ]);
  const context = async (cwd: string) => (await keepsake.call('memory_context', { cwd, branch: 'dev' })).text;
  expect(await context(shop)).toContain('Never force-push');
  expect(await context(blog)).not.toMatch(/Never force-push|Posts live/);
  expect(await keepsake.importPath(store, { projects: [blog] })).toMatchObject({
    records_added: 0,
    notes: [],
  });
  expect(await context(blog)).toContain('Posts live in content/');
  expect((await keepsake.settle()).problems).toEqual([]);
});

it('suggests each rule of CLAUDE.md and AGENTS.md once, for its project or for all', async () => {
  const keepsake = await startImporting();
  const rules =
    '# CLAUDE.md\n\n@AGENTS.md\n\n## Style\n\n- Use tabs\n  - also in YAML\n- 不要提交密钥\n\nRun the tests with:\n\n```sh\n# all\nnpm test\n```\n';
  await keepsake.importPath(
    keepsake.putFolder('shop', { 'CLAUDE.md': rules, 'AGENTS.md': '* Use tabs\n  - also in YAML\n' }),
  );
  await keepsake.bring('../user/.claude/CLAUDE.md', 'Answer briefly.');
  const found = keepsake.catalog
    .ofKind('suggestion')
    .map(({ body, status, project, fields }) => [body, status, fields.target, project?.slice(0, 4)]);
  expect(found.sort()).toEqual([
    ['Answer briefly.', 'pending', 'key', undefined],
    ['Run the tests with:\n\n```sh\n# all\nnpm test\n```', 'pending', 'key', 'shop'],
    ['Use tabs\n  - also in YAML', 'pending', 'key', 'shop'],
    ['不要提交密钥', 'pending', 'key', 'shop'],
  ]);
  expect(keepsake.catalog.ofKind('key')).toEqual([]);
});

it("files Claude Code's memory by type, under the directory that its sessions ran in", async () => {
  const keepsake = await startImporting();
  const shop = keepsake.putFolder('shop', { a: '' });
  const note = (type: string, body: string) =>
    `---\nname: ${type} note\ndescription: About ${type}\ntype: ${type}\n---\n${body}`;
  const project = keepsake.putFolder(shop.replace(/[^A-Za-z0-9]/g, '-'), {
    's1.jsonl': jsonl([{ cwd: shop }]),
    'memory/MEMORY.md': '- [Role](user.md) — who she is\n- Deploy on Mondays',
    'memory/user.md': note('user', 'She is a bookseller'),
    'memory/testing.md': note('feedback', 'Do not mock the database'),
    'memory/cart.md': note('project', 'The cart is being rewritten'),
  });
  expect(await keepsake.importPath(join(project, 'memory'))).toMatchObject({
    kinds: { user: 1, project: 1, suggestion: 2 },
    notes: [],
  });
  const { text } = await keepsake.call('memory_context', { cwd: shop });
  expect(text).toMatch(/bookseller[\s\S]*cart is being rewritten/);
  expect(text).not.toContain('mock the database');
});

it('keeps a folder of notes with its names, keys and images, and lets no foreign key hide one', async () => {
  const keepsake = await startImporting();
  const notes = {
    'Trips/京都.md':
      '---\ndate: 2023年9月12日\ntags: travel\nproject: [a, b]\nstatus: deleted\nspace: outer\nrating: 7\n---\nTemples, and ![[gate.png]].',
    'Trips/gate.png': PNG,
    'archive/Broken.md': '---\ntitle: 计划: 周末\n---\nA picnic',
    'Template.md': '---\ncreated: {{date}}\n---\nBlank',
    [`${KEY}.md`]: `---\npassword: hunter2x\n---\nexport KEY=${KEY}`,
    '.obsidian/plugins/data.md': 'Settings',
  };
  const report = await keepsake.importPath(keepsake.putFolder('Notes', notes));
  expect(report).toMatchObject({
    format: 'Markdown notes',
    records_added: 4,
    files_added: 1,
    redacted: 1,
    skipped_count: 0,
  });
  const trip = keepsake.catalog.at('documents/Notes/Trips/京都.md')!;
  expect(trip).toMatchObject({
    title: '京都',
    date: '2023-09-12',
    tags: ['travel'],
    space: 'main',
    status: 'active',
  });
  expect(keepsake.read(trip.path)).toMatch(/original_space: outer\nrating: 7/);
  expect(keepsake.bytes('documents/Notes/Trips/gate.png')).toEqual(PNG);
  expect(await keepsake.searchIds('temples')).toEqual([trip.id]);
  expect(keepsake.catalog.at('documents/Notes/archive/Broken.md')!.body).toBe(notes['archive/Broken.md']);
  expect(keepsake.catalog.at('documents/Notes/Template.md')!.body).toContain('{{date}}');
  expect(keepsake.vaultText() + JSON.stringify(report)).not.toMatch(new RegExp(`${KEY}|hunter2x`));
  expect((await keepsake.settle()).problems).toEqual([]);
  expect(
    (await keepsake.bring('Notes (1).zip', await zipOf({ ...notes, 'New.md': 'New' }))).records_added,
  ).toBe(1);
});

it('makes notes Scenes on request, which recall finds', async () => {
  const keepsake = await startImporting();
  await keepsake.bring('Peanuts.md', 'I am allergic to peanuts, and carry an injector.', {
    notes_as: 'scene',
  });
  expect(await keepsake.recalledIds('Do you remember that I am allergic to peanuts?')).toEqual([
    keepsake.catalog.at('scenes/Peanuts.md')!.id,
  ]);
});
