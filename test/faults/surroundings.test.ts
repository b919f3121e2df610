import { execFileSync } from 'node:child_process';
import { existsSync, promises, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startGateway } from '../support/gateway.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const KEY = 'The spare key is with the baker.';
const ASK = 'Who has my spare key?';
const failure = (code: string) => Object.assign(new Error(code), { code });

/** Until the result is called, no file can be written below the folder. A full disk takes half of it first. */
function breakDisk(folder: string, code: string) {
  const { open } = promises;
  const spy = vi.spyOn(promises, 'open').mockImplementation(async (path, flags, mode) => {
    if (!String(path).startsWith(folder) || flags === 'r') return open(path, flags, mode);
    if (code !== 'ENOSPC') throw failure(code);
    const handle = await open(path, flags, mode);
    return Object.assign(handle, {
      writeFile: (data) =>
        handle.write(data.slice(0, data.length >> 1)).then(() => Promise.reject(failure(code))),
    });
  });
  syncBuiltinESMExports();
  const mend = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(mend);
  return mend;
}

it.each([
  ['ENOSPC', 'disk is full'],
  ['EROFS', 'read-only'],
  ['EACCES', 'Permission'],
])('refuses writes on %s by name, tears no file, and goes on afterwards', async (code, cause) => {
  const keepsake = await startKeepsake();
  const { id, rev, path } = await keepsake.call('write_scene', { content: KEY });
  const turn = (receipt_id: string) =>
    keepsake.call('turn_record', {
      receipt_id,
      window_id: 'w',
      user_message: `turn ${receipt_id}`,
      assistant_message: 'ok',
    });
  await turn('1');
  const files = () =>
    ['scenes', 'transcripts'].map((folder) => everyFile(join(keepsake.places.vault, folder)));
  const before = files();
  const mend = breakDisk(keepsake.places.vault, code);
  for (const write of [
    () => keepsake.call('write_scene', { content: 'New.' }),
    () => keepsake.call('edit_memory', { identifier: id, rev, content: 'Other.' }),
    () => turn('2'),
  ])
    await expect(write()).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining(cause),
    });
  expect(files()).toEqual(before);
  expect(await keepsake.recalledIds(ASK)).toEqual([id]);
  mend();
  await keepsake.call('edit_memory', { identifier: id, rev, content: 'Other.' });
  await turn('2');
  expect(keepsake.read(path)).toContain('Other.');
  expect(await keepsake.settle()).toMatchObject({ records: 1, messages: 4, problems: [] });
});

it('never commits a vault that vanished as a deletion, and carries on when it is back', async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`scenes/${n}.md`, `Note ${n}`]));
  const keepsake = await startKeepsake({ files });
  const { vault } = keepsake.places;
  await keepsake.call('sync', {});
  const committed = () =>
    String(
      execFileSync('git', ['ls-tree', '-r', '--name-only', 'HEAD', 'scenes'], {
        cwd: vault,
        env: keepsake.env,
      }),
    )
      .trim()
      .split('\n');
  renameSync(vault, `${vault}-away`);
  await expect(keepsake.call('write_scene', { content: KEY })).rejects.toThrow('is gone');
  await expect(keepsake.call('sync', {})).rejects.toThrow();
  expect(existsSync(vault)).toBe(false);
  renameSync(`${vault}-away`, vault);
  await keepsake.call('write_scene', { content: KEY });
  await keepsake.call('sync', {});
  expect([(await keepsake.settle()).records, committed().length]).toEqual([31, 31]);
  for (const name of readdirSync(vault))
    if (!name.startsWith('.')) rmSync(join(vault, name), { recursive: true });
  await keepsake.call('sync', {}).catch(() => undefined);
  expect(committed()).toHaveLength(31);
});

it('says that the vault is gone, to a caller and in a chat, whose turns are archived once it is back', async () => {
  const keepsake = await startGateway();
  const [{ vault }, chat] = [keepsake.places, keepsake.window()];
  await chat.say('My tent is green.');
  await expect.poll(() => keepsake.archived().flat()).toHaveLength(2);
  renameSync(vault, `${vault}-away`);
  await expect(keepsake.call('memory_search', { query: 'tent' })).rejects.toThrow('is gone');
  expect((await keepsake.call('vault_status', {})).missing.join()).toContain('is gone');
  await chat.say('My sled is yellow.');
  expect(keepsake.asked()).toContain('not saving this chat');
  renameSync(`${vault}-away`, vault);
  await keepsake.settle();
  await chat.say('My kayak is red.');
  expect(keepsake.asked()).not.toContain('not saving');
  await expect
    .poll(() =>
      keepsake
        .archived()
        .flat()
        .filter((text) => text.startsWith('My')),
    )
    .toEqual(['My tent is green.', 'My sled is yellow.', 'My kayak is red.']);
});

it.each([
  ['rubbish', (text: string) => `\0\xff{"${text.slice(7, 90)}`],
  ['half of itself', (text: string) => text.slice(0, text.length >> 1)],
])('starts with every cache replaced by %s, and answers as before', async (_name, damage) => {
  const server = await scriptedServer(({ body }) => ({
    data: body.input.map((text) => ({ embedding: [1, Number(/key|lock/.test(text)) * 9, text.length % 2] })),
  }));
  const first = await startKeepsake();
  await first.set('embedder', { url: server.url, model: 'm' });
  const { id } = await first.call('write_scene', { content: KEY, operation_id: 'a' });
  await first.call('turn_record', {
    receipt_id: '1',
    window_id: 'w',
    user_message: 'I planted plums today.',
    assistant_message: 'Good.',
  });
  await first.call('events_run', { include_recent: true });
  await first.recalledIds(ASK);
  const { records, messages } = await first.settle();
  await first.stop();
  for (const folder of [first.places.state, first.places.runtime])
    for (const [path, text] of Object.entries(everyFile(folder)))
      if (path !== '.gitignore') writeFileSync(join(folder, path), damage(text), 'latin1');
  const second = await startKeepsake({ root: first.root });
  expect(await second.settle()).toMatchObject({ records, messages, problems: [], pending_vectors: 0 });
  expect([await second.recalledIds(ASK), await second.searchIds('locksmith')]).toEqual([[id], [id]]);
  await second.call('events_run', { include_recent: true });
  expect((await second.settle()).records).toBe(records);
});

it('loses and repeats nothing when the clock jumps years back and forth', async () => {
  const clock = testClock('2026-06-01T12:00:00Z');
  const keepsake = await startKeepsake({ clock });
  const said = [];
  for (const year of [2026, 2001, 2040, 2026]) {
    clock.set(`${year}-06-01T12:00:00Z`);
    said.push(`I repaired the fence, part ${said.length + 1}.`);
    await keepsake.call('turn_record', {
      receipt_id: `${said.length}`,
      window_id: 'w',
      user_message: said.at(-1),
      assistant_message: 'Well done.',
    });
    await keepsake.call('write_scene', { content: `Written in ${year}, number ${said.length}.` });
    await keepsake.call('events_run', { include_recent: true });
    await keepsake.call('sync', {});
  }
  const [first] = (await keepsake.call('source_message_search', { query: 'part 1' })).hits;
  const { messages } = await keepsake.call('source_message_read', { ids: [first!.id], neighbor_after: 20 });
  expect(messages.filter(({ role }) => role === 'user').map(({ text }) => text)).toEqual(said);
  expect((await keepsake.call('memory_list', { kind: 'scene' })).total).toBe(4);
  expect((await keepsake.settle()).problems).toEqual([]);
});

it.each([
  ['hangs', (_body, response) => response],
  ['returns no vectors', () => ({ data: [] })],
  ['returns zeros', (body) => ({ data: body.input.map(() => ({ embedding: [0, 0] })) })],
  ['changes its size', (body) => ({ data: body.input.map(() => ({ embedding: [1, 2, 3, 4, 5] })) })],
])('writes and recalls while the embedder %s', async (_name, misbehave) => {
  let well = true;
  const server = await scriptedServer(({ body }, response) =>
    well
      ? { data: body.input.map((text) => ({ embedding: [1, text.length % 3] })) }
      : misbehave(body, response),
  );
  const keepsake = await startKeepsake({ files: { 'scenes/jam.md': 'Plum jam needs lemon.' } });
  await keepsake.set('embedder', { url: server.url, model: 'm' });
  await keepsake.set('recall.deadline_ms', 200);
  await keepsake.settle();
  well = false;
  const { id } = await keepsake.call('write_scene', { content: KEY });
  expect(await keepsake.recalledIds(ASK)).toEqual([id]);
  expect((await keepsake.searchIds('spare key'))[0]).toBe(id);
});
