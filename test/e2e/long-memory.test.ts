import { expect, it } from 'vitest';
import { addDays } from '../../src/vault/dates.js';
import { type Input, inThrees, note, scriptModel } from '../long-memory/support.js';
import { machine, useTool } from '../support/command.js';
import { startKeepsake, testClock } from '../support/keepsake.js';

const STEPS = ['sanded the hull', 'steamed a rib', 'caulked a seam', 'varnished the mast', 'sewed the sail'];
const dayOf = (step: number) => addDays('2026-01-01', Math.round(step * 2.55));
const told = (step: number) => `On the boat today I ${STEPS[step % STEPS.length]}, job number ${step}.`;

it('gathers 72 materials of six months into an Arc, writes its volume, revises it, and leads back to what was said', async () => {
  const clock = testClock('2026-01-01T12:00:00Z');
  const keepsake = await startKeepsake({ clock });
  const { call, importChat, write, settle, set } = keepsake;
  const inputs = await scriptModel(keepsake, 'volumes', inThrees);
  await set('arcs.part_tokens', 1000);
  const sceneAt = async (step: number) => {
    const [message] = await importChat(`chat ${step}`, [`Guess what! ${told(step)}`], {
      start: `${dayOf(step)}T09:00:00Z`,
    });
    return call('write_scene', { content: told(step), evidence: [message!.id] });
  };
  await call('write_diary', { content: 'To the boat, for launch day.', unlock_at: '2026-06-01' });
  await call('write_diary', { content: 'To the boat, in ten years.', unlock_at: '2036-01-01' });
  await call('upload_file', {
    name: 'lines.txt',
    base64: Buffer.from('Plans of the boat').toString('base64'),
  });
  for (let step = 2; step < 72; step++) {
    clock.set(`${dayOf(step)}T12:00:00Z`);
    if (step % 3 === 0) await sceneAt(step);
    else if (step % 3 === 1) write(`events/${step}.md`, note(`event-${step}`, dayOf(step), told(step)));
    else await call('write_diary', { content: told(step) });
    if (step % 6 === 0)
      write(`scenes/other-${step}.md`, note(`other-${step}`, dayOf(step), 'Lunch with my sister.'));
  }
  await settle();

  const { hits } = await call('arc_find_materials', { theme: 'boat', limit: 200 });
  const arc = await call('arc_create', { title: 'Building the boat', materials: hits.map(({ id }) => id) });
  expect(arc).toMatchObject({
    material_count: 72,
    since: '2026-01-01',
    until: '2026-07-01',
    volume: 'collecting',
  });
  expect(new Set(hits.map(({ kind }) => kind))).toEqual(new Set(['scene', 'event', 'diary', 'upload']));

  const identifier = arc.id;
  const first = await call('volume_preview', { identifier });
  expect(first.parts).toBeGreaterThan(2);
  expect(first.uncited).toEqual([]);
  expect(JSON.stringify(inputs)).not.toContain('ten years');
  await call('volume_save', { identifier, body: first.body, receipt: first.receipt });
  expect((await call('volume_revisions', {})).volumes).toEqual([]);

  const latest = await sceneAt(72);
  await call('arc_update', { identifier, add: [latest.id] });
  expect((await call('volume_revisions', {})).volumes).toMatchObject([
    { id: identifier, added: [{ id: latest.id }] },
  ]);
  const { body, receipt } = await call('volume_preview', { identifier, mode: 'update' });
  expect(inputs.at(-1).materials.map(({ text }: Input) => text)).toEqual([told(72)]);
  expect(body.startsWith(first.body)).toBe(true);
  await call('volume_save', { identifier, body, receipt });
  expect((await call('volume_revisions', {})).volumes).toEqual([]);

  const { paragraphs } = await call('volume_read', { identifier });
  const { sources } = paragraphs.find(({ text }) => text.includes('job number 36.'))!;
  const source = sources.find(({ kind }) => kind === 'scene')!;
  const { evidence } = await call('read_memory', { identifier: source.id, with_evidence: true });
  expect(evidence).toMatchObject([{ text: `Guess what! ${told(36)}`, conversation: 'chat 36' }]);
  expect((await settle()).problems).toEqual([]);
});

it('does it from the command line, and shows the tools over MCP only behind their switches', async () => {
  const { ok, run, mcp } = machine();
  const idOf = async (...args: string[]) => JSON.parse(await ok(...args, '--json')).id;
  await ok('init');
  const keel = await idOf('remember', 'Laid the keel of the boat.', '--date', '2026-01-01');
  const launch = await idOf('remember', 'We launched her.', '--date', '2026-06-01');
  await ok('diary', 'write', 'The boat leaks.', '--date', '2026-03-01');
  const sealed = await idOf('diary', 'write', 'A boat secret.', '--unlock', '2999-01-01');
  expect(await run(['diary', 'read', sealed])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('locked'),
  });
  await ok('arc', 'new', 'Boat');
  expect(await ok('arc', 'gather', 'Boat', '--add')).toContain('Added 2 materials');
  const preview = await ok('volume', 'write', 'Boat', '--json');
  expect((await run(['volume', 'save'], { stdin: preview })).stdout).toContain('Saved in arcs/');
  await ok('arc', 'add', 'Boat', launch);
  expect(await ok('volume')).toMatch(/added +2026-06-01 +We launched her/);
  expect(await ok('volume', 'write', 'Boat', '--yes')).toMatch(/keel[\s\S]*leaks[\s\S]*launched[\s\S]*Saved/);
  const relation = await idOf(
    'relation',
    'propose',
    keel,
    'continues',
    launch,
    '--from-quote',
    'the keel',
    '--to-quote',
    'launched',
  );
  expect(await ok('relation', 'accept', relation)).toContain('continues, accepted');

  const client = await mcp();
  const listed = async () => (await client.listTools()).tools.map(({ name }) => name);
  const tools = {
    diary: 'read_diary',
    arcs: 'find_arc',
    volumes: 'narrative_volume',
    relations: 'relation_list',
    favorites: 'read_favorites',
    mood: 'mood_read',
    dream_read: 'dream_read',
  };
  expect((await listed()).filter((name) => Object.values(tools).includes(name))).toEqual([]);
  await ok(
    'config',
    'features',
    JSON.stringify(Object.fromEntries(Object.keys(tools).map((name) => [name, true]))),
  );
  expect(await listed()).toEqual(expect.arrayContaining(Object.values(tools)));
  expect(
    (await useTool(client, 'read_arc_materials', { identifier: 'Boat', picks: [0] })).materials[0].body,
  ).toContain('keel');
  expect((await useTool(client, 'read_diary', { query: 'boat' })).total).toBe(1);
  expect((await useTool(client, 'narrative_volume', { action: 'list' })).arcs).toMatchObject([
    { volume: 'current' },
  ]);
  expect(await useTool(client, 'dream_read', {})).toEqual({ dreams: [], total: 0 });
});
