import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { startKeepsake } from '../support/keepsake.js';
import { sceneFiles, WITH_MODELS } from '../support/scratch.js';

// A guard against regressions, not a benchmark: the weights were fitted with these sets in view.

const fixture = (name) => parse(readFileSync(new URL(`fixtures/${name}.yaml`, import.meta.url), 'utf8'));

describe.each([
  ['no models', {}, 0.78],
  ['the default models', WITH_MODELS, 0.85],
])('recall with %s', (_name, env, floor) => {
  it.each(['en', 'zh'])('holds its quality in %s', { timeout: 600_000 }, async (language) => {
    const set = fixture(language);
    const keepsake = await startKeepsake({ env });
    await keepsake.set('recall.deadline_ms', 30_000);
    const [memories] = fc.sample(fc.shuffledSubarray(set.memories, { minLength: set.memories.length }), 1);
    const asked = [];
    for (const { content, cues, asks } of memories) {
      const { id } = await keepsake.call('write_scene', { content, cues });
      asked.push(...asks.map((query) => ({ query, id })));
    }
    expect((await keepsake.settle()).models.reranker !== null).toBe(env === WITH_MODELS);

    const [missed, wrong, spoken, guessed] = [[], [], [], []];
    for (const { query, id } of asked) {
      const ids = await keepsake.recalledIds(query);
      if (!ids.includes(id)) missed.push(query);
      if (ids.some((other) => other !== id)) wrong.push(query);
    }
    for (const query of set.silent) if ((await keepsake.recalledIds(query)).length > 0) spoken.push(query);
    for (const query of set.unknown) if ((await keepsake.recalledIds(query)).length > 0) guessed.push(query);
    expect(1 - missed.length / asked.length, missed.join('\n')).toBeGreaterThanOrEqual(floor);
    expect(wrong.length / asked.length, wrong.join('\n')).toBeLessThanOrEqual(0.12);
    expect(spoken).toEqual([]);
    expect(guessed.length, guessed.join('\n')).toBeLessThanOrEqual(2);
  });
});

it('recalls across languages with the small preset', { timeout: 600_000 }, async () => {
  const { memories } = fixture('mixed');
  const files = Object.fromEntries(memories.map(({ content }, i) => [`scenes/${i}.md`, content]));
  const keepsake = await startKeepsake({ env: WITH_MODELS, files, config: 'model_preset: small' });
  await keepsake.set('recall.deadline_ms', 30_000);
  await keepsake.settle();
  const [asked, missed] = [memories.flatMap(({ asks }) => asks), []];
  for (const { content, asks } of memories)
    for (const query of asks)
      if (!(await keepsake.call('hook_recall', { query })).cards.some(({ text }) => text === content))
        missed.push(query);
  expect(1 - missed.length / asked.length, missed.join('\n')).toBeGreaterThanOrEqual(0.78);
  for (const query of ["What's my cat's name?", '我姐姐住在哪里？', '挪威的首都是哪里？', 'What is pnpm?'])
    expect(await keepsake.recalledIds(query), query).toEqual([]);
});

it('finds a memory in the other language, and no stranger there', { timeout: 600_000 }, async () => {
  const notes = {
    passport: '我的护照放在卧室衣柜的铁盒里。',
    colleague: '我同事王磊在比亚迪上班。',
    camping: '下周去黄山露营，要带帐篷和头灯。',
    concert: 'Went to a Radiohead concert last night, amazing.',
    bakery: 'My cousin Helga runs a bakery in Graz.',
    rhubarb: 'The rhubarb goes by the north fence of the allotment.',
  };
  const files = sceneFiles(notes);
  const keepsake = await startKeepsake({ env: WITH_MODELS, files, config: 'model_preset: small' });
  await keepsake.set('recall.deadline_ms', 30_000);
  await keepsake.settle();
  const first = async (queries) =>
    Object.fromEntries(
      await Promise.all(queries.map(async (query) => [query, (await keepsake.searchIds(query))[0]])),
    );
  const wanted = {
    passport: 'passport',
    'where is my passport': 'passport',
    'camping gear': 'camping',
    面包店: 'bakery',
    演唱会: 'concert',
    'my blood type': undefined,
    我的血型: undefined,
    'my favourite novel': undefined,
    我的鞋码: undefined,
  };
  expect(await first(Object.keys(wanted))).toEqual(wanted);
});
