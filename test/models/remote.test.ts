import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { scriptedServer } from '../support/scripted-server.js';

/** Knows that a few words are about cats; the model's name gives the size and shifts the axes. */
function embeddings({ body }) {
  const [size, shift] = body.model.split('-').map(Number);
  const vectorOf = (text: string) => {
    const axis = /cat|kitten|feline|猫/.test(text) ? 0 : 1 + (text.length % 97);
    return Array.from({ length: size }, (_, index) => Number(index === (axis + shift) % size));
  };
  return { data: body.input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() };
}

const FILES = {
  'scenes/a.md': '---\nid: cat\n---\nThe kitten sleeps in the sink.',
  'scenes/b.md': '---\nid: jam\n---\nPlum jam needs lemon.',
};
const sent = (server) => server.requests.flatMap(({ body }) => body.input ?? []);

it('rebuilds visibly when the embedder changes, never mixes vectors, and answers by keywords meanwhile', async () => {
  let hold = Promise.resolve();
  const server = await scriptedServer(async (request) => {
    if (request.body.input.some((text) => text.includes('kitten sleeps'))) await hold;
    return embeddings(request);
  });
  const keepsake = await startKeepsake({ files: FILES });
  for (const model of ['768-0', '1024-0', '1024-500']) {
    let release = () => {};
    hold = new Promise((resolve) => {
      release = resolve;
    });
    await keepsake.set('embedder', { url: `${server.url}/v1`, model, key: 'k' });
    await expect
      .poll(() => keepsake.call('vault_status', {}))
      .toMatchObject({
        models: { embedder: model },
        pending_vectors: 2,
        activities: expect.arrayContaining([expect.objectContaining({ name: `Embedding with ${model}` })]),
      });
    expect([await keepsake.searchIds('feline'), await keepsake.searchIds('plum')]).toEqual([[], ['jam']]);
    release();
    expect((await keepsake.settle()).pending_vectors).toBe(0);
    expect(await keepsake.searchIds('feline')).toEqual(['cat']);
  }
  expect(server.requests[0]).toMatchObject({ url: '/v1/embeddings', headers: { authorization: 'Bearer k' } });
  expect(JSON.stringify(await keepsake.call('config_get', {}))).not.toContain('"k"');
});

it('embeds a text once, newest first, with passages and cues, and sends no secret', async () => {
  const server = await scriptedServer(embeddings);
  const long = `${'Nothing much happened here. '.repeat(100)}Then a kitten arrived.`;
  const files = {
    'scenes/old.md': '---\ndate: 2020-01-01\ncues: [小猫]\n---\nOld, with password: hunter2',
    'scenes/new.md': `---\nid: long\ndate: 2026-01-01\n---\n${long}`,
  };
  const first = await startKeepsake({ files });
  await first.set('embedder', { url: server.url, model: '128-0' });
  await first.settle();
  expect(await first.searchIds('feline password: hunter2')).toHaveLength(2);
  expect(sent(server).join()).toMatch(/Nothing much[\s\S]*Old, with/);
  expect(sent(server).join()).not.toContain('hunter2');
  await first.stop();
  server.requests.length = 0;
  const second = await startKeepsake({ root: first.root });
  await second.settle();
  expect(await second.searchIds('feline')).toContain('long');
  expect(sent(server).join()).not.toMatch(/Nothing much|Old, with/);
  await second.set('passages.enabled', false);
  await second.settle();
  expect(await second.searchIds('feline')).not.toContain('long');
});

it('names an embedder that fails, and goes on by keywords', async () => {
  const server = await scriptedServer((_request, response) => response.writeHead(401).end('{}'));
  const keepsake = await startKeepsake({ files: FILES });
  await keepsake.set('embedder', { url: server.url, model: 'm' });
  expect(await keepsake.settle()).toMatchObject({
    models: { embedder: null },
    missing: expect.arrayContaining([expect.stringContaining('HTTP 401')]),
  });
  expect(await keepsake.searchIds('plum')).toEqual(['jam']);
});

it('lets a reranker order the cards, and does without it when it is late or broken', async () => {
  let mood = 'well';
  const server = await scriptedServer(({ body }, response) => {
    if (mood === 'broken') return { results: 'rubbish' };
    const results = body.documents.map((text, index) => ({
      index,
      relevance_score: text.includes('florist') ? 0.99 : 0.2,
    }));
    return mood === 'late' ? response : { results };
  });
  const files = {
    'scenes/a.md': '---\nid: a\n---\nThe spare key is with the baker.',
    'scenes/b.md': '---\nid: b\n---\nThe florist on the corner has another spare key.',
  };
  const keepsake = await startKeepsake({ files });
  await keepsake.set('reranker', { url: server.url, model: 'r' });
  // With room for both, nothing would be in doubt.
  await keepsake.set('recall.max_cards', 1);
  await keepsake.settle();
  const recall = async () => {
    const { recalled_ids, debug } = await keepsake.call('hook_recall', { query: 'Who has my spare key?' });
    return [debug.judged_by, recalled_ids[0]];
  };
  await keepsake.set('recall.deadline_ms', 30_000);
  expect(await recall()).toEqual(['reranker', 'b']);
  await keepsake.set('recall.deadline_ms', 200);
  for (mood of ['late', 'broken']) expect(await recall()).toEqual(['keywords', 'a']);
});
