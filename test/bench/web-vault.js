// The generated vault of the web app's benchmark: ten years, with every kind that the app lists.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const DOMAINS = ['relationship', 'intimacy', 'inner', 'life', 'tech', 'project', 'general'];
const WORDS =
  'river lemon ticket chapter harbour kettle 车票 雨天 游泳 桂花 翻译 海边 winter letter garden'.split(' ');
const RECORDS_A_DAY = 27;
const TURNS = 20;

const dayOf = (daysAgo) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
const wordsOf = (i, count) =>
  Array.from({ length: count }, (_, n) => WORDS[(i * (n + 3) + (i >> n)) % WORDS.length]).join(' ');

function folderOf(i) {
  if (i % 500 === 7) return 'todos/life';
  if (i % 100 === 11) return 'dreams';
  if (i % 50 === 13) return 'notes/memory';
  if (i % 31 === 17) return 'diary';
  return i % 3 ? 'events' : 'scenes';
}

export function writeRecords(vault, records) {
  for (let i = 0; i < records; i++) {
    const date = dayOf(Math.floor(i / RECORDS_A_DAY));
    const folder = join(vault, folderOf(i), date.slice(0, 7));
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, `${i}.md`),
      `---\nid: m${i}\ntitle: ${wordsOf(i, 3)} n${i}\ndate: ${date}\ndomain: ${DOMAINS[i % 7]}\n---\n${wordsOf(i, 25)}\n`,
    );
  }
}

/** A message for every five records, and an Arc. */
export async function addChatsAndArc(call, folder, records) {
  const lines = Array.from({ length: Math.floor(records / 5) }, (_, i) => {
    const chat = Math.floor(i / TURNS);
    return JSON.stringify({
      conversation: `chat ${chat}`,
      role: i % 2 ? 'assistant' : 'user',
      time: `${dayOf(chat + 1)}T10:${10 + (i % TURNS)}:00Z`,
      text: wordsOf(i, 12),
    });
  });
  const path = join(folder, 'chats.jsonl');
  writeFileSync(path, lines.join('\n'));
  await call('import_path', { path, write: true });
  await call('arc_create', { title: 'lemon', materials: ['m0', 'm1', 'm2', 'm3'] });
}
