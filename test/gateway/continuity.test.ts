import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, it, onTestFinished } from 'vitest';
import { startGateway } from '../support/gateway.js';
import { startKeepsake, testClock } from '../support/keepsake.js';

it('keeps one shadow a window, and inherits blank views but never what happened', async () => {
  const clock = testClock('2026-05-01T10:00:00Z');
  const { call, agent, set } = await startKeepsake({ clock });
  await call('window_shadow_write', { window_id: 'a', user_view: 'Brave', recent_events: 'We packed.' });
  const first = await call('window_shadow_write', { window_id: 'a', self_view: 'Calm' });
  clock.advance(1000);
  await call('window_shadow_write', { window_id: 'b', self_view: 'Curious' });
  expect((await call('window_shadow_read', { index: '1,2' })).shadows).toMatchObject([
    { user_view: 'Brave', self_view: 'Curious', recent_events: '', inherited_from: { user_view: first.id } },
    { user_view: 'Brave', self_view: 'Calm', recent_events: 'We packed.' },
  ]);
  await set('features.window_shadows', true);
  expect((await (await agent('work')).call('window_shadow_read', {})).total).toBe(0);
});

it('gives /resume the chosen packet, and keeps it in place', async () => {
  const files = {
    'scenes/a.md': '---\nfavorite: true\n---\nFAVOURITE',
    'scenes/b.md': '---\nid: picked\n---\nPICKED',
    'scenes/c.md': '---\nfavorite: true\nspace: work\n---\nOTHER SPACE',
    'events/d.md': 'EVENT',
  };
  const { window, upstream, asked } = await startGateway({
    files,
    settings: { 'resume.memory_ids': ['picked'], 'gateway.tools': true, 'features.window_shadows': true },
  });
  upstream.script.push({ calls: [{ id: 'k', name: 'window_shadow_write', input: { user_view: 'SHADOW' } }] });
  await window().say('LAST WORDS');
  const chat = window();
  await chat.say('/resume Where were we?');
  expect(asked()).toMatch(
    /SHADOW.*FAVOURITE.*PICKED.*EVENT.*LAST WORDS.*keepsake_context>\\n\\nWhere were we\?"$/,
  );
  expect(asked()).not.toContain('OTHER SPACE');
  const [resumed] = upstream.last().body.messages;
  await chat.say('Go on');
  expect(upstream.last().body.messages[0]).toEqual(resumed);
});

it('resumes with only the messages that Events have not dealt with', async () => {
  const settings = { 'resume.messages': 'unsettled', 'resume.events': 0 };
  const { window, call, asked } = await startGateway({ settings });
  const chat = window();
  await chat.say('My cat Mochi has a cracked tooth');
  await call('events_run', { include_recent: true });
  await chat.say('The vet can see her on Friday');
  await window().say('/resume');
  expect(asked()).toContain('on Friday');
  expect(asked()).not.toContain('Mochi');
});

it('pages the packet over MCP, whole, and refuses one too large for a chat', async () => {
  const body = '🌙 moon '.repeat(25_000).trim();
  const { url, apiKey, call, window } = await startGateway({
    files: { 'scenes/a.md': `---\nfavorite: true\n---\n${body}` },
    settings: { 'features.resume': true },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', url), {
      requestInit: { headers: { authorization: `Bearer ${apiKey}` } },
    }),
  );
  onTestFinished(() => client.close());
  const pages = [];
  do
    pages.push(
      (await client.callTool({ name: 'resume', arguments: { cursor: pages.at(-1)?.next_cursor } }))
        .structuredContent,
    );
  while (pages.at(-1).has_more);
  expect(pages).toHaveLength(13);
  expect(pages.flatMap(({ items }) => items.map(({ body_md }) => body_md)).join('')).toBe(body);
  await call('window_shadow_write', { user_view: 'New' });
  await expect(call('resume', { cursor: pages[0].next_cursor })).rejects.toMatchObject({ code: 'conflict' });
  await expect(window().say('/resume')).rejects.toMatchObject({ status: 413 });
});

async function withMemos(...memos: object[]) {
  const clock = testClock('2026-05-01T08:00:00+08:00');
  const gateway = await startGateway({
    clock,
    profile: { timeZone: 'Asia/Shanghai' },
    settings: { 'features.memos': true, 'gateway.current_time': true },
  });
  for (const [at, memo] of memos.entries())
    await gateway.call('memo_create', { title: 'Memo', content: `MEMO${at}`, ...memo });
  const chat = gateway.window();
  async function countAt(time: string) {
    clock.set(`2026-05-${time}:00+08:00`);
    await chat.say(`It is ${time}`);
    return gateway.asked().match(/MEMO\d/g)?.length ?? 0;
  }
  return { ...gateway, countAt };
}

it.each([
  [{ repeat_rule: 'once', start_at: '2026-05-01 13:00' }, [0, 0, 1, 0, 0, 0]],
  [{ repeat_rule: 'daily' }, [1, 0, 0, 0, 0, 1]],
  [{ repeat_rule: 'daily', end_at: '2026-05-01' }, [1, 0, 0, 0, 0, 0]],
  [{ repeat_rule: 'morning_evening' }, [1, 0, 0, 1, 0, 1]],
  [{ interval_rounds: 2 }, [1, 0, 1, 0, 1, 0]],
])('delivers a memo with %o', async (memo, expected) => {
  const { countAt } = await withMemos(memo);
  const counts = [];
  for (const time of ['01T08:00', '01T09:00', '01T14:00', '01T20:00', '02T01:00', '02T08:00'])
    counts.push(await countAt(time));
  expect(counts).toEqual(expected);
});

it('gives two memos a turn at most, with the time, and counts them only after a complete reply', async () => {
  const { countAt, upstream, call, asked } = await withMemos(...Array(3).fill({ repeat_rule: 'once' }));
  upstream.script.push((_request, response) => response.writeHead(500).end());
  await expect(countAt('01T08:00')).rejects.toThrow();
  expect([await countAt('01T08:01'), await countAt('01T08:02'), await countAt('01T08:03')]).toEqual([
    2, 1, 0,
  ]);
  expect(asked()).toContain('2026-05-01 08:03 Friday, Asia/Shanghai (UTC+08:00)');
  expect((await call('memo_list', { status: 'archived' })).memos).toHaveLength(3);
});

it('tells the morning dream in one window only', async () => {
  const files = { 'dreams/a.md': '---\ncreated: 2026-05-01T05:00:00Z\nwritten_by: m\n---\nA paper boat.' };
  const { window, upstream } = await startGateway({
    files,
    clock: testClock('2026-05-01T08:00:00Z'),
    settings: { 'features.dream_morning': true },
  });
  for (const text of ['Morning', 'Hello']) await window().say(text);
  expect(upstream.requests.map(({ raw }) => raw.includes('paper boat'))).toEqual([true, false]);
});
