import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { dispatch } from '../../src/features/dispatch.js';
import { OPERATIONS } from '../../src/features/registry.js';
import { jsonSchema } from '../../src/operations/describe.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { everyFile } from '../support/scratch.js';

const rule = { target: 'key', content: 'Never deploy on Fridays.', reason: 'It broke twice.' } as const;
const keysOf = async ({ call }, cwd?: string) => (await call('memory_list', { target: 'key', cwd })).items;

it('lets no operation of an agent add, change, remove or restore a key memory', async () => {
  const keepsake = await startKeepsake();
  const { call, services, root } = keepsake;
  for (const feature of Object.keys(services.vault.settings.features))
    await keepsake.set(`features.${feature}`, true).catch(() => undefined);
  const cwd = await repository(root, 'shop');
  const live = await call('memory_add', { target: 'key', content: 'Sign every release.', cwd });
  const { id } = await call('memory_add', { target: 'key', content: 'An old rule.' });
  const [archived] = (await call('memory', { action: 'archive', id })).entries;
  const agent = createClient({ url: keepsake.url, token: (await keepsake.agent()).token });
  const suggested = await agent.call('memory_suggest', { ...rule, cwd });
  const waiting = await call('read_memory', { identifier: suggested.id });
  const [message] = await keepsake.importChat('chat', ['Hello.']);
  const guarded = () =>
    [...services.vault.catalog.ofKind('key'), services.vault.catalog.get(waiting.id)!]
      .map(({ path, rev }) => path + rev)
      .sort();
  const before = guarded();

  let accepted = 0;
  for (const operation of OPERATIONS.filter(({ role }) => role === 'agent')) {
    const { properties, required = [] } = jsonSchema(operation.input, 'input');
    const actions = properties.action?.enum ?? [undefined];
    for (const [record, status] of [
      [live, 'deleted'],
      [archived!, 'active'],
      [waiting, 'approved'],
    ] as const) {
      const valueFor = (name: string, { type, enum: options }) => {
        if (/(^|_)rev(ision)?$|updated_at/.test(name)) return record.rev;
        if (/^(status|lifecycle)$/.test(name))
          return options?.includes(status) === false ? options[0] : status;
        if (options) return options.includes('key') ? 'key' : options[0];
        if (name === 'cwd' || name === 'evidence') return { cwd, evidence: [message!.id] }[name];
        return { string: record.id, array: [record.id], boolean: true, integer: 1, number: 1 }[type];
      };
      const all = Object.fromEntries(
        Object.entries(properties).map(([name, schema]) => [name, valueFor(name, schema)]),
      );
      // What is required, with the record named, and then each further argument by itself.
      const base = Object.fromEntries([...required, 'id', 'cwd', 'content'].map((name) => [name, all[name]]));
      const extras = Object.entries(all).filter(([name]) => !(name in base));
      for (const action of actions as string[])
        for (const [name, value] of [['approved', true], ...extras])
          for (const target of 'target' in properties ? ['key', 'memory'] : [undefined]) {
            const input = { ...base, [name]: value, action, target };
            await dispatch(services, { role: 'agent', space: 'main' }, operation.name, input).then(
              () => accepted++,
              () => undefined,
            );
          }
    }
    expect(guarded(), operation.name).toEqual(before);
  }
  expect(accepted).toBeGreaterThan(100);
  await expect(agent.call('memory_add', { ...rule, cwd })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(
    agent.call('suggestion_review', { id: waiting.id, decision: 'approve' }),
  ).rejects.toMatchObject({
    code: 'forbidden',
  });
});

it('counts repeats for each project, without touching the suggestion, also after a rejection', async () => {
  const keepsake = await startKeepsake();
  const { call } = await keepsake.agent();
  const [shop, blog] = [await repository(keepsake.root, 'shop'), await repository(keepsake.root, 'blog')];
  const first = await call('memory_suggest', { ...rule, cwd: shop });
  const [listed] = (await keepsake.call('suggestion_list', {})).suggestions;
  expect(await call('memory_suggest', { ...rule, content: 'never deploy on fridays', cwd: shop })).toEqual({
    ...first,
    count: 2,
  });
  expect((await call('memory_suggest', { ...rule, cwd: blog })).id).not.toBe(first.id);
  expect((await keepsake.call('suggestion_list', { cwd: shop })).suggestions).toMatchObject([
    { rev: listed!.rev, count: 2 },
  ]);
  await keepsake.call('suggestion_review', { id: first.id, decision: 'reject' });
  expect(await call('memory_suggest', { ...rule, cwd: shop })).toEqual({
    id: first.id,
    status: 'rejected',
    count: 3,
  });
  expect(await keysOf(keepsake)).toEqual([]);
});

it('approves with edits, retargets, shelves, and replaces an older rule', async () => {
  const keepsake = await startKeepsake();
  const { call, root } = keepsake;
  const agent = await keepsake.agent();
  const [shop, blog] = [await repository(root, 'shop'), await repository(root, 'blog')];
  const suggest = async (more = {}) =>
    (await agent.call('memory_suggest', { ...rule, cwd: shop, ...more })).id;
  const id = await suggest();
  await expect(call('suggestion_review', { id, decision: 'approve', rev: 'stale' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await call('suggestion_review', { id, decision: 'shelve' });
  expect((await call('suggestion_list', {})).suggestions).toEqual([]);
  const approved = await call('suggestion_review', {
    id,
    decision: 'approve',
    content: 'No Friday deploys.',
  });
  expect(await call('suggestion_review', { id, decision: 'approve' })).toEqual(approved);
  await expect(call('suggestion_review', { id, decision: 'reject' })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await keysOf(agent, shop)).toMatchObject([{ id: approved.id, snippet: 'No Friday deploys.' }]);
  expect(await keysOf(agent, blog)).toEqual([]);

  const correction = await suggest({ content: 'No deploys after Thursday noon.', replaces: approved.id });
  expect(await keysOf(agent, shop)).toMatchObject([{ id: approved.id }]);
  await call('suggestion_review', { id: correction, decision: 'approve', everywhere: true });
  for (const cwd of [shop, blog])
    expect(await keysOf(agent, cwd)).toMatchObject([{ snippet: 'No deploys after Thursday noon.' }]);

  await call('suggestion_review', {
    id: await suggest({ content: 'Renew the domain' }),
    decision: 'approve',
    target: 'todo-project',
  });
  expect((await agent.call('memory_todo', { action: 'list', cwd: shop })).todos).toMatchObject([
    { content: 'Renew the domain', target: 'project' },
  ]);
});

it('carries out an approval made in an editor once, and leaves that file alone', async () => {
  const typed = '\ufeff---\r\nStatus: Approved # yes\r\n---\r\n周五不发布\r\n';
  const keepsake = await startKeepsake();
  keepsake.write('suggestions/周五.md', typed);
  keepsake.write('suggestions/odd.md', '---\nstatus: approved\ntarget: usr\n---\nLikes tea.\n');
  await expect.poll(() => keysOf(keepsake)).toMatchObject([{ snippet: '周五不发布' }]);
  expect(keepsake.read('suggestions/周五.md')).toBe(typed);
  rmSync(join(keepsake.places.vault, (await keysOf(keepsake))[0].path));
  const { problems } = await keepsake.settle();
  expect(await keysOf(keepsake)).toEqual([]);
  expect(problems.map(({ message }) => message).join()).toContain('was not carried out');
});

it('makes the same file when two machines approve, one by command and one in an editor', async () => {
  const desk = await startKeepsake({ clock: testClock('2026-12-20T10:00:00Z') });
  const laptop = await startKeepsake({ clock: testClock('2027-02-03T04:00:00Z') });
  const { id } = await desk.call('memory_suggest', rule);
  const { path } = await desk.call('read_memory', { identifier: id });
  cpSync(join(desk.places.vault, 'suggestions'), join(laptop.places.vault, 'suggestions'), {
    recursive: true,
  });
  await desk.call('suggestion_review', { id, decision: 'approve' });
  laptop.write(path, laptop.read(path).replace('status: pending', 'status: approved'));
  await laptop.settle();
  expect(await keysOf(laptop)).toHaveLength(1);
  expect(everyFile(join(laptop.places.vault, 'notes'))).toEqual(everyFile(join(desk.places.vault, 'notes')));
  expect(laptop.read(path)).toBe(desk.read(path));
});
