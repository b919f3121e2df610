import { expect, it } from 'vitest';
import { machine } from '../support/command.js';
import { jsonl } from '../support/scratch.js';
import { CAT } from './support.js';

it('takes imported history to a Scene through the command line', { timeout: 300_000 }, async () => {
  const m = machine();
  await m.ok('init');
  const lines = CAT.map((text, at) => ({
    conversation: 'cat',
    role: at % 2 ? 'assistant' : 'user',
    time: `2025-03-01T10:0${at}:00Z`,
    text,
  }));
  await m.ok('import', m.write('../chat.jsonl', jsonl(lines)), '--yes');
  expect(await m.ok('events')).toMatch(/waiting +cat \(jsonl\)\n +It is imported history/);
  expect(await m.ok('events', 'release', '--yes')).toMatch(/^4 messages in 1 conversation, for extractive/);
  await m.ok('events', 'run');
  const id = /Mochi.*\((event_\w+)\)/.exec(await m.ok('events', 'status', 'cat'))![1]!;
  expect(await m.ok('mailbox', 'promote', id, 'The day of the tooth.')).toMatch(
    /^scene_\w+ +scenes\/2025\/03\//,
  );
  expect((await m.run(['config', 'chat_models.writer', 'some/model'])).stderr).toContain(
    'keepsake events worker',
  );
  const device = /this machine, (\w+)\./.exec(await m.ok('events', 'worker'))![1];
  expect(m.read('keepsake.yaml')).toMatch(new RegExp(`worker: "?${device}`));
});
