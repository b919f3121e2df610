import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { type Input, note, scriptModel } from './support.js';

const files = {
  'scenes/deposit.md': note(
    'deposit',
    '2026-01-05',
    'My deposit for the Lisbon flat was 900 euros.',
    'title: Flat deposit\n',
  ),
  'scenes/boxes.md': note('boxes', '2026-02-05', 'We packed forty boxes.', 'title: Packing\n'),
  'scenes/tram.md': note('tram', '2026-03-05', 'A yellow tram rattles past our window.', 'title: Tram\n'),
  'scenes/hidden.md': note('hidden', '2026-03-06', 'A quarrel.', 'title: Quarrel\nsurface: false\n'),
  'scenes/kiln.md': note('kiln', '2026-01-06', 'My deposit for the kiln was 50 euros.'),
  'diary/fear.md': note('fear', '2026-02-06', 'I am afraid.', 'title: Private fears\n'),
};
const arc = {
  'arcs/move.md':
    '---\nid: move\ntitle: The move\naliases: [Lisbon]\nmaterials: [deposit, fear, boxes, tram, hidden]\n---\n',
};
const query = 'How much was my deposit for the Lisbon flat?';

const nominated = ({ debug }: Input): string[] =>
  debug.stages
    .find(({ stage }: Input) => stage === 'nomination')
    .decisions.flatMap(({ id, kept }: Input) => (kept ? [id] : []));

it('names the Arc on a card, and offers its menu once in each window', async () => {
  const { call } = await startKeepsake({ files: { ...files, ...arc } });
  const ask = (session_id: string, more = {}) => call('hook_recall', { query, session_id, ...more });
  const first = await ask('one');
  expect(first.cards[0]).toMatchObject({ id: 'deposit', arc: { id: 'move', title: 'The move' } });
  expect(first.additional_context).toMatch(
    /The move\n.*5 materials.*\n1\. 2026-01-05 Flat deposit.*\n3\. .*Packing/,
  );
  expect(first.additional_context).not.toMatch(/Private|Quarrel/);
  expect((await ask('one')).cards[0]!.arc!.menu).toBeDefined();
  await call('delivery_record', { receipt_id: '0', window_id: 'one', delivered_ids: ['deposit'] });
  for (let turn = 1; turn <= 6; turn++)
    await call('delivery_record', { receipt_id: `${turn}`, window_id: 'one' });
  expect((await ask('one')).cards[0]!.arc).toEqual({ id: 'move', title: 'The move' });
  expect((await ask('two')).cards[0]!.arc!.menu).toBeDefined();
  const tight = await ask('three', { max_context_chars: 330 });
  expect(tight.recalled_ids).toEqual(['deposit']);
  expect(tight.additional_context.length).toBeLessThanOrEqual(330);
});

it('narrows the search to the one Arc that is named', async () => {
  const { call, set } = await startKeepsake({ files: { ...files, ...arc } });
  const pool = async (query: string) => nominated(await call('hook_recall', { query }));
  expect(await pool('How much was my deposit?')).toContain('kiln');
  expect(await pool(query)).toEqual(['deposit']);
  await call('arc_create', { title: 'Pottery', materials: ['kiln'] });
  await call('arc_create', { title: 'Reading' });
  expect(await pool('How much was my deposit, for Lisbon and for pottery?')).toHaveLength(2);
  expect(await pool('How much was my deposit? I was reading about it.')).toHaveLength(2);
  await set('arcs.in_recall', false);
  expect(await pool(query)).toContain('kiln');
});

it("recalls a material that does not repeat its Arc's name, and the latest when only the Arc is named", async () => {
  const { recalledIds } = await startKeepsake({ files: { ...files, ...arc } });
  expect(await recalledIds('How many boxes did we pack for Lisbon?')).toContain('boxes');
  expect(await recalledIds('Do you remember the move?')).toEqual(['tram']);
});

it('adds one confirmed neighbour to the pool behind its switch, and no score', async () => {
  const { call, set, write, settle } = await startKeepsake({ files });
  const recall = () => call('hook_recall', { query });
  const relate = async (to: string, to_quote: string) =>
    (
      await call('relation_propose', {
        type: 'continues',
        from: 'deposit',
        to,
        from_quote: '900 euros',
        to_quote,
      })
    ).id;
  const accept = (id: string) => call('relation_review', { id, decision: 'accept' });
  const added = async () => nominated(await recall()).filter((id) => !nominated(before).includes(id));
  const before = await recall();
  await set('features.association', true);
  const ids = [await relate('boxes', 'forty boxes'), await relate('tram', 'yellow tram')];
  await accept(await relate('hidden', 'A quarrel'));
  expect(await added()).toEqual([]);
  for (const id of ids) await accept(id);
  expect(await added()).toEqual([expect.stringMatching(/boxes|tram/)]);
  expect((await recall()).cards).toEqual(before.cards);
  await set('features.association', false);
  expect(await added()).toEqual([]);
  await set('features.association', true);
  write('scenes/deposit.md', `${files['scenes/deposit.md']}It was refunded.`);
  await settle();
  expect(await added()).toEqual([]);
});

it('hints at one related earlier Scene and its Arc after a write', async () => {
  const { call, set } = await startKeepsake({ files: { ...files, ...arc } });
  const hint = async (content: string, date = '2026-05-01') =>
    (await call('write_scene', { content, date })).related;
  expect(await hint('The yellow tram woke us.')).toBeUndefined();
  await set('features.write_context', true);
  expect(await hint('The Lisbon flat deposit came back.')).toEqual({
    id: 'deposit',
    title: 'Flat deposit',
    date: '2026-01-05',
    arc: { id: 'move', title: 'The move' },
  });
  expect(await hint('Forty boxes to be packed.', '2025-01-01')).toBeUndefined();
  expect(await hint('Another quarrel.')).toBeUndefined();
  expect(await hint('The dentist says that my tooth is fine.')).toBeUndefined();
});

it("keeps those of a model's relations that pass the checks, three at most and one for each Scene", async () => {
  const keepsake = await startKeepsake({ files });
  const { call } = keepsake;
  await expect(call('relation_suggest', { scene: 'hidden' })).rejects.toThrow('chat_models.relations');
  const inputs = await scriptModel(keepsake, 'relations', ({ candidates }) => {
    const edges = candidates.map(({ number, body }: Input) => ({
      candidate: number,
      type: 'continues',
      from: 'candidate',
      scene_quote: 'A quarrel',
      candidate_quote: body,
      reason: 'It follows.',
    }));
    return {
      relations: [
        { ...edges[0], scene_quote: 'An invention' },
        edges[0],
        { ...edges[0], type: 'echoes' },
        ...edges.slice(1),
      ],
    };
  });
  const { relations, dropped } = await call('relation_suggest', { scene: 'hidden' });
  expect(new Set(relations.map(({ from }) => from.id)).size).toBe(3);
  for (const relation of relations)
    expect(relation).toMatchObject({ state: 'pending', proposed_by: 'relations/scripted' });
  expect(dropped).toEqual([expect.stringContaining('word for word')]);
  await call('relation_suggest', { scene: 'hidden' });
  expect(inputs.map(({ candidates }) => candidates.length)).toEqual([4, 1]);
});
