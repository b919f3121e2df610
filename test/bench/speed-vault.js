// Generated vaults, written as Keepsake writes its files, and kept between runs.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../dist/base/hash.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { derivedId } from '../../dist/vault/ids.js';
import { monthFolder, newRecordPath } from '../../dist/vault/layout.js';
import { messageLink } from '../../dist/vault/links.js';
import { renderRecord } from '../../dist/vault/record-text.js';
import { renderEntry } from '../../dist/vault/transcript/grammar.js';
import { record, sitting } from './speed-corpus.js';

const KINDS = ['scene', 'event', 'event', 'scene', 'event', 'event', 'scene', 'event', 'diary', 'daily'];
const SITTING_MESSAGES = 50;
/** Every fifth sitting belongs to one conversation that goes on for all ten years. */
const COMPANION_EVERY = 5;
const COMPANION_PART_SITTINGS = 8;
export const COMPANION = { source: 'gateway', conversation: 'companion' };

const messageId = (number) => `msg-${digest(`message ${number}`)}`;

export function write(root, path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

export function recordFile(number) {
  const { title, cues, body, at } = record(number);
  const [kind, created] = [
    KINDS[number % KINDS.length],
    new Date(at).toISOString().replace('.000Z', '+00:00'),
  ];
  const [id, day] = [derivedId(kind, String(number)), created.slice(0, 10)];
  const cited = (turn) => ({
    id: messageId(10 * number + turn),
    path: `transcripts/${monthFolder(day)}/chat`,
  });
  const evidence = kind === 'event' ? [0, 1, 2].map(cited).map(messageLink) : undefined;
  const fields = {
    id,
    title,
    date: day,
    created,
    cues: cues.length ? cues : undefined,
    status: 'active',
    evidence,
  };
  return { path: newRecordPath({ kind, id, title, day }), text: renderRecord(fields, body) };
}

function writeTranscripts(root, messages) {
  const sittings = messages / SITTING_MESSAGES;
  let companionPath;
  for (let number = 0; number < sittings; number++) {
    const turns = sitting(number, SITTING_MESSAGES, number / sittings);
    const text = turns
      .map((turn, i) =>
        renderEntry({ ...turn, speaker: turn.role, id: messageId(number * SITTING_MESSAGES + i) }),
      )
      .join('');
    const folder = `transcripts/${monthFolder(turns[0].time)}`;
    const part = number / COMPANION_EVERY / COMPANION_PART_SITTINGS;
    const front = (head) => renderRecord({ ...head, space: 'main', device: 'old' }, '');
    if (number % COMPANION_EVERY !== 0) {
      const head = { source: 'gateway', conversation: `chat ${number}` };
      write(root, `${folder}/chat-${number}--${digest(`${number}`, 8)}-old-0001.md`, front(head) + text);
    } else if (Number.isInteger(part)) {
      companionPath = `${folder}/companion--00000000-old-${String(part + 1).padStart(4, '0')}.md`;
      write(root, companionPath, front(COMPANION) + text);
    } else writeFileSync(join(root, companionPath), text, { flag: 'a' });
  }
}

/** Writes a new vault. */
export async function generateVault(root, { records, messages = 0 }) {
  rmSync(root, { recursive: true, force: true });
  await createVault(root, { language: 'en', timeZone: 'UTC' });
  for (let number = 0; number < records; number++) {
    const { path, text } = recordFile(number);
    write(root, path, text);
  }
  writeTranscripts(root, messages);
  return root;
}

/** A vault in the cache folder, generated unless this generator has made it before. */
export async function cachedVault(cache, { records, messages = 0 }) {
  const root = join(cache, `vault-${records}-${messages}`);
  const sources = ['speed-corpus.js', 'speed-vault.js'].map((name) =>
    readFileSync(new URL(name, import.meta.url)),
  );
  const done = join(root, `.made-${digest(Buffer.concat(sources).toString().replace(/[\s,]/g, ''))}`);
  if (!existsSync(done)) {
    await generateVault(root, { records, messages });
    writeFileSync(done, '');
  }
  return root;
}
