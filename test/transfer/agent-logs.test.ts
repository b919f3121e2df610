import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { appendMessages } from '../../src/vault/transcript/append.js';
import { jsonl } from '../support/scratch.js';
import { startImporting } from './support.js';

const timestamp = '2025-12-16T02:00:00.000Z';
const claudeLine = (uuid: string, parentUuid: string | null, type: string, content: unknown, more = {}) => ({
  type,
  uuid,
  parentUuid,
  sessionId: 's1',
  timestamp,
  message: { role: type, content },
  ...more,
});
const codexLine = (type: string, payload: object) => ({ timestamp, type, payload });
const seen = (role: string, text: string) =>
  codexLine('response_item', { type: 'message', role, content: [{ type: 'input_text', text }] });
const item = (type: string, id: string, text: string) =>
  codexLine('event_msg', { type: 'item_completed', item: { type, id, content: [{ type: 'Text', text }] } });

it('takes what was typed and answered from a Claude Code folder, under the project of its directory', async () => {
  const keepsake = await startImporting();
  const cwd = keepsake.putFolder('shop', { 'a.txt': '' });
  execFileSync('git', ['init', '-q', cwd], { env: keepsake.env });
  const block = (text: string) => ({ message: { id: 'm1', content: [{ type: 'text', text }] } });
  const folder = keepsake.putFolder('projects', {
    '-shop/s1.jsonl': `${jsonl([
      { type: 'summary', summary: 'Fix the cart' },
      claudeLine('0', null, 'user', 'Caveat', { isMeta: true, cwd }),
      claudeLine(
        '1',
        '0',
        'user',
        'Fix it<system-reminder>Hidden</system-reminder>\n<keepsake_context>Old</keepsake_context>',
      ),
      claudeLine('2', '1', 'assistant', '', block('Looking.')),
      claudeLine('3', '2', 'assistant', '', block('Found it.')),
      claudeLine('4', '3', 'user', [{ type: 'tool_result', content: 'ok' }]),
      claudeLine('5', '4', 'user', 'A prompt that was rewound'),
      claudeLine('6', '5', 'assistant', 'Its answer'),
      claudeLine(
        '7',
        '4',
        'user',
        '<command-message>x</command-message><command-name>/test</command-name>\n<command-args>cart</command-args>',
      ),
      claudeLine('8', '7', 'user', '<local-command-stdout>done</local-command-stdout>'),
    ])}{"type": "assist`,
    '-shop/s1/subagents/agent-1.jsonl': jsonl([
      claudeLine('9', null, 'user', 'Search', { isSidechain: true }),
    ]),
  });
  const report = await keepsake.importPath(folder);
  expect(keepsake.said()).toEqual(['user: Fix it', 'assistant: Looking.\n\nFound it.', 'user: /test cart']);
  expect(keepsake.messages()[0]!.head).toMatchObject({
    conversation: 's1',
    title: 'Fix the cart',
    project: expect.stringMatching(/^shop-/),
  });
  expect(report.skipped).toEqual([
    { where: '-shop/s1.jsonl, line 11', reason: 'This is not a JSON object.' },
  ]);
});

it('adds to a session only the turns that a hook did not archive', async () => {
  const keepsake = await startImporting();
  const head = { source: 'claude-code', conversation: 's1', space: 'main' };
  await appendMessages(keepsake.services.vault, head, [
    { sourceId: 'own', role: 'user', speaker: 'Mei', time: timestamp, text: 'Go on' },
  ]);
  const log = jsonl([claudeLine('1', null, 'user', 'Go on'), claudeLine('2', '1', 'user', 'Go on')]);
  expect((await keepsake.bring('s1.jsonl', log)).added).toBe(1);
  expect((await keepsake.bring('s1.jsonl', log)).added).toBe(0);
});

it('takes each Codex message once, without what was injected or rolled back', async () => {
  const keepsake = await startImporting();
  await keepsake.bring(
    'rollout.jsonl',
    jsonl([
      codexLine('session_meta', { id: 't1', cwd: '/gone/from/this/machine' }),
      seen('user', 'Injected memory'),
      seen('user', 'Again'),
      item('UserMessage', 'u1', 'Again'),
      codexLine('event_msg', { type: 'user_message', message: 'Again' }),
      item('UserMessage', 'u2', 'Again'),
      item('AgentMessage', 'a1', 'Done'),
      seen('assistant', 'Done'),
      item('UserMessage', 'u3', 'Undo this'),
      item('AgentMessage', 'a2', 'Undone'),
      codexLine('event_msg', { type: 'thread_rolled_back', num_turns: 1 }),
    ]),
  );
  expect(keepsake.messages().map(({ sourceId, head }) => [sourceId, head.project])).toEqual([
    ['u1', undefined],
    ['u2', undefined],
    ['a1', undefined],
  ]);
});

it("falls back on the model's view in a Codex log that has no events", async () => {
  const keepsake = await startImporting();
  const lines = [
    seen('developer', 'Rules'),
    seen('user', '<environment_context>x</environment_context>'),
    seen('user', '<b>Hi</b>'),
    seen('assistant', 'Hello'),
  ];
  await keepsake.bring('rollout.jsonl', jsonl(lines));
  expect(keepsake.said()).toEqual(['user: <b>Hi</b>', 'assistant: Hello']);
});
