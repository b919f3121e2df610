import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paragraphFrom, paragraphsOf } from '../../src/features/arcs/prose.js';
import { usedInVolume } from '../../src/features/arcs/revisions.js';
import { estimateTokens } from '../../src/models/chat.js';
import { startKeepsake } from '../support/keepsake.js';
import { type Input, inThrees, note, scriptModel, writeVolume } from './support.js';

const files = {
  'scenes/a.md': note('a', '2026-01-05', 'We signed the lease.', 'title: Lease\n'),
  'events/b.md': note('b', '2026-02-05', 'Dug the first bed.\n\nSee [[c]].', 'title: Digging\n'),
  'diary/2026-03-05.md': note('c', '2026-03-05', 'Blisters.'),
  'scenes/d.md': note('d', '2026-04-05', 'Sowed leeks.'),
  'scenes/early.md': note('early', '2026-01-20', 'Bought a spade.'),
};
const identifier = 'Allotment';

async function allotment() {
  const keepsake = await startKeepsake({ files });
  const arc = await keepsake.call('arc_create', { title: identifier, materials: ['c', 'a', 'b', 'd'] });
  const sources = async () =>
    (await keepsake.call('volume_read', { identifier })).paragraphs.map((one) =>
      one.sources.map(({ id }) => id).join(),
    );
  return {
    ...keepsake,
    arc,
    sources,
    box: async () => (await keepsake.call('volume_revisions', {})).volumes,
  };
}

it('is a dated chronicle with no model, and a preview writes nothing', async () => {
  const keepsake = await allotment();
  const { call, read, arc, sources, box, settle } = keepsake;
  const before = read(arc.path);
  const { body } = await call('volume_preview', { identifier });
  expect(body).toContain('**2026-01-05** Lease — We signed the lease. [[scenes/a|a]]');
  expect(body).toContain('**2026-03-05** Blisters. [[');
  expect(read(arc.path)).toBe(before);
  expect(await box()).toEqual([]);
  await writeVolume(keepsake, identifier);
  expect(await sources()).toEqual(['a', 'b', 'c', 'd']);
  expect((await call('read_arc_materials', { identifier, picks: [0] })).materials[0]!.body).toBe(body);
  expect((await settle()).problems).toEqual([]);
});

it('lists added, changed and removed materials, and updates only the paragraphs concerned', async () => {
  const keepsake = await allotment();
  const { call, write, read, arc, settle, sources, box } = keepsake;
  await writeVolume(keepsake, identifier);
  write(arc.path, read(arc.path).replace('We signed', 'At last we signed'));
  write('scenes/d.md', note('d', '2026-04-05', 'Sowed onions.'));
  await settle();
  await call('arc_update', { identifier, add: ['early'], remove: ['c'] });
  expect(await box()).toMatchObject([{ added: [{ id: 'early' }], changed: [{ id: 'd' }], removed: ['c'] }]);
  const { body } = await writeVolume(keepsake, identifier);
  expect(await sources()).toEqual(['a', 'early', 'b', 'd']);
  expect(body).toMatch(/At last we signed[\s\S]*onions/);
  expect(await box()).toEqual([]);
  expect((await writeVolume(keepsake, identifier, { mode: 'rewrite' })).body).not.toContain('At last');
});

it.each([
  ['prose', (arc: string, text: string) => [arc, `${text}A line of my own.\n`]],
  ['materials', () => ['scenes/a.md', note('a', '2026-01-05', 'We did not sign.')]],
  [
    'materials',
    (arc: string, text: string) => [arc, text.replace('materials:\n', 'materials:\n  - early\n')],
  ],
])('refuses to save when the %s changed in an editor a moment ago', async (what, edit) => {
  const { call, arc, write, read } = await allotment();
  const { body, receipt } = await call('volume_preview', { identifier });
  const [path, text] = edit(arc.path, read(arc.path));
  write(path!, text!);
  await expect(call('volume_save', { identifier, body, receipt })).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining(`The ${what}`),
  });
  expect(read(arc.path)).not.toContain('signed');
});

it('gives a model only what is new, with the paragraph before it', async () => {
  const keepsake = await allotment();
  const inputs = await scriptModel(keepsake, 'volumes', inThrees);
  const first = await writeVolume(keepsake, identifier);
  await keepsake.call('arc_update', { identifier, add: ['early'] });
  const second = await writeVolume(keepsake, identifier);
  expect(inputs[1]).toMatchObject({
    before: first.paragraphs[0]!.text,
    materials: [{ text: 'Bought a spade.' }],
  });
  expect(await keepsake.sources()).toEqual(['a,b,c', 'early', 'd']);
  expect(second.receipt.written_by).toBe('volumes/scripted');
});

it('carries a material longer than the context over several parts, and loses none of it', async () => {
  const keepsake = await allotment();
  const lines = Array.from({ length: 150 }, (_, at) => `第${at}天，我们给菜园浇了水。`);
  const { id } = await keepsake.call('write_diary', { content: lines.join(''), title: '浇水' });
  await keepsake.call('arc_update', { identifier, add: [id] });
  await keepsake.set('arcs.part_tokens', 500);
  const inputs = await scriptModel(keepsake, 'volumes', inThrees);
  const { parts, body } = await keepsake.call('volume_preview', { identifier });
  expect(parts).toBeGreaterThan(3);
  for (const line of lines) expect(body).toContain(line);
  for (const { materials } of inputs)
    expect(estimateTokens(materials.map(({ text }: Input) => text).join(''))).toBeLessThanOrEqual(500);
});

it('corrects a paragraph with no real source, and gives up after three tries', async () => {
  const keepsake = await allotment();
  const faulty: unknown[] = [
    { paragraphs: [{ text: 'x', sources: [9] }] },
    'Once upon a time',
    { paragraphs: [{ text: 'x', sources: [] }] },
  ];
  const systems: string[] = [];
  await scriptModel(keepsake, 'volumes', (_input, system) => {
    systems.push(system);
    return faulty.shift() ?? { paragraphs: [{ text: 'Signed.', sources: ['1'] }] };
  });
  await expect(keepsake.call('volume_preview', { identifier })).rejects.toMatchObject({
    code: 'unavailable',
  });
  expect(systems[1]).toContain('from 1 to 4');
  expect((await keepsake.call('volume_preview', { identifier })).uncited).toHaveLength(3);
  expect((await keepsake.call('volume_preview', { identifier, chronicle: true })).parts).toBe(0);
});

it("takes an agent's own prose behind the switch; a mended word does not empty the box, and keep does", async () => {
  const keepsake = await allotment();
  const { call } = await keepsake.agent();
  const edit = async (input: object) => {
    const { body, receipt } = await call('narrative_volume', {
      action: 'preview',
      narrative_id: identifier,
      ...input,
    });
    return (await call('narrative_volume', { action: 'save', narrative_id: identifier, body, receipt })).arc!
      .volume;
  };
  await expect(edit({})).rejects.toMatchObject({ code: 'forbidden' });
  await keepsake.set('features.volumes', true);
  expect(await edit({ body: 'We singed. [[a]]' })).toBe('current');
  expect(keepsake.read(keepsake.arc.path)).toContain('[[scenes/a|a]]');
  await keepsake.call('arc_update', { identifier, add: ['early'] });
  expect(await edit({ body: 'We signed. [[a]]' })).toBe('stale');
  expect(await edit({ mode: 'keep' })).toBe('current');
});

it('holds hand-written prose to its date, and counts an Event as used only once it is written in', async () => {
  const arc = note('hand', '2026-01-31', 'It began in January.', 'materials: [a]\n');
  const filed = note('b', '2026-02-05', 'Dug.', 'arc: hand\n');
  const keepsake = await startKeepsake({ files: { ...files, 'arcs/hand.md': arc, 'events/b.md': filed } });
  const { view } = keepsake;
  expect((await keepsake.call('volume_revisions', {})).volumes).toMatchObject([{ added: [{ id: 'b' }] }]);
  expect(usedInVolume(view, view.get('b')!)).toBe(false);
  expect((await writeVolume(keepsake, 'hand')).body).toMatch(/^It began in January\.\n\n.*lease.*\n\n.*Dug/);
  expect(usedInVolume(view, view.get('b')!)).toBe(true);
});

it('lets no text split its paragraph or forge a source', async () => {
  const source = (await startKeepsake({ files })).services.vault.catalog.get('a')!;
  const piece = fc.constantFrom('[', ']', '[[', ']]', '|', 'b', '\n\n', ' ', '#', '```', '!');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const { markdown } = paragraphFrom(`x${pieces.join('')}`, [source]);
      expect(paragraphsOf(markdown).map(({ links }) => links)).toEqual([[{ id: 'a', path: 'scenes/a' }]]);
    }),
    { numRuns: 500 },
  );
});
