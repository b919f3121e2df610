import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { workIn } from '../../src/base/agent-work.js';
import { lastTurn } from '../../src/cli/hook/last-turn.js';
import { readLines, withTurn, writeLines } from '../../src/features/handoffs/lines.js';
import { isResuming, reportIn } from '../../src/features/handoffs/wording.js';
import { agentSession } from '../support/agent.js';
import { gitIn } from '../support/git.js';
import { startKeepsake } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { everyFile, filesIn, jsonl, scratch } from '../support/scratch.js';

async function shop() {
  const keepsake = await startKeepsake();
  const cwd = await repository(keepsake.root, 'shop', 'git@example.com:me/shop.git');
  const session = () => agentSession(keepsake, cwd);
  const handoff = async () =>
    /## Where the work.*\n((?:- .*\n)+)/.exec(await (await session()).start())?.[1] ?? '';
  const stored = () =>
    Object.entries(everyFile(keepsake.places.vault)).filter(([path]) => path.includes('handoffs/'));
  return { ...keepsake, cwd, session, handoff, stored };
}

it('opens the next session with what was asked, done, touched and left, on that branch and any machine', async () => {
  const { session, cwd, handoff, stored, places, root } = await shop();
  const first = await session();
  await first.ask('Add refunds. The staging password: hunter2hunter2 if you need it.\n```\nPASTED LOG\n```');
  filesIn(cwd).write('made by shell.sql', 'FILE BODY');
  await first.turn(
    'Partial ones too.',
    'Let me look. Refunds work, but the ledger entry is not written yet.\n```ts\nFILE BODY\n```',
    { files: [join(cwd, 'src/refund.ts'), '/etc/hosts'], tasks: [{ text: 'Email the customer' }] },
  );
  await first.turn('thanks!', "You're welcome!");
  const told = await handoff();
  expect(told).toMatch(/Asked: Partial ones too\. \| Done: Refunds work \| Files touched: src\/refund\.ts\b/);
  expect(told).toContain('- Unfinished: the ledger entry is not written yet. | Email the customer\n');
  for (const part of ['Add refunds.', 'made by shell.sql']) expect(told).toContain(part);
  expect(stored()).toHaveLength(1);
  expect(stored().join()).not.toMatch(/hunter2|PASTED|FILE BODY|hosts|welcome|Let me/);
  expect(await (await session()).start()).toMatch(/^<keepsake_context>\n.*\n\n## Where the work/);

  const elsewhere = scratch();
  cpSync(places.vault, join(elsewhere, 'vault'), {
    recursive: true,
    filter: (path) => !path.includes('.keepsake'),
  });
  const laptop = await startKeepsake({ root: elsewhere });
  const there = await agentSession(
    laptop,
    await repository(elsewhere, 'clone', 'https://example.com/me/shop'),
  );
  expect(await there.start()).toContain(told);
  await there.turn('continue', 'Wrote the ledger entry.');
  expect(await there.start()).toContain('- Unfinished: Email the customer\n');
  expect(
    Object.keys(everyFile(laptop.places.vault)).filter((path) => path.includes('handoffs/')),
  ).toHaveLength(2);

  expect(await (await agentSession(laptop, await repository(root, 'blog'))).start()).not.toContain('efund');
  await gitIn(cwd)('switch', '-c', 'other');
  expect(await handoff()).toBe('');
});

it('answers "continue" with the handoff when the snapshot did not bring it, and only then', async () => {
  const { session } = await shop();
  await (await session()).turn('Build the export', 'CSV is in. XLSX is still missing.');
  expect(await (await session()).ask('Continue where we left off')).toContain('XLSX');
  const started = await session();
  await started.start();
  expect(await started.ask('Continue where we left off')).toBe('');
});

it('follows edits by hand, and keeps nothing of a forgotten message', async () => {
  const { session, handoff, stored, write, read, settle, call } = await shop();
  const one = await session();
  await one.turn('Rename the client', 'It is called Zanzibar now.');
  await one.turn('Add a cache', 'Added. Eviction remains.');
  const [[path]] = stored();
  write(
    path,
    `${read(path).replace(/- Unfinished.*\n/, '')}* ask Bo about the TTL\n`.replaceAll('\n', '\r\n'),
  );
  await settle();
  await one.turn('Add metrics', 'Added counters.');
  expect(await handoff()).toContain('- Unfinished: ask Bo about the TTL\n');
  const { hits } = await call('source_message_search', { query: 'Zanzibar' });
  await call('forget', { identifiers: [hits[0].id], write: true });
  expect(stored().join() + (await handoff())).not.toContain('Zanzibar');
  await one.turn('Add tracing', 'Added spans.');
  expect(await handoff()).toContain('Added spans.');
});

it("archives a coding prompt that looks like a chat app's, and no report of a subagent", async () => {
  const { session, call } = await shop();
  const one = await session();
  const typed = ['Heartbeat: send one every 30 s', 'Generate a title for each conversation in the sidebar'];
  for (const prompt of typed) await one.turn(prompt);
  await one.turn(
    '<task-notification>\n<result>We use yarn. </task-notification> is a tag.</result>\n</task-notification>',
  );
  const { hits } = await call('source_message_search', { role: 'user' });
  expect(hits.map(({ text }) => text).reverse()).toEqual(typed);
});

it.each([
  ['Tests still pass. Nothing is left to do.', []],
  ['Moved to Next.js and removed the remaining calls.', []],
  ['I did not touch the schema.', []],
  ['Added it; the docs are not updated yet.', ['the docs are not updated yet.']],
  ['## Next steps\n- wire the form\n- add a test\n\n## Changed\n- api.ts', ['wire the form', 'add a test']],
  ['登录做好了，但是注册还没写。', ['注册还没写。']],
  ['剩下的都改好了，没有遗留。', []],
])('finds what %j leaves unfinished', (reply, left) => expect(reportIn(reply).unfinished).toEqual(left));

it.each([
  ["ok let's continue", true],
  ['接着做吧', true],
  ['continue with the parser', false],
  ['继续写登录页', false],
])('takes %j for going on: %s', (prompt, resumes) => expect(isResuming(prompt)).toBe(resumes));

it('stays short and reads back as written, whatever the turns say', () => {
  const text = fc
    .array(
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n- ', 'TODO: ', '还没', '. ', 'Done: ')),
    )
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 12 }), (replies) => {
      const lines = replies.reduce(
        (so, reply, at) =>
          withTurn(so, { link: `[[t#^m${at}]]`, asked: 'Do it', reply, files: [], tasks: [] }),
        [],
      );
      expect(readLines(writeLines(lines, 'zh'))).toEqual(lines);
      expect(lines.length).toBeLessThanOrEqual(18);
    }),
  );
});

it("reads paths and tasks from each host's tool calls, and nothing else of them", () => {
  const use = (name, input) => ({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name, input }] },
  });
  const log = filesIn(scratch()).write(
    'log.jsonl',
    jsonl([
      use('Write', { file_path: '/r/earlier.ts' }),
      ...['Parse', 'Print'].map((subject) => use('TaskCreate', { subject })),
      { type: 'user', message: { content: 'Go' } },
      use('Read', { file_path: '/r/read.ts' }),
      use('Edit', { file_path: '/r/a.ts', new_string: 'BODY' }),
      use('TaskUpdate', { taskId: '1', status: 'completed' }),
      {
        payload: {
          type: 'custom_tool_call',
          name: 'apply_patch',
          input: '*** Begin Patch\n*** Add File: b.ts\n+BODY',
        },
      },
    ]),
  );
  expect(lastTurn(log).work).toEqual({
    files: ['/r/a.ts', 'b.ts'],
    tasks: [
      { text: 'Parse', done: true },
      { text: 'Print', done: false },
    ],
  });
  const plan = { name: 'update_plan', input: '{"plan": [{"step": "Ship", "status": "pending"}]}' };
  expect(workIn([plan]).tasks).toEqual([{ text: 'Ship', done: false }]);
});
