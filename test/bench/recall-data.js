// The public sets of the recall benchmark, read from a data folder. `half` is 0 for what was tuned on, else 1.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { parseMoment } from '../../dist/vault/dates.js';

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const lines = (folder, name) =>
  read(folder, name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const halfOf = (index, all) => (index < all.length / 2 ? 0 : 1);

/** Maharana et al., 2024. Categories 1 to 4, and only questions whose evidence ids all resolve. */
export function locomo(folder) {
  return JSON.parse(read(folder, 'locomo/locomo10.json')).map(
    ({ sample_id, conversation, qa, observation }, index, all) => {
      const sessions = Object.keys(conversation).filter((key) => /^session_\d+$/.test(key));
      const timeOf = (session) => parseMoment(conversation[`${session}_date_time`], 'UTC').time;
      const messages = sessions.flatMap((session) =>
        conversation[session].map(({ speaker, dia_id, text, blip_caption }) => ({
          conversation: `${sample_id}/${session}`,
          id: dia_id,
          role: speaker === conversation.speaker_a ? 'user' : 'assistant',
          speaker,
          time: timeOf(session),
          text: blip_caption ? `${text} ${blip_caption}` : text,
        })),
      );
      const known = new Set(messages.map(({ id }) => id));
      const questions = qa
        .filter(
          ({ category, evidence }) =>
            category <= 4 && evidence.length > 0 && evidence.every((id) => known.has(id)),
        )
        .map(({ question, evidence }) => ({ query: question, gold: [...new Set(evidence)] }));
      const scenes = sessions.flatMap((session) =>
        Object.values(observation[`${session}_observation`] ?? {})
          .flat()
          .map(([content, cited]) => ({
            content,
            date: timeOf(session).slice(0, 10),
            cites: `${cited}`.split(/[,; ]+/).filter((id) => known.has(id)),
          })),
      );
      return { half: halfOf(index, all), messages, questions, scenes };
    },
  );
}

/** Zhong et al., 2023: for each user, their exchanges as Scenes and their questions. */
export function memoryBank(folder, language = 'zh') {
  const suffix = language === 'zh' ? 'cn' : language;
  const asked = Object.assign({}, ...lines(folder, `memorybank/probing_questions_${suffix}.jsonl`));
  return Object.entries(JSON.parse(read(folder, `memorybank/memory_bank_${suffix}.json`))).map(
    ([user, { history }], index, all) => ({
      half: halfOf(index, all),
      scenes: Object.entries(history).flatMap(([date, exchanges]) =>
        exchanges.map(({ query, response }) => ({ content: `${query}\n${response}`, date })),
      ),
      questions: asked[user.trim()].map((query) => ({ query })),
    }),
  );
}

/** He et al., 2025. The query is every line before the first test turn. */
export function madial(folder, language) {
  const scenes = lines(folder, `madial/${language}-memory.jsonl`).flatMap((line) =>
    Object.entries(line).map(([key, { event, time }]) => ({
      key,
      content: event,
      date: /^\d{4}-\d\d-\d\d$/.test(time) && new Date(time).toJSON()?.startsWith(time) ? time : undefined,
    })),
  );
  const questions = lines(folder, `madial/${language}-dialogue.jsonl`).map((line, index, all) => ({
    half: halfOf(index, all),
    query: line.dialogue.slice(1, line['test-turn'][0]).join(''),
    gold: line['relevant-id'].map(String),
  }));
  return { scenes, questions };
}

/** Lines that need no memory, by model-made labels. Each source's kinds are halved separately. */
export function noMemory(folder, language) {
  const all = lines(folder, 'no-memory/utterances.jsonl').filter(({ lang }) => lang === language);
  return all.map((line) => {
    const group = all.filter(({ source, kind }) => source === line.source && kind === line.kind);
    return { half: halfOf(group.indexOf(line), group), query: line.text };
  });
}

/** The project's own model-labelled memories, each with the messages that should bring it. */
export const guardMemories = (language) =>
  parse(readFileSync(new URL(`../recall/fixtures/${language}.yaml`, import.meta.url), 'utf8')).memories;
