// Fills a running, empty vault with the invented life in the files beside this one.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';

const read = (name) => parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const [memories, life, changes] = ['memories.yaml', 'life.yaml', 'changes.yaml'].map(read);
const DAY_MS = 86_400_000;

const daysBefore = (today, days) => new Date(Date.parse(today) - days * DAY_MS).toISOString().slice(0, 10);

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function moodReadings() {
  const wave = (i, middle, pace) => Number((middle + 0.16 * Math.sin(i * pace) + i / 150).toFixed(2));
  return Array.from({ length: 16 }, (_, i) => ({
    time: new Date(Date.now() - (15 - i) * DAY_MS).toISOString(),
    thought: life.thoughts[15 - i] ?? '',
    affect: {
      valence: wave(i, 0.55, 0.9),
      arousal: wave(i, 0.35, 1.7),
      tenderness: wave(i, 0.66, 0.5),
      longing: wave(i, 0.25, 1.2),
    },
    relationship: { affinity: wave(i, 0.6, 0.3), trust: Number((0.4 + i / 45).toFixed(2)) },
  }));
}

/** Writes files as an editor would. Returns each memory's id and text by its title. */
function writeFiles(vault, today) {
  const record = (path, front, body = '') =>
    write(join(vault, `${path}.md`), `---\n${stringify(front)}---\n${body}\n`);
  const known = new Map();
  for (const [folder, lines] of Object.entries(memories))
    for (const [i, [ago, domain, marked, body, cues]] of lines.entries()) {
      const [id, title, date] = [
        `${folder.slice(0, -1)}_${i + 1}`,
        marked.replace('*', ''),
        daysBefore(today, ago),
      ];
      const path = `${folder}/${date.slice(0, 7).replace('-', '/')}/${title.replace(/\s+/g, '-').toLowerCase()}`;
      const mailbox = folder === 'events' && ago > 7 ? 'removed' : undefined;
      record(path, { id, title, date, domain, cues, favorite: title !== marked || undefined, mailbox }, body);
      known.set(title, { id, body, path, front: { title, date, domain } });
    }
  for (const [ago, title, body] of life.dreams) record(`dreams/${daysBefore(today, ago)}`, { title }, body);
  record('moods/readings', { readings: moodReadings() });
  const { id, path, front } = known.get(life.conflict.of);
  record(
    `${path}-conflict`,
    { id: `${id}_conflict`, ...front, conflict_of: `[[${path}|${id}]]` },
    life.conflict.text,
  );
  write(join(vault, 'notes/memory/packing.md'), '---\ntitle: [Packing list\n---\nGoggles, the green coat.\n');
  return known;
}

async function importChats(call, { home, today }, names, chats) {
  const lines = chats.flatMap(({ title, ago, lines }) =>
    lines.map((text, i) => {
      const role = i % 2 ? 'assistant' : 'user';
      return {
        conversation: title,
        role,
        speaker: names[role],
        time: `${daysBefore(today, ago)}T18:1${i}:00`,
        text,
      };
    }),
  );
  const path = join(home, 'demo-chats.jsonl');
  write(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  await call('import_path', { path, write: true });
}

async function addChats(call, overview, names, known) {
  await importChats(call, overview, names, life.chats);
  for (const { scene, lines } of life.chats.filter(({ scene }) => scene))
    await call('bind_evidence', { identifier: known.get(scene).id, quotes: lines.slice(2, 5) });
}

async function addThreads(call, known) {
  const ids = (titles) => titles.map((title) => known.get(title).id);
  for (const [type, first, second, reason, accepted] of life.relations) {
    const [from, to] = [known.get(first), known.get(second)];
    const [from_quote, to_quote] = [from, to].map(({ body }) => body.split(/(?<=[.。])/)[0]);
    const { id } = await call('relation_propose', {
      type,
      from: from.id,
      to: to.id,
      from_quote,
      to_quote,
      reason,
    });
    if (accepted) await call('relation_review', { id, decision: 'accept' });
  }
  for (const { title, materials, volume, later } of life.arcs) {
    const { id: identifier } = await call('arc_create', { title, materials: ids(materials) });
    if (!volume) continue;
    const prose = volume.map((text, i) => `${text} [[${ids(materials)[i]}]]`).join('\n\n');
    const { body, receipt } = await call('volume_preview', { identifier, body: prose });
    await call('volume_save', { identifier, body, receipt });
    if (later) await call('arc_update', { identifier, add: ids(later) });
  }
}

async function addDays(call, today, names) {
  for (const [ago, title, content, comment] of life.diary) {
    const { id } = await call('write_diary', { title, content, date: daysBefore(today, ago) });
    if (comment) await call('comment_diary', { diary_id: id, content: comment, author: names.assistant });
  }
  await call('write_diary', { content: life.sealed, unlock_at: daysBefore(today, -200) });
  for (const content of life.memos) await call('memo_create', { content, repeat_rule: 'daily' });
  for (const [target, content, days] of life.todos)
    await call('memory_todo', { action: 'add', target, content, due: daysBefore(today, -days) });
  for (const [i, [target, content]] of life.notes.entries())
    await call('memory_add', { target, content, date: daysBefore(today, 11 + 9 * i) });
  for (const [content, reason] of life.suggestions)
    await call('memory_suggest', { target: 'key', content, reason, everywhere: true });
}

/** `call` runs operations as the owner. */
export async function fillDemo(call, language = 'en') {
  const { names, shadow } = life.profiles[language];
  const routing = { skip: ['back in a minute', '我去倒杯水'], recall: ['the blue tin', '老地方'] };
  for (const [key, value] of Object.entries({ names, language, routing, 'features.memos': true }))
    await call('config_set', { key, value });
  const overview = await call('app_overview', {});
  const known = writeFiles(overview.vault, overview.today);
  await call('vault_status', { wait: true });
  await addChats(call, overview, names, known);
  await addThreads(call, known);
  await addDays(call, overview.today, names);
  await call('window_shadow_write', shadow);
  const { recalled_ids } = await call('hook_recall', { query: 'Who has my spare key?', session_id: 'demo' });
  await call('delivery_record', { receipt_id: 'demo', window_id: 'demo', delivered_ids: recalled_ids });
}

/** Has Keepsake learn from half a year of changes. Returns a question about one, and what a model is told for it. */
export async function showChanges(call, language) {
  const { question, chats } = changes[language];
  await importChats(
    call,
    await call('app_overview', {}),
    life.profiles[language].names,
    chats.map(([ago, title, ...lines]) => ({ ago, title, lines })),
  );
  await call('vault_status', { wait: true });
  const { additional_context } = await call('hook_recall', { query: question, session_id: 'changes' });
  return { question, told: additional_context };
}
