import { describe, expect, it } from 'vitest';
import { machine, useTool } from '../support/command.js';
import { filesIn, jsonl, WITH_MODELS } from '../support/scratch.js';

const STORIES = {
  English: {
    chat: [
      'I finally planted the tomatoes on the balcony.',
      'Good timing, the frost is over.',
      'I kept the train ticket from our first trip. It is in the blue tin.',
      'That is a lovely thing to keep.',
    ],
    search: 'where is the train ticket kept?',
    scene: 'She keeps the train ticket from the first trip in a blue tin.',
    edit: ['a blue tin', 'a walnut box under the stairs'],
    question: 'Where did I put that ticket from our trip?',
  },
  Chinese: {
    chat: [
      '我终于在阳台上种了番茄。',
      '正是时候，已经不会下霜了。',
      '我把第一次旅行的火车票留下了，放在蓝色铁盒里。',
      '真是值得留着的东西。',
    ],
    search: '火车票放在哪里',
    scene: '她把第一次旅行的火车票收在蓝色铁盒里。',
    edit: ['蓝色铁盒', '楼梯下的胡桃木箱子'],
    question: '那次旅行的车票我放到哪儿去了？',
  },
};

describe.each([
  ['no models', {}],
  ['the default models', WITH_MODELS],
])('the main job with %s', (_name, env) => {
  it.each(Object.entries(STORIES))('runs in %s', { timeout: 600_000 }, async (_language, story) => {
    const keepsake = machine(env);
    await keepsake.ok('init');
    const lines = story.chat.map((text, i) => ({
      conversation: 'trip',
      id: `D1:${i + 1}`,
      role: i % 2 ? 'assistant' : 'user',
      time: `2026-12-20T09:3${i}:00+08:00`,
      text,
    }));
    await keepsake.ok('import', filesIn(keepsake.root).write('chat.jsonl', jsonl(lines)), '--yes');
    const status = await keepsake.call('vault_status', { wait: true });
    expect(status.messages).toBe(4);
    expect(status.models.embedder !== null && status.models.reranker !== null, status.missing.join()).toBe(
      env === WITH_MODELS,
    );

    const client = await keepsake.mcp();
    const [message] = (await useTool(client, 'source_message_search', { query: story.search })).hits;
    expect(message).toMatchObject({
      source_id: 'D1:3',
      text: story.chat[2],
      time: '2026-12-20T09:32:00+08:00',
    });
    const { id, path } = await useTool(client, 'write_scene', {
      content: story.scene,
      title: 'T',
      evidence: [message.id],
    });
    const memory = await useTool(client, 'read_memory', { identifier: `scene:${id}`, with_evidence: true });
    expect(memory).toMatchObject({ body: story.scene, date: '2026-12-20', evidence: [message] });

    const { url } = await keepsake.serve();
    const headers = { authorization: `Bearer ${(await keepsake.ok('token')).trim()}` };
    const hook = async (query: string) =>
      (
        await fetch(`${url}/api/hook/recall`, {
          method: 'POST',
          headers,
          body: JSON.stringify({ query, session_id: 'w' }),
        })
      ).json();
    await keepsake.call('vault_status', { wait: true });
    keepsake.write(path, keepsake.read(path).replace(story.edit[0], story.edit[1]));
    await expect.poll(async () => (await hook(story.question)).additional_context).toContain(story.edit[1]);
    await keepsake.call('vault_status', { wait: true });
    const recalled = await hook(story.question);
    expect(recalled.cards[0].id).toBe(id);
    expect(recalled.additional_context).not.toContain(story.edit[0]);
    // The reranker is asked only in doubt.
    expect(recalled.debug.judged_by).toMatch(env === WITH_MODELS ? /^(embedder|reranker)$/ : /^keywords$/);
    for (const query of ['what is 17 times 3', '17乘3等于多少', '嗯嗯'])
      expect(await hook(query)).toMatchObject({
        cards: [],
        recalled_ids: [],
        additional_context: '',
        injected: false,
      });
    // The MCP process has outlived the owner that it started.
    expect((await useTool(client, 'read_memory', { identifier: path })).body).toContain(story.edit[1]);
  });
});
