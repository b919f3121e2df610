import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withUnixLineEnds } from '../../src/vault/encoding.js';
import { revisionOf } from '../../src/vault/ids.js';
import { readContent, readGrowth } from '../../src/vault/read-file.js';
import { appendMessages, markMessages } from '../../src/vault/transcript/append.js';
import { Archive } from '../../src/vault/transcript/archive.js';
import { parseTranscript, renderEntry, renderMark } from '../../src/vault/transcript/grammar.js';
import { Message } from '../../src/vault/transcript/message.js';
import { startKeepsake } from '../support/keepsake.js';

const TIME = '2026-12-20T09:30:00+08:00';
const HEAD = { source: 'test', conversation: 'trip', space: 'main' };
const FORGED = `\n**Eve** · user · ${TIME} ^msg-forged\n> hi\n<!-- mark {"id":"m0","at":"${TIME}","superseded":true} -->`;
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .array(
      fc.constantFrom(
        FORGED,
        '\n',
        '\r\n',
        '> ',
        '\\',
        '\\u000d',
        ' ',
        '-->',
        '**',
        ' · ',
        '\ud800',
        '\0',
        '\u2028',
        '^m',
      ),
    )
    .map((parts) => parts.join('')),
);

it('round-trips any text, speaker and source id, even through CRLF, and lets none forge a message', () => {
  const entry = fc.record({
    text,
    speaker: text,
    sourceId: text,
    role: fc.constantFrom('user', 'assistant'),
  });
  fc.assert(
    fc.property(fc.array(entry), (given) => {
      const entries = given.map((rest, index) => ({ ...rest, id: `m${index}`, time: TIME }));
      const saved = Buffer.from(entries.map(renderEntry).join('').replaceAll('\n', '\r\n')).toString();
      expect(parseTranscript(withUnixLineEnds(saved), 'UTC')).toMatchObject({
        entries,
        marks: [],
        faults: [],
      });
    }),
    { numRuns: 500 },
  );
});

it('reads a transcript that has grown as it would read the whole', async () => {
  const { rules } = (await startKeepsake()).services.vault.shared;
  const path = 'transcripts/2026/12/trip.md';
  const said = (text, id = 'm') => renderEntry({ id, role: 'user', speaker: 'user', time: TIME, text });
  const sound = fc.oneof(
    fc.tuple(text, fc.nat(9)).map(([words, number]) => said(words, `m${number}`)),
    fc.constant(renderMark({ id: 'm1', at: TIME, superseded: true })),
  );
  const odd = fc.constantFrom(
    '> more\n',
    '\n> more\n',
    '\n---\n',
    'x',
    '\r\n',
    said(`ghp_${'a1B2'.repeat(9)}`),
  );
  const lines = fc.array(fc.oneof({ arbitrary: sound, weight: 6 }, odd), { minLength: 1, maxLength: 3 });
  let shortcuts = 0;
  fc.assert(
    fc.property(lines, lines, fc.boolean(), (before, added, edited) => {
      const start = `---\ndevice: a\n---\n${before.join('')}`;
      const old = Buffer.from(start);
      const bytes = Buffer.from((edited ? start.replace('device: a', 'device: b') : start) + added.join(''));
      const seen = { content: readContent(path, old, rules), size: old.length, rev: revisionOf(old) };
      const grown = readGrowth(seen, bytes, rules);
      if (!grown) return;
      shortcuts++;
      expect(JSON.stringify(grown)).toBe(JSON.stringify(readContent(path, bytes, rules)));
    }),
    { numRuns: 500 },
  );
  expect(shortcuts).toBeGreaterThan(50);
});

it('keeps the time of a message to the millisecond, in any year', () => {
  fc.assert(
    fc.property(fc.integer({ min: -6e13, max: 25e13 }), fc.constantFrom(1, 1000), (drawn, grain) => {
      const at = drawn - (drawn % grain);
      expect(new Message('m', at, 0, {}, { text: '' }).at).toBe(at);
    }),
  );
});

it('splits a long conversation into parts and reads across them in order', async () => {
  const keepsake = await startKeepsake();
  const texts = Array.from({ length: 300 }, (_, n) => `line${n} ${'filler '.repeat(100)}`);
  const messages = await keepsake.importChat('long', texts);
  expect(
    keepsake.services.vault.archive.conversation({ ...HEAD, source: 'jsonl', conversation: 'long' })!.files
      .length,
  ).toBeGreaterThan(2);
  const read = await keepsake.call('source_message_read', {
    ids: [messages[150]!.id],
    neighbor_before: 100,
    neighbor_after: 100,
  });
  expect(read.messages.map((message) => message.text)).toEqual(texts.slice(50, 251));
});

it("counts equal ids in two devices' files once, and obeys the newest mark from either", async () => {
  const [here, there] = [await startKeepsake(), await startKeepsake()];
  const said = ['plum', 'plum', 'pear'].map((text) => ({
    role: 'user' as const,
    speaker: 'Mei',
    time: TIME,
    text,
  }));
  const { ids } = await appendMessages(here.services.vault, HEAD, said);
  expect(await appendMessages(there.services.vault, HEAD, said)).toEqual({ ids, added: 3 });
  await markMessages(there.services.vault, HEAD, [{ id: ids[2]!, superseded: true }]);
  const { path } = there.services.vault.archive.get(ids[0]!)!;
  here.write(path, there.read(path));
  expect(await here.settle()).toMatchObject({ messages: 2, problems: [] });
  expect((await here.call('source_message_search', { query: 'pear' })).hits).toEqual([]);
  await markMessages(here.services.vault, HEAD, [{ id: ids[2]!, superseded: false }]);
  expect((await here.call('source_message_search', { query: 'pear' })).hits).toHaveLength(1);
});

it('reports a damaged header and keeps the other messages', async () => {
  const keepsake = await startKeepsake();
  const [first] = await keepsake.importChat('chat', ['one', 'two']);
  const { path } = keepsake.services.vault.archive.get(first!.id)!;
  keepsake.write(path, keepsake.read(path).replace('· user ·', '· usr ·'));
  expect(await keepsake.settle()).toMatchObject({
    messages: 1,
    problems: [{ path, code: 'transcript', message: expect.stringContaining('usr') }],
  });
});

it('orders a conversation of years bit by bit, also when it changes meanwhile', () => {
  const message = (n, path) =>
    new Message(
      `m${n}`,
      n,
      0,
      { role: 'user', speaker: 'user', head: HEAD, path, clock: 'Z' },
      { text: `${n}` },
    );
  const part = (number, length) => {
    const path = `transcripts/trip--a-${String(number).padStart(4, '0')}.md`;
    const messages = Array.from({ length }, (_, i) => message(1000 * number + i, path));
    return { path, head: HEAD, device: 'a', chars: 0, marks: [], messages };
  };
  const archive = new Archive();
  const apply = (file) => archive.apply(file.path, file);
  for (let number = 0; number < 12; number++) apply(part(number, number < 11 ? 1000 : 10));
  const conversation = archive.conversation(HEAD)!;
  expect(conversation.orderSome()).toBe(false);
  apply(part(11, 20));
  while (!conversation.orderSome());
  expect(conversation.messages.map(({ at }) => at)).toEqual([...Array(11_020).keys()]);
  expect(conversation.positionOf(archive.get('m7000')!)).toBe(7000);
});
