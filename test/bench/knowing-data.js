// The histories and probes of `knowing.js`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { parse } from 'yaml';

const text = (...path) => readFileSync(join(...path), 'utf8');
const jsonLines = (...path) =>
  text(...path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Turns are `[user, assistant]`, a minute apart. */
export function chat(conversation, start, turns) {
  return turns.flatMap((turn, at) =>
    turn.map((said, side) => ({
      conversation,
      role: side ? 'assistant' : 'user',
      time: start.plus({ minutes: at, seconds: 20 * side }).toISO(),
      text: said,
    })),
  );
}

export function livesIn(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => {
      const life = parse(text(folder, name));
      const { zone } = life;
      return {
        ...life,
        name,
        language: name.slice(0, 2),
        now: DateTime.fromISO('2026-12-27T12:00', { zone }).toISO(),
        messages: life.chats.flatMap(({ at, turns }, number) =>
          chat(`chat ${number}`, DateTime.fromISO(at, { zone }), turns),
        ),
      };
    });
}

export function sharedLife(data) {
  const zone = 'America/Los_Angeles';
  const morning = DateTime.fromISO('2026-12-26T08:00', { zone });
  const lastDay = JSON.parse(text(data, 'life/last-day.json')).flatMap((turns, at) =>
    chat(
      `last day ${at}`,
      morning.plus({ hours: at }),
      turns.map(({ user, assistant }) => [user, assistant]),
    ),
  );
  const probes = JSON.parse(text(data, 'life/probes.json')).map((probe) => ({
    ...probe,
    need: probe.must_be_present,
    stale: probe.must_not_be_current,
  }));
  const messages = [...jsonLines(data, 'life/chats.jsonl'), ...lastDay];
  return { name: 'life', zone, language: 'en', now: morning.plus({ hours: 12 }).toISO(), messages, probes };
}

const longMemEval = (data) => jsonLines(data, 'longmemeval/evidence.jsonl');
const dayOf = (written) =>
  DateTime.fromFormat(written.replace(/ \(\w+\)/, ''), 'yyyy/MM/dd HH:mm', { zone: 'UTC' });

/** All turns in one vault. The updates take turns between the part for development and the part for the report. */
export function updates(data, part) {
  const all = longMemEval(data);
  const messages = all.flatMap(({ question_id, sessions }) =>
    sessions.flatMap(({ date, turns }, number) =>
      turns.map(({ role, content }, at) => ({
        conversation: `${question_id} ${number}`,
        role,
        time: dayOf(date).plus({ minutes: at }).toISO(),
        text: content,
      })),
    ),
  );
  const asksForEarlier = /\b(previous|previously|before|earlier|initially|first|used to|originally)\b/i;
  const probes = all
    .filter(
      ({ question_type, sessions, question }) =>
        question_type === 'knowledge-update' && sessions.length === 2 && !asksForEarlier.test(question),
    )
    .filter((_, at) => at % 2 === Number(part === 'held-out'))
    .map(({ question, answer, sessions }) => ({
      query: question,
      answer: String(answer),
      newer: sessions
        .toSorted((a, b) => dayOf(a.date) - dayOf(b.date))[1]
        .turns.map(({ content }) => content)
        .join('\n'),
    }));
  return { messages, probes, now: '2024-06-01T12:00:00Z' };
}

/** One row of each topic among 200 other remarks, shuffled over a year. */
export function preferences(data, row, inPassing) {
  let state = row + 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const rows = jsonLines(data, 'prefeval/preferences.jsonl').filter(
    (one) => one.row === row && (!inPassing || one.in_passing),
  );
  const remarks = longMemEval(data)
    .flatMap(({ sessions }) => sessions.flatMap(({ turns }) => turns))
    .filter(({ role }) => role === 'user');
  const chats = [
    ...rows.map((one) =>
      inPassing
        ? one.in_passing.turns.map(({ user, assistant }) => [user, assistant])
        : [[one.preference, 'Noted.']],
    ),
    ...shuffled(remarks)
      .slice(0, 200)
      .map(({ content }) => [[content, 'I see.']]),
  ];
  const start = DateTime.fromISO('2026-01-01T10:00Z');
  return {
    now: '2026-12-27T12:00:00Z',
    messages: shuffled(chats).flatMap((turns, at) =>
      chat(`chat ${at}`, start.plus({ hours: 38 * at }), turns),
    ),
    probes: rows.map(({ question, preference, in_passing }) => ({
      query: question,
      preference,
      said: inPassing ? in_passing.turns.map(({ user }) => user).join('\n') : preference,
    })),
  };
}

/** Chats with nothing to keep: Memora's, and the opening lines of `no-memory`. */
export function nothingToKeep(data, part) {
  const inPart = (_, at) => at % 2 === Number(part === 'held-out');
  const start = DateTime.fromISO('2026-01-01T10:00Z');
  const sessions = jsonLines(data, 'memora/sessions.jsonl')
    .filter(({ session_type }) => session_type === 'no_memory')
    .filter(inPart);
  const lines = jsonLines(data, 'no-memory/utterances.jsonl').filter(inPart);
  const messages = sessions.flatMap(({ turns }, number) =>
    turns.map(({ role, text: said }, at) => ({
      conversation: `memora ${number}`,
      role,
      text: said,
      time: start.plus({ hours: number, minutes: at }).toISO(),
    })),
  );
  const opened = lines.flatMap((line, at) =>
    chat(line.id, start.plus({ days: 30, hours: at }), [[line.text, 'OK.']]),
  );
  return { now: '2026-12-27T12:00:00Z', messages: [...messages, ...opened], lines };
}
