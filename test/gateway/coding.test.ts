import { expect, it } from 'vitest';
import { assistant, startGateway, system, user } from '../support/gateway.js';
import { repository } from '../support/repository.js';

// The real Claude Code runs in test/hosts.

it("gives Codex its project's handoff, and keeps two projects' sessions apart", async () => {
  const { post, root, upstream, conversations, importChat } = await startGateway();
  await importChat('night', ['Sam and I decided to break up last night.', 'I am sorry about the break up.']);
  const [shop, blog] = [await repository(root, 'shop'), await repository(root, 'blog')];
  async function codex(cwd: string, prompt: string, headers = {}) {
    const input = [user(`<environment_context>\n  <cwd>${cwd}</cwd>\n</environment_context>`), user(prompt)];
    await (await post('/v1/responses', { model: 'm', input }, { headers })).text();
    return upstream.last().raw;
  }
  upstream.script.push('Split it in two. The docs are not updated yet.');
  await codex(shop, 'Generate a title for each conversation');
  await codex(shop, 'Look around', { 'x-openai-subagent': 'review' });
  await codex(shop, 'You are performing a CONTEXT CHECKPOINT COMPACTION. Summarise.');
  const question = 'why did we break up the module?';
  const [inShop, inBlog] = [await codex(shop, question), await codex(blog, question)];
  expect(inShop).toContain('Unfinished: The docs');
  expect(inBlog).not.toContain('The docs');
  expect(inShop + inBlog).not.toContain('Sam');
  expect(conversations().map(({ head, messages }) => [head.project?.slice(0, 4), messages[0]!.text])).toEqual(
    [
      [undefined, 'Sam and I decided to break up last night.'],
      ['shop', 'Generate a title for each conversation'],
      ['shop', question],
      ['blog', question],
    ],
  );
});

it("archives only the person's part of a message that Claude Code put together", async () => {
  const { post, root, archived } = await startGateway();
  const parts = [
    'This session is being continued from a previous conversation that ran out of context. SUMMARY',
    '<command-name>/compact</command-name>\n<command-message>compact</command-message>\n<command-args></command-args>',
    '<local-command-stdout>Compacted</local-command-stdout>',
    'Now the tests',
  ].map((text) => ({ type: 'text', text }));
  const send = async (messages) => {
    const headers = { 'x-claude-code-session-id': 's' };
    await (await post('/v1/messages', { model: 'claude/m', max_tokens: 9, messages }, { headers })).text();
  };
  const opening = [user(parts), system(` - Primary working directory: ${await repository(root, 'shop')}\n`)];
  await send(opening);
  await send([user('Web page content: PAGE')]);
  await send([...opening, assistant('Reply 1'), user('[SUGGESTION MODE: Suggest what the user might type]')]);
  expect(archived()).toEqual([['Now the tests', 'Reply 1']]);
});

it('archives a turn once when it passes both the hooks and the gateway', async () => {
  const { post, call, root, archived } = await startGateway();
  const cwd = await repository(root, 'shop');
  async function turn(prompt, relay) {
    const hook = { session_id: 's', cwd, archive: true };
    await call('host_hook', { ...hook, event: 'prompt', prompt });
    await call('host_hook', { ...hook, event: 'stop', last_assistant_message: await relay(prompt) });
  }
  await turn('Split the cart module', async (prompt) => {
    const body = {
      model: 'claude/m',
      max_tokens: 9,
      system: `Working directory: ${cwd}`,
      messages: [user(prompt)],
    };
    const answer = await post('/v1/messages', body, { headers: { 'x-claude-code-session-id': 's' } });
    return (await answer.json()).content[0].text;
  });
  await turn('Now the tests', () => 'Done without the gateway.');
  expect(archived().sort()).toEqual([
    ['Now the tests', 'Done without the gateway.'],
    ['Split the cart module', 'Reply 1'],
  ]);
});
