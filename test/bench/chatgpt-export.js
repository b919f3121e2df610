// A ChatGPT export of any size, the same on every run, with the shape and overhead of a real one.
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';

let state = 1;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const below = (limit) => Math.floor(random() * limit);
const letters = (count, first, range) =>
  String.fromCharCode(...Array.from({ length: count }, () => first + below(range)));
const ENGLISH = Array.from({ length: 60_000 }, () => letters(3 + below(7), 97, 26));
const CHINESE = Array.from({ length: 20_000 }, () => letters(2, 0x4e00, 3000));
const uuid = () => [8, 4, 4, 4, 12].map((length) => letters(length, 97, 6)).join('-');

/** Words by Zipf's law, in sentences. */
function prose(chars, chinese) {
  const words = chinese ? CHINESE : ENGLISH;
  const parts = [];
  for (let length = 0; length < (chinese ? chars / 3 : chars); length += parts.at(-1).length) {
    const word = words[Math.floor(words.length ** random()) - 1];
    parts.push(word + (random() < 0.08 ? (chinese ? '。' : '.\n') : chinese ? '' : ' '));
  }
  return parts.join('');
}

function conversation(index) {
  const chinese = index % 5 === 0;
  let [time, parent] = [1_680_000_000 + index * 5000, 'root'];
  const mapping = { root: { id: 'root', message: null, parent: null, children: [] } };
  function add(role, content, onBranch = true) {
    const id = uuid();
    time += 20 + random() * 60;
    const metadata = { request_id: uuid(), timestamp_: 'absolute', model_slug: 'gpt-4o', parent_id: parent };
    const author = { role, name: role === 'tool' ? 'browser' : null, metadata: {} };
    const state = { update_time: null, status: 'finished_successfully', end_turn: true, weight: 1 };
    const message = { id, author, create_time: time, content, ...state, metadata, recipient: 'all' };
    mapping[id] = { id, message, parent, children: [] };
    mapping[parent].children.push(id);
    if (onBranch) parent = id;
  }
  const said = (chars) => ({ content_type: 'text', parts: [prose(chars, chinese)] });
  // One chat in 2,000 is a companion's that never ended.
  for (let turns = index % 2000 === 1000 ? 2000 : 1 + below(24); turns > 0; turns--) {
    add('user', said(20 + below(400)));
    if (random() < 0.3) add('tool', { content_type: 'tether_quote', text: prose(below(16_000), chinese) });
    if (random() < 0.1) add('assistant', said(200 + below(2400)), false);
    add('assistant', said(200 + below(2400)));
  }
  return {
    title: prose(30, chinese),
    create_time: time,
    mapping,
    current_node: parent,
    conversation_id: uuid(),
  };
}

export async function writeExport(file, bytes) {
  function* json() {
    for (let [index, written] = [0, 0]; written < bytes; index++) {
      const piece = Buffer.from((index === 0 ? '[' : ', ') + JSON.stringify(conversation(index)));
      written += piece.length;
      yield piece;
    }
    yield Buffer.from(']');
  }
  const zip = new ZipFile();
  zip.addReadStream(Readable.from(json()), 'conversations.json', { compressionLevel: 1 });
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(file));
}
