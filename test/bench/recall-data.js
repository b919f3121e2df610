// The sets that recall is fitted and judged on, each as a list of vaults with their questions. A question's `gold`
// names messages or Scenes, and its `set` is what must be left out of the fit for its result to count as unseen.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { parseMoment } from '../../dist/vault/dates.js';
import { seeded } from './speed-corpus.js';

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const lines = (folder, name) =>
  read(folder, name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const fixture = (name) =>
  parse(readFileSync(new URL(`../recall/fixtures/${name}.yaml`, import.meta.url), 'utf8'));

/** Turns as one conversation, a minute apart. */
const chat = (conversation, start, turns) =>
  turns.map(({ role, text, id }, at) => ({
    conversation,
    id: id ?? `${conversation}:${at}`,
    role,
    text,
    time: new Date(Date.parse(start) + at * 60_000).toISOString(),
  }));

/** Maharana et al., 2024. Categories 1 to 4, and only questions whose evidence ids all resolve. */
export function locomo(folder) {
  return JSON.parse(read(folder, 'locomo/locomo10.json')).map(
    ({ sample_id, conversation, qa, observation }) => {
      const sessions = Object.keys(conversation).filter((key) => /^session_\d+$/.test(key));
      const timeOf = (session) => parseMoment(conversation[`${session}_date_time`], 'UTC').time;
      const own = (id) => `${sample_id}/${id}`;
      const messages = sessions.flatMap((session) =>
        conversation[session].map(({ speaker, dia_id, text, blip_caption }) => ({
          conversation: own(session),
          id: own(dia_id),
          role: speaker === conversation.speaker_a ? 'user' : 'assistant',
          speaker,
          time: timeOf(session),
          text: blip_caption ? `${text} ${blip_caption}` : text,
        })),
      );
      const known = new Set(messages.map(({ id }) => id));
      const questions = qa
        .filter(({ category, evidence }) => category <= 4 && evidence.length > 0)
        .map(({ question, evidence }) => ({
          set: 'locomo',
          query: question,
          gold: [...new Set(evidence)].map(own),
        }))
        .filter(({ gold }) => gold.every((id) => known.has(id)));
      const scenes = sessions.flatMap((session) =>
        Object.values(observation[`${session}_observation`] ?? {})
          .flat()
          .map(([content, cited]) => ({
            content,
            date: timeOf(session).slice(0, 10),
            cites: `${cited}`
              .split(/[,; ]+/)
              .map(own)
              .filter((id) => known.has(id)),
          })),
      );
      return { messages, questions, scenes };
    },
  );
}

/** Wu et al., 2025: the evidence turns of all questions in one vault, each question asked on its own day. */
export function longMemEval(folder) {
  const moment = (date) => `${date.slice(0, 10).replaceAll('/', '-')}T${date.slice(-5)}:00Z`;
  const rows = lines(folder, 'longmemeval/evidence.jsonl').map(
    ({ question_id, question, question_date, sessions }) => {
      const messages = sessions.flatMap(({ date, turns }, at) =>
        chat(
          `${question_id}/${at}`,
          moment(date),
          turns.map(({ role, content }) => ({ role, text: content })),
        ),
      );
      const gold = messages.map(({ id }) => id);
      return { messages, asked: { set: 'longmemeval', query: question, now: moment(question_date), gold } };
    },
  );
  return [
    {
      messages: rows.flatMap(({ messages }) => messages),
      questions: rows.map(({ asked }) => asked).filter(({ gold }) => gold.length > 0),
    },
  ];
}

/** Memora has no questions. These are made from the simulator's labels. */
function memoraQuestion({ session_type, operation_details: details }) {
  const subject = details?.subcategory?.replaceAll('_', ' ');
  if (session_type === 'goal') return `What is my goal for ${subject}?`;
  if (session_type === 'preference' && !subject.startsWith('already'))
    return `Which ${subject} do I like or dislike?`;
  if (session_type === 'preference') return `What did I think of ${details.item}?`;
  const { expense_type, step_count, event_name, description } = details?.item ?? {};
  if (expense_type) return `How much have I spent on ${expense_type}?`;
  if (step_count) return 'How many steps have I walked?';
  return event_name
    ? `When is my ${event_name}?`
    : description && `Do I still have to ${description.toLowerCase()}?`;
}

/** A vault for each persona. The gold of a session is the first turn in which the person shares its memory. */
export function memora(folder) {
  const all = lines(folder, 'memora/sessions.jsonl');
  return [...new Set(all.map(({ persona }) => persona))].map((name) => {
    const [messages, golds] = [[], new Map()];
    for (const session of all.filter(({ persona }) => persona === name)) {
      const said = chat(`${name}/${session.session_id}`, `${session.date}T09:00:00Z`, session.turns);
      const shared =
        said[session.turns.findIndex(({ role, share_memory }) => role === 'user' && share_memory)];
      const query = shared && memoraQuestion(session);
      if (query) golds.set(query, [...(golds.get(query) ?? []), shared.id]);
      messages.push(...said);
    }
    const questions = [...golds].map(([query, gold]) => ({
      set: 'memora',
      query,
      gold,
      now: '2025-06-09T09:00:00Z',
    }));
    return { messages, questions: questions.filter(({ gold }) => gold.length <= 10) };
  });
}

/** The gold of a probe is the person's messages that its patterns match. Probes that only a profile can meet are left out. */
export function life(folder) {
  const messages = lines(folder, 'life/chats.jsonl').map((message, at) => ({ ...message, id: `${at}` }));
  const questions = JSON.parse(read(folder, 'life/probes.json'))
    .filter(({ kind }) => ['current', 'past', 'people', 'plans', 'counting'].includes(kind))
    .map(({ query, must_be_present }) => {
      const wanted = new RegExp(must_be_present.join('|'), 'i');
      const gold = messages
        .filter(({ role, text }) => role === 'user' && wanted.test(text))
        .map(({ id }) => id);
      return { set: 'life', query, gold, now: '2026-12-26T20:00:00Z' };
    });
  return [{ messages, questions: questions.filter(({ gold }) => gold.length > 0) }];
}

function memoryBankUsers(folder, language) {
  const suffix = language === 'zh' ? 'cn' : language;
  const asked = Object.assign({}, ...lines(folder, `memorybank/probing_questions_${suffix}.jsonl`));
  return Object.entries(JSON.parse(read(folder, `memorybank/memory_bank_${suffix}.json`))).map(
    ([user, { history }]) => ({ days: Object.entries(history), asks: asked[user.trim()] }),
  );
}

/** Zhong et al., 2023: each user's exchanges as Scenes. The questions have no answers, so none is fitted on. */
export function memoryBank(folder, language = 'zh') {
  return memoryBankUsers(folder, language).map(({ days, asks }) => ({
    scenes: days.flatMap(([date, exchanges]) =>
      exchanges.map(({ query, response }) => ({ content: `${query}\n${response}`, date })),
    ),
    questions: asks.map((query) => ({ set: 'memorybank', query })),
  }));
}

/** One of the project's own model-labelled chats, among those of five of MemoryBank's users. */
export function ownChats(folder, name) {
  const [set, language] = name.split(/-(?=\w+$)/);
  const { chats, asks } = fixture(name);
  const exchange = (asked, reply, id) => [
    { role: 'user', text: asked, id },
    { role: 'assistant', text: reply },
  ];
  const own = Object.entries(chats).flatMap(([day, turns]) => {
    const parts = turns.map((turn) => /^(\w+) (.*) \/\/ (.*)$/.exec(turn));
    return chat(
      day,
      `${day}T12:00:00Z`,
      parts.flatMap(([, id, asked, reply]) => exchange(asked, reply, id)),
    );
  });
  const others = memoryBankUsers(folder, language)
    .slice(0, 5)
    .flatMap(({ days }, user) =>
      days.flatMap(([day, said]) =>
        chat(
          `${user}/${day}`,
          `${day}T12:00:00Z`,
          said.flatMap(({ query, response }) => exchange(query, response)),
        ),
      ),
    );
  const questions = asks.map(([query, ...gold]) => ({ set, query, gold, now: '2026-10-01T12:00:00Z' }));
  return [{ messages: [...own, ...others], questions }];
}

/** He et al., 2025. The query is the lines before the first test turn, without their speakers' labels. */
export function madial(folder, language) {
  const scenes = lines(folder, `madial/${language}-memory.jsonl`).flatMap((line) =>
    Object.entries(line).map(([key, { event, time }]) => ({
      key,
      content: event,
      date: /^\d{4}-\d\d-\d\d$/.test(time) && new Date(time).toJSON()?.startsWith(time) ? time : undefined,
    })),
  );
  const questions = lines(folder, `madial/${language}-dialogue.jsonl`).map((line) => ({
    set: 'madial',
    query: line.dialogue
      .slice(1, line['test-turn'][0])
      .map((turn) => turn.replace(/^\s*<[^>]*>\s*[:：]?\s*/, ''))
      .join(''),
    gold: line['relevant-id'].map(String),
  }));
  return [{ scenes, questions }];
}

/** Lines that need no memory, by model-made labels. Each source is a set; BELLE's was adapted from Self-Instruct's. */
export const noMemory = (folder, language) =>
  lines(folder, 'no-memory/utterances.jsonl')
    .filter(({ lang }) => lang === language)
    .map(({ source, text }) => ({ set: source === 'belle' ? 'self-instruct' : source, query: text }));

export const idleLines = (folder) => ['zh', 'en'].flatMap((language) => noMemory(folder, language));

/** The project's own model-labelled memories, with messages that need them, need none, or ask for something absent. */
export function requests(name) {
  const { memories, silent = [], unknown = [], near_misses = [] } = fixture(name);
  const set = name.startsWith('requests') ? name : 'guard';
  const asked = (turns) => {
    const all = [turns].flat();
    const recent = all.slice(0, -1).map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));
    return { set, query: all.at(-1), recent };
  };
  return {
    scenes: memories.map(({ content, cues }, at) => ({ key: `${name}/${at}`, content, cues })),
    questions: memories.flatMap(({ asks }, at) =>
      asks.map((ask) => ({ ...asked(ask), gold: [`${name}/${at}`] })),
    ),
    searches: memories.flatMap(({ searches = [] }, at) =>
      searches.map((query) => ({ set, query, gold: [`${name}/${at}`] })),
    ),
    silent: silent.map((line) => ({ ...asked(line), near: true })),
    unknown: [...unknown.map(asked), ...near_misses.map((line) => ({ ...asked(line), near: true }))],
  };
}

/** Those memories among any number of notes, each two sentences drawn from the public sets, half of them Chinese. */
export function crowded(folder, size, names) {
  const sentences = (texts) => texts.flatMap((text) => text.match(/[^.!?。！？\n]{12,}[.!?。！？]/g) ?? []);
  const languages = [
    sentences(locomo(folder).flatMap(({ messages }) => messages.map(({ text }) => text))),
    sentences(
      [...memoryBank(folder), ...madial(folder, 'zh')].flatMap(({ scenes }) =>
        scenes.map(({ content }) => content),
      ),
    ),
  ];
  const random = seeded(10_000);
  const draw = (list) => list[Math.floor(random() * list.length)];
  const own = names.map(requests);
  return {
    files: Array.from({ length: size }, (_, i) => (draw(languages[i % 2]) + draw(languages[i % 2])).trim()),
    scenes: own.flatMap(({ scenes }) => scenes),
    questions: own.flatMap(({ questions }) => questions),
  };
}

export const FITTED_REQUESTS = [
  'requests-home',
  'requests-work',
  'requests-daily',
  'requests-leisure',
  'requests-mixed',
  'requests-family',
  'requests-code',
  'requests-study',
  'requests-household',
  'requests-companion',
  'requests-notes',
  'en',
  'zh',
];

/** The sets with messages to find. */
export const chatSets = (folder) => ({
  LoCoMo: locomo(folder),
  LongMemEval: longMemEval(folder),
  Memora: memora(folder),
  'A life': life(folder),
  'Notes to self, English': ownChats(folder, 'notes-en'),
  'Notes to self, Chinese': ownChats(folder, 'notes-zh'),
  'A companion, English': ownChats(folder, 'companion-en'),
  'A companion, Chinese': ownChats(folder, 'companion-zh'),
  'An assistant, English': ownChats(folder, 'assistant-en'),
  'An assistant, Chinese': ownChats(folder, 'assistant-zh'),
  'Several messages, English': ownChats(folder, 'several-en'),
  'Several messages, Chinese': ownChats(folder, 'several-zh'),
});

/** The vaults, with the lines that need no memory dealt out among them. */
export const withIdle = (vaults, idle) =>
  vaults.map((vault, at) => ({
    ...vault,
    silent: [...(vault.silent ?? []), ...idle.filter((_, line) => line % vaults.length === at)],
  }));

/** The sets with cards to bring: from Scenes, from excerpts, and from Events where a vault is `settled`. */
export function cardSets(folder) {
  const [english, chinese] = [noMemory(folder, 'en'), noMemory(folder, 'zh')];
  const settled = (vaults) => vaults.map((vault) => ({ ...vault, settled: true }));
  const observed = locomo(folder).map((vault) => ({
    ...vault,
    scenesOnly: true,
    questions: vault.questions.filter(({ gold }) =>
      vault.scenes.some(({ cites }) => cites.some((id) => gold.includes(id))),
    ),
  }));
  return {
    LoCoMo: withIdle(observed, english),
    LongMemEval: withIdle(longMemEval(folder), english),
    'A life': withIdle(settled(life(folder)), english),
    'A companion, English': withIdle(settled(ownChats(folder, 'companion-en')), english),
    'A companion, Chinese': withIdle(settled(ownChats(folder, 'companion-zh')), chinese),
    'An assistant, English': withIdle(settled(ownChats(folder, 'assistant-en')), english),
    'An assistant, Chinese': withIdle(settled(ownChats(folder, 'assistant-zh')), chinese),
    'Notes to self, Chinese': withIdle(ownChats(folder, 'notes-zh'), chinese),
    'MemoryBank, Chinese': withIdle(memoryBank(folder), chinese),
    Requests: withIdle(FITTED_REQUESTS.slice(0, -2).map(requests), idleLines(folder)),
    Questions: ['en', 'zh'].map(requests),
    'Questions across languages': [requests('mixed')],
  };
}

/** The vaults with about `most` of their questions and idle lines, evenly spaced. */
export function sampled(vaults, most) {
  const thinned = (list) => {
    const step = vaults.flatMap((vault) => vault[list] ?? []).length / most;
    return (vault) =>
      vault[list]?.filter((_, at) => Math.floor(at / step) !== Math.floor((at - 1) / step) || step <= 1);
  };
  const [questions, silent] = ['questions', 'silent'].map(thinned);
  return vaults.map((vault) => ({ ...vault, questions: questions(vault), silent: silent(vault) }));
}
