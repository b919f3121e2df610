import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Activities } from '../../src/base/activities.js';
import { ModelSlot } from '../../src/models/model-slot.js';
import { IndexSnapshot } from '../../src/search/index-snapshot.js';
import { queryTerms } from '../../src/search/query-terms.js';
import { SearchIndex } from '../../src/search/search-index.js';
import { pathId } from '../../src/vault/ids.js';
import { appendMessages, markMessages } from '../../src/vault/transcript/append.js';
import { Vault } from '../../src/vault/vault.js';
import { createRecord, removeRecord, updateRecord } from '../../src/vault/write-record.js';
import { filesIn, scratch } from '../support/scratch.js';

const WORDS = ['plum', 'pear', 'fig', '花生', '过敏', 'running'];
const PATHS = [
  'scenes/a.md',
  'scenes/b--x.md',
  'scenes/sub/c.md',
  'notes/user/d.md',
  'e.md',
  'transcripts/copy.md',
];
const HEAD = { source: 'test', conversation: 'c', space: 'main' };

async function open(root: string, folder = scratch(), device = 'one', tag = 'pear') {
  const vault = new Vault({ root, device, clock: Date });
  // Like tags, which are laid over a record and can differ from one start to the next.
  vault.catalog.overlay = (record) => (record.body.includes('fig') ? { ...record, entities: [tag] } : record);
  const index = new SearchIndex(
    vault,
    { embedder: new ModelSlot('embedder', console) },
    scratch(),
    new Activities(),
  );
  const snapshot = new IndexSnapshot(index, folder, { warn() {} });
  await snapshot.restore();
  await vault.reader.scan();
  return { vault, index, snapshot };
}

function state({ vault, index }) {
  const found = (keywords, word) =>
    keywords
      .search(queryTerms(word), { limit: 1000, accept: () => true })
      .map(({ item, score }) => `${item.id} ${score.toFixed(4)}`)
      .sort();
  return {
    records: [...vault.catalog.all()].sort((a, b) => (a.path < b.path ? -1 : 1)),
    conversations: [...vault.archive.conversations()].map((conversation) => [
      conversation.messages.map((message) => [
        message.toJSON(),
        conversation.positionOf(message),
        conversation.sittingOf(message).id,
      ]),
      conversation.speakers,
    ]),
    problems: vault.reader.problems(),
    hits: WORDS.map((word) => [found(index.records, word), found(index.messages, word)]),
    speakers: index.speakers,
  };
}

/** Cuts the file short or changes one byte of it, more often near its end. */
function damage(file: string, pick: number) {
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  if (!bytes?.length) return;
  const at = bytes.length - 1 - (pick % (pick % 3 ? Math.min(1000, bytes.length) : bytes.length));
  bytes[at]! ^= 1;
  writeFileSync(file, pick % 5 ? bytes : bytes.subarray(0, at));
}

const step = fc.record({
  action: fc.constantFrom(
    'create',
    'edit',
    'remove',
    'say',
    'mark',
    'save',
    'save',
    'break',
    'move',
    'copy',
    'delete',
    'notice',
    'say',
    'look',
    'look',
    'snapshot',
    'snapshot',
    'restart',
    'damage',
    'reindex',
  ),
  text: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 5 }).map((words) => words.join(' ')),
  id: fc.constantFrom(undefined, 'x', 'y', pathId(PATHS[0]!), pathId(PATHS[2]!)),
  path: fc.constantFrom(...PATHS),
  pick: fc.nat(),
});

it('has, after any writes, outside edits and restarts from a snapshot, the index that a rebuild gives', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
      const root = scratch();
      const [folder, editor] = [scratch(), filesIn(root)];
      let live = await open(root, folder);
      // It goes on while the next steps change the vault.
      let background: Promise<unknown> | undefined;
      for (const { action, text, id, path, pick } of steps) {
        if (action === 'restart' || action === 'damage') {
          await background;
          if (action === 'damage') damage(join(folder, 'index.snapshot'), pick);
          live = await open(root, folder, pick % 3 ? 'one' : 'two');
        }
        if (action === 'snapshot') background = Promise.all([background, live.snapshot.save()]);
        if (action === 'reindex') background = Promise.all([background, live.index.rebuild(false)]);
        if (action === 'look') state(live);
        const { vault } = live;
        const choose = <T>(items: T[]) => items[pick % items.length];
        const [record, message] = [choose([...vault.catalog.all()]), choose([...vault.archive.messages()])];
        const source = (pick % 3 ? record : message)?.path ?? path;
        const present = existsSync(join(root, source));
        try {
          if (action === 'create')
            await createRecord(vault, { kind: 'scene', title: text, body: text, space: 'main' });
          if (action === 'edit' && record)
            await updateRecord(vault, record, { body: text, fields: { cues: [text] } });
          if (action === 'remove' && record) await removeRecord(vault, record);
          if (action === 'say')
            await appendMessages(vault, HEAD, [
              { role: 'user', speaker: `S${pick % 2}`, time: `2026-01-01T0${pick % 7}:00:00Z`, text },
            ]);
          if (action === 'mark' && message)
            await markMessages(vault, HEAD, [{ id: message.id, superseded: pick % 4 > 0 }]);
        } catch (error) {
          // The file was changed outside, and the change has not been noticed yet.
          expect(['conflict', 'not_found']).toContain(error.code);
        }
        if (action === 'save') editor.write(path, id ? `---\nid: ${id}\n---\n${text}` : text);
        if (action === 'break') editor.write(path, `---\ntitle: a: b\n---\n${text}`);
        if (action === 'copy' && present) editor.write(path, editor.bytes(source));
        if (action === 'delete') rmSync(join(root, source), { force: true });
        if (action === 'move' && present) {
          mkdirSync(dirname(join(root, path)), { recursive: true });
          renameSync(join(root, source), join(root, path));
        }
        if (action === 'notice') await vault.reader.scan();
        else if (pick % 2) vault.reader.refresh(path);
      }
      await Promise.all([background, live.vault.reader.scan()]);
      const rebuilt = state(await open(root));
      expect(state(live)).toEqual(rebuilt);
      expect(state(await open(root, folder))).toEqual(rebuilt);
      expect(state(await open(root, folder, 'one', 'plum'))).toEqual(
        state(await open(root, scratch(), 'one', 'plum')),
      );
    }),
    { numRuns: 40 },
  );
});
