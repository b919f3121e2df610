import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { machine } from '../support/command.js';
import { everyFile, filesIn, jsonl } from '../support/scratch.js';
import { KEY, simpleChat, startImporting, zipOf } from './support.js';

it('previews counts, dates and redactions without writing, and recalls the chat as soon as it is imported', async () => {
  const keepsake = await startImporting();
  const chats = [
    simpleChat('nuts', 'I am allergic to peanuts, and carry an injector.'),
    simpleChat('key', `My key is ${KEY}`),
  ];
  const before = keepsake.vaultText();
  const preview = await keepsake.bring('c.json', [...chats, chats[0]], { write: false });
  expect(keepsake.vaultText()).toBe(before);
  expect(preview).toMatchObject({
    conversations: 2,
    added: 4,
    first_day: '2024-03-02',
    redacted: 1,
    redactions: [{ count: 1, first_in: 'About key' }],
  });
  expect(await keepsake.bring('c.json', [...chats, chats[0]])).toEqual({ ...preview, written: true });
  expect(keepsake.vaultText()).not.toContain(KEY);
  const agent = await keepsake.agent();
  const { additional_context } = await agent.call('hook_recall', {
    query: 'Do you remember that I am allergic to peanuts?',
  });
  expect(additional_context).toContain('carry an injector');
});

it('keeps interleaved JSONL in order, with each repeat of a line that has no id', async () => {
  const keepsake = await startImporting();
  const line = (conversation: string, text: string) => ({
    conversation,
    role: 'user',
    time: '2026-01-01T00:00:00Z',
    text,
  });
  const long = Array.from({ length: 30 }, (_, index) => `${index} ${'word '.repeat(1000)}`);
  const lines = [
    line('a', 'ok'),
    line('b', 'ok'),
    ...long.map((text) => line('a', text)),
    line('a', 'ok'),
    { ...line('a', 'x'), time: '2026-02-30' },
  ];
  expect(await keepsake.bring('c.jsonl', jsonl(lines))).toMatchObject({
    added: 33,
    skipped: [{ where: 'line 34' }],
  });
  expect(
    keepsake.archive
      .conversation({ source: 'jsonl', conversation: 'a', space: 'main' })!
      .messages.map(({ text }) => text),
  ).toEqual(['ok', ...long, 'ok']);
  expect((await keepsake.bring('c.jsonl', jsonl(lines))).added).toBe(0);
});

it('queues history for Events only on request, also when it was imported before', async () => {
  const keepsake = await startImporting();
  await keepsake.bring('other.json', [simpleChat('other')]);
  expect((await keepsake.bring('c.json', [simpleChat('a')])).events).toBeNull();
  const held = async () => (await keepsake.call('events_release', {})).messages;
  expect(
    (await keepsake.bring('c.json', [simpleChat('a'), simpleChat('b')], { events: true, write: false }))
      .events,
  ).toMatchObject({ conversations: 2, messages: 4 });
  expect(await held()).toBe(4);
  expect(
    (await keepsake.bring('c.json', [simpleChat('a'), simpleChat('b')], { events: true })).events,
  ).toMatchObject({ conversations: 2, messages: 4 });
  expect(await held()).toBe(2);
});

it('does not bring back what was forgotten, from an app or from an export', async () => {
  const keepsake = await startImporting();
  const folder = keepsake.putFolder('both', {
    'c.json': JSON.stringify([simpleChat('a')]),
    'Note.md': 'A private note',
  });
  await keepsake.importPath(folder);
  const { path } = await keepsake.call('export_path', { path: keepsake.root });
  await keepsake.call('forget', {
    identifiers: [keepsake.messages()[0]!.id, keepsake.catalog.ofKind('document')[0]!.id],
    write: true,
  });
  for (const source of [folder, path]) {
    const report = await keepsake.importPath(source);
    expect(report).toMatchObject({ added: 0, records_added: 0, skipped: [] });
    expect(report.left_out).toEqual([{ what: expect.stringContaining('forget'), count: 2 }]);
  }
  expect(keepsake.vaultText()).not.toMatch(/Question a|private note/);
});

it('makes one commit, however long it takes', async () => {
  const keepsake = await startImporting();
  await keepsake.services.sync.run({ offline: true });
  await keepsake.set('sync.commit_seconds', 0.05);
  const commits = () =>
    Number(
      execFileSync('git', ['rev-list', '--count', 'HEAD'], { cwd: keepsake.places.vault, env: keepsake.env }),
    );
  const before = commits();
  await keepsake.bring(
    'c.json',
    Array.from({ length: 300 }, (_, index) => simpleChat(`c${index}`)),
  );
  await keepsake.services.sync.run({ offline: true });
  expect(commits() - before).toBe(1);
});

it('takes uploads and gives the export to the owner alone, as streams', async () => {
  const keepsake = await startImporting();
  const request = (path: string, token: string, init = {}) =>
    fetch(keepsake.url + path, {
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      ...init,
    });
  const body = await zipOf(
    { 'conversations.json': JSON.stringify([simpleChat('a')]), pad: Buffer.alloc(9 << 20) },
    { compress: false },
  );
  const agent = await keepsake.agent();
  expect((await request('/api/import/uploads', agent.token, { method: 'POST', body: '{}' })).status).toBe(
    403,
  );
  expect((await request('/api/export', agent.token)).status).toBe(403);
  const { upload, path, bytes } = await (
    await request('/api/import/uploads?name=../../x.zip', keepsake.token, { method: 'POST', body })
  ).json();
  expect([bytes, path]).toEqual([body.length, join(keepsake.places.state, 'imports', upload, 'x.zip')]);
  expect((await keepsake.importPath(path)).added).toBe(2);
  await request(`/api/import/uploads/${upload}`, keepsake.token, { method: 'DELETE' });
  expect(existsSync(path)).toBe(false);
  const download = await request('/api/export', keepsake.token);
  expect(await keepsake.bring('back.zip', Buffer.from(await download.arrayBuffer()))).toMatchObject({
    format: 'Keepsake vault',
    messages: 2,
    added: 0,
  });
});

it('goes on after a kill, with every message once', { timeout: 120_000 }, async () => {
  const keepsake = machine();
  await keepsake.ok('init');
  const chats = Array.from({ length: 300 }, (_, index) => simpleChat(`c${index}`));
  const zip = filesIn(keepsake.root).write(
    'export.zip',
    await zipOf({ 'conversations.json': JSON.stringify(chats) }),
  );
  const { child, exited } = await keepsake.serve();
  const transcripts = join(keepsake.places.vault, 'transcripts');
  const first = keepsake.run(['import', zip, '--yes']);
  await vi.waitFor(() => expect(readdirSync(transcripts, { recursive: true }).length).toBeGreaterThan(10), {
    timeout: 60_000,
    interval: 2,
  });
  child.kill('SIGKILL');
  await exited;
  expect((await first).status).toBe(1);
  const arrived = Object.keys(everyFile(transcripts)).filter((path) => path.endsWith('.md')).length;
  expect(await keepsake.ok('import', zip, '--yes')).toContain(
    `Added ${(600 - 2 * arrived).toLocaleString('en')} messages`,
  );
  expect(await keepsake.call('vault_status', { wait: true })).toMatchObject({ messages: 600, problems: [] });
  expect(await keepsake.ok('export', 'all.zip')).toContain('600 messages');
});
