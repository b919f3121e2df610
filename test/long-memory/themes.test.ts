import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { WITH_MODELS } from '../support/scratch.js';
import { note } from './support.js';
import { measureThemes, themeFiles } from './themes.js';

it.for([
  ['en', 'keywords'],
  ['zh', 'keywords'],
  ['en', 'the embedder'],
  ['zh', 'the embedder'],
])(
  'proposes Arcs and files Events in %s by %s',
  { timeout: 600_000 },
  async ([language, by], { annotate }) => {
    const env = by === 'keywords' ? {} : WITH_MODELS;
    const keepsake = await startKeepsake({ files: themeFiles(language!), env });
    await keepsake.set('reranker', 'off');
    await keepsake.settle();
    const measured = await measureThemes(keepsake.call, language!);
    await annotate(JSON.stringify(measured));
    expect(measured.themes).toBeGreaterThanOrEqual(4);
    expect(measured.precision).toBeGreaterThan(0.8);
    expect(measured.filed.right).toBeGreaterThan(4 * measured.filed.wrong);
  },
);

it('proposes nothing for a theme of one week, or for one that has an Arc or was declined', async () => {
  const brief = await startKeepsake({ files: themeFiles('en', 0.5) });
  expect((await brief.call('arc_propose', {})).proposals).toEqual([]);
  const { call } = await startKeepsake({ files: themeFiles('en') });
  const proposed = async () =>
    (await call('arc_propose', { limit: 100 })).proposals.map(({ materials }) =>
      materials.map(({ id }) => id),
    );
  const [accepted = [], declined = []] = await proposed();
  await call('arc_create', { title: 'Accepted', materials: accepted });
  await call('arc_create', { title: 'Declined', materials: declined, status: 'archived' });
  const rest = (await proposed()).flat();
  expect(rest.length).toBeGreaterThan(0);
  expect(rest.filter((id) => [...accepted, ...declined].includes(id))).toEqual([]);
});

it('finds the materials that an Arc lacks, by its names, and tells the sure ones from the rest', async () => {
  const files = {
    ...themeFiles('zh'),
    'scenes/work.md': note('work', '2026-01-01', '办公室装修。', 'space: work\n'),
  };
  const { call } = await startKeepsake({ files });
  const { id: identifier } = await call('arc_create', {
    title: '装修',
    aliases: ['瓷砖'],
    materials: ['flat-0', 'flat-1'],
  });
  await call('arc_update', { identifier, remove: ['flat-1'] });
  const { hits } = await call('arc_find_materials', { identifier });
  expect(hits.flatMap(({ id, sure }) => (sure ? [id] : [])).sort()).toEqual(['flat-3', 'flat-4', 'flat-6']);
  expect(hits.map(({ id }) => id)).not.toContain('work');
});
