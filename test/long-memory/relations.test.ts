import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';

const PROMISE = '---\nid: a\ndate: 2026-01-05\n---\nI promised to take her\nto the lighthouse.\n';
const files = {
  'scenes/a.md': PROMISE,
  'scenes/b.md': '---\nid: b\ndate: 2026-06-05\n---\n我们终于爬上了灯塔。\n',
  'scenes/w.md': '---\nid: w\nspace: work\n---\n我们终于爬上了灯塔。\n',
};
const claim = {
  type: 'resolves',
  from: 'a',
  to: 'b',
  from_quote: 'take her to the lighthouse',
  to_quote: '爬上了灯塔',
} as const;
const turned = { from: 'b', to: 'a', from_quote: claim.to_quote, to_quote: claim.from_quote };

it.each(['continues', 'resolves', 'evidenced_by', 'echoes', 'contrasts_with'] as const)(
  'proposes and accepts %s',
  async (type) => {
    const { call } = await startKeepsake({ files });
    const { id, state } = await call('relation_propose', { ...claim, type, reason: 'Kept.' });
    expect(state).toBe('pending');
    await call('relation_review', { id, decision: 'accept' });
    expect((await call('relation_list', { scene: 'b' })).relations).toMatchObject([
      { type, state: 'accepted', reason: 'Kept.' },
    ]);
  },
);

it('makes the same checks when a switch accepts', async () => {
  const { call, set } = await startKeepsake({ files });
  await set('features.relations_auto_accept', true);
  const faults = [
    [{ from_quote: 'take him to the lighthouse' }, 'word for word'],
    [{ to_quote: ' ' }, 'at least'],
    [turned, 'earlier Scene'],
    [{ to: 'a' }, 'itself'],
    [{ to: 'w' }, 'different spaces'],
  ] as const;
  for (const [change, cause] of faults)
    await expect(call('relation_propose', { ...claim, ...change })).rejects.toThrow(cause);
  expect((await call('relation_list', {})).total).toBe(0);
  expect((await call('relation_propose', claim)).state).toBe('accepted');
});

it('goes back under review when a body changes, but not a title, and without a write', async () => {
  const { call, write, read, settle } = await startKeepsake({ files });
  const { id, path } = await call('relation_propose', claim);
  await call('relation_review', { id, decision: 'accept' });
  const accepted = read(path);
  const stateAfter = async (text: string) => {
    write('scenes/a.md', text);
    await settle();
    return (await call('relation_list', {})).relations[0]!.state;
  };
  expect(await stateAfter(PROMISE.replace('id: a', 'id: a\ntitle: New\ncues: [x]'))).toBe('accepted');
  expect(await stateAfter(`${PROMISE}Some day.`)).toBe('needs_review');
  expect(await stateAfter(PROMISE.replace('take her', 'drive her'))).toBe('needs_review');
  expect(read(path)).toBe(accepted);
  await expect(call('relation_review', { id, decision: 'accept' })).rejects.toThrow('from_quote');
  expect((await call('relation_review', { id, decision: 'accept', from_quote: 'drive her' })).state).toBe(
    'accepted',
  );
});

it('has one file for a symmetric pair on any machine, and a rejection stands', async () => {
  const [one, two] = [await startKeepsake({ files }), await startKeepsake({ files })];
  const { id, path } = await one.call('relation_propose', { ...claim, type: 'echoes' });
  expect(await two.call('relation_propose', { ...turned, type: 'echoes' })).toMatchObject({ id, path });
  await one.call('relation_review', { id, decision: 'reject' });
  await one.set('features.relations_auto_accept', true);
  expect(await one.call('relation_propose', { ...turned, type: 'echoes' })).toMatchObject({
    id,
    state: 'rejected',
  });
});

it('lets an agent propose behind the switch, and never review', async () => {
  const { agent, set } = await startKeepsake({ files });
  const [{ call }, stranger] = [await agent(), await agent('work')];
  await expect(call('relation_propose', claim)).rejects.toMatchObject({ code: 'forbidden' });
  await set('features.relations', true);
  const { id } = await call('relation_propose', claim);
  await expect(call('relation_review', { id, decision: 'accept' })).rejects.toMatchObject({
    code: 'forbidden',
  });
  expect((await stranger.call('relation_list', {})).total).toBe(0);
});

it('holds a hand-written relation to its quotes', async () => {
  const relation = (quote: string) =>
    `---\ntype: Contrasts with\nfrom: [[a]]\nto: b\nfrom_quote: ${quote}\nto_quote: 爬上了灯塔\nreview: accepted\n---\n`;
  const { call } = await startKeepsake({
    files: {
      ...files,
      'relations/true.md': relation('I promised'),
      'relations/false.md': relation('I swore'),
    },
  });
  const { relations } = await call('relation_list', { scene: 'a' });
  expect(Object.fromEntries(relations.map(({ path, state }) => [path, state]))).toEqual({
    'relations/true.md': 'accepted',
    'relations/false.md': 'needs_review',
  });
});
