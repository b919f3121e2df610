import { join } from 'node:path';
import { expect, it } from 'vitest';
import { filesIn } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';
import { type Answer, startStream, wireFormOf } from '../support/upstream.js';
import { hostMachine, RULE } from './host-machine.js';

const FIRST = 'We use pnpm in this repo, never npm. Background jobs run on BullMQ.';
const SECOND = "Heartbeat: add one to the worker. And drop BullMQ, we're moving to pg-boss.";
const REPORT = 'The worker now has a heartbeat. The retry policy is not written yet.';

/** Each request of the main agent gets the script's next step. */
async function claudeMachine() {
  const machine = await hostMachine();
  const script: Answer[] = [];
  const model = await scriptedServer(({ body, headers }, response) => {
    if (!body?.messages) return {};
    const own = headers['x-claude-code-agent-id']
      ? { text: 'SUBAGENT REPORT' }
      : body.tools?.length && script.shift();
    const { whole, frames } = wireFormOf('/messages', own || { text: 'Noted.' });
    const numbered = frames.map((frame) => frame.replace('msg_1', `msg_${model.requests.length}`));
    return body.stream ? startStream(response, numbered).end() : whole;
  });
  Object.assign(machine.hostEnv, {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  });
  const claude = (...args: string[]) =>
    machine.host('claude', '--permission-mode', 'acceptEdits', '-p', ...args);

  /** Two sessions, and then what the third is sent. */
  async function story() {
    await claude(FIRST);
    const write = { file_path: join(machine.cwd, 'worker.ts'), content: 'FILE BODY' };
    const agent = { description: 'Look', prompt: 'SUBAGENT PROMPT', run_in_background: true };
    script.push(
      { calls: [{ id: 'c1', name: 'Write', input: write }] },
      { calls: [{ id: 'c2', name: 'Agent', input: agent }] },
      { text: REPORT },
    );
    await claude(SECOND);
    filesIn(machine.cwd).write('.claude/commands/ship.md', 'COMMAND BODY $ARGUMENTS');
    for (const prompt of ['/compact', '/ship to staging']) await claude('--continue', prompt);
    await claude('Continue where we left off');
    return model.requests.at(-1)!.raw;
  }

  async function expectContinuity() {
    const third = await story();
    for (const part of [
      RULE,
      'pnpm',
      'pg-boss',
      'has a heartbeat',
      'Unfinished: The retry policy',
      'worker.ts',
    ])
      expect(third.slice(third.indexOf('<keepsake_context>'))).toContain(part);
    const archived = await machine.archived();
    const typed = archived.filter(([role]) => role === 'user').map(([, text]) => text);
    expect(typed).toEqual([FIRST, SECOND, '/ship to staging', 'Continue where we left off']);
    expect(JSON.stringify(archived)).not.toMatch(/SUBAGENT|BODY/);
  }
  return { ...machine, model, expectContinuity };
}

it('carries on in a third session through the hooks', async () => {
  const claude = await claudeMachine();
  await claude.ok('setup', 'claude-code', '--archive');
  await claude.expectContinuity();
  // On a slow machine, a session's first request can go out before the MCP server has answered.
  expect(claude.model.requests.some(({ raw }) => raw.includes('mcp__keepsake__memory_add'))).toBe(true);
});

it('carries on in a third session through the gateway', async () => {
  const claude = await claudeMachine();
  const value = { url: claude.model.url, protocol: 'anthropic', key: 'dummy' };
  await claude.call('config_set', { key: 'upstreams.claude', value });
  const { url } = await claude.serve();
  const token = (await claude.ok('token', '--role', 'agent')).trim();
  Object.assign(claude.hostEnv, { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: token });
  await claude.expectContinuity();
});
