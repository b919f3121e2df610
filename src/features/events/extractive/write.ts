import { clip, oneLine } from '../../../base/text.js';
import { labelOf, voiceOf } from '../../../recall/frames.js';
import { type Line, speakersOf } from '../lines.js';
import { relativeDates } from '../text/relative-dates.js';
import { routineIn } from '../text/routine.js';
import { massOf, sharedMass, type Topic, topicOf } from '../text/topic.js';
import { languageOf, wording } from '../text/wording.js';
import { type Said, SENTENCE_CHARS, saidIn } from './said.js';

interface Sentence extends Said {
  line: Line;
  topic: Topic;
  /** How much it matters, apart from its words. */
  weight: number;
}

/** Once a message is bound, recall shows only its Event, so a longer talk gets a longer text. */
const BODY_CHARS = { aMessage: 140, least: 1000, most: 2200 };
/** Chinese says as much in half the characters. */
const WIDTH = { en: 1, zh: 0.5 };
const TITLE_CHARS = 64;

function sentencesOf(lines: readonly Line[]): Sentence[] {
  const { laughter, first_person, asks } = wording();
  const speakers = speakersOf(lines);
  return lines.flatMap((line, at) => {
    const amusing = lines.slice(Math.max(0, at - 1), at + 2).some(({ text }) => laughter.test(text));
    const parts = saidIn(line);
    return parts.flatMap(({ text, how }) => {
      const routine = routineIn(text, speakers);
      const answers = routine === 'courtesy' && parts.length === 1 && asks.test(lines[at - 1]?.text ?? '');
      if (text === '' || (routine && !answers)) return [];
      const typed = line.message.role === 'user' && how !== 'quoted';
      const topic = topicOf(text, speakers);
      const marks = [
        typed,
        first_person.test(text),
        amusing,
        /\d/.test(text),
        relativeDates(text, '2000-01-01').length > 0,
      ];
      const weight = (1 + marks.filter(Boolean).length) * (asks.test(text) && !typed && !amusing ? 0.5 : 1);
      // "That sounds great!" says nothing, but "I love you" and a punchline may have no rare word either.
      const empty =
        topic.size === 0 && !answers && !amusing && !(typed && (first_person.test(text) || /\d/.test(text)));
      return empty ? [] : [{ line, text, topic, weight, how }];
    });
  });
}

/** Each pick is the sentence that adds most for its length to those picked before. They keep their order. */
function picked(all: readonly Sentence[], chars: number): Sentence[] {
  const [chosen, covered, said] = [new Set<Sentence>(), new Set<string>(), new Set<string>()];
  const gain = ({ topic, weight, text }: Sentence): number =>
    (weight * (0.2 + massOf(new Map([...topic].filter(([term]) => !covered.has(term)))))) /
    Math.sqrt(20 + text.length);
  for (let left = chars; ; ) {
    const fitting = all.filter(({ text }) => !said.has(text) && text.length <= left);
    const [best] = fitting.map((one) => ({ one, gain: gain(one) })).sort((a, b) => b.gain - a.gain);
    if (!best) return all.filter((one) => chosen.has(one));
    chosen.add(best.one);
    said.add(best.one.text);
    for (const term of best.one.topic.keys()) covered.add(term);
    left -= best.one.text.length;
  }
}

/** An early sentence whose words come up again. */
function keySentence(all: readonly Sentence[], chars: number): Sentence | undefined {
  const uses = new Map<string, number>();
  for (const { topic } of all) for (const term of topic.keys()) uses.set(term, (uses.get(term) ?? 0) + 1);
  const score = ({ topic, weight, text }: Sentence, at: number): number =>
    (weight * [...topic].reduce((sum, [term, mass]) => sum + mass * Math.sqrt(uses.get(term) ?? 1), 0.1)) /
    (Math.max(chars, text.length) * (1 + at / 3));
  return all.map((one, at) => ({ one, score: score(one, at) })).sort((a, b) => b.score - a.score)[0]?.one;
}

/** Its first clauses of substance. */
function titleOf({ text, topic }: Sentence, max: number): string {
  const clauses = text.replace(/[.。!！;；]+$/, '').split(/(?<=, |，| [-–] |: )/);
  const greets = (clause: string): boolean => wording().greeting.some((one) => clause.search(one) === 0);
  const from = clauses.findIndex((clause) => sharedMass(topicOf(clause), topic) > 0 && !greets(clause));
  let title = '';
  for (const clause of clauses.slice(Math.max(0, from))) {
    if (title.length > max / 2 && title.length + clause.length > max) break;
    title += clause;
  }
  const whole = title
    .replace(/[\s,，:–-]+$/, '')
    .replace(/^\p{Ll}(?=\p{Ll}*[ '])/u, (letter) => letter.toUpperCase());
  return whole.length > max ? clip(whole, max).replace(/\s\S*…$/, '…') : whole;
}

/** A quotation keeps its mark, on every sentence. */
function paragraph(line: Line, chosen: readonly Sentence[]): string {
  const voice = `${oneLine(voiceOf(line.message, line.game))}:`;
  const parts = chosen.map(({ text, how }, at) => {
    if (how === 'quoted') return `\n> ${text}`;
    const dates = line.day && how === 'own' && !line.game ? relativeDates(text, line.day) : [];
    const notes = dates.map(({ phrase, means }) => ` (${phrase} = ${means})`).join('');
    const resumed = chosen[at - 1]?.how === 'quoted' ? `\n\n${voice}` : '';
    return `${resumed} ${how === 'seen' ? '🖼 ' : ''}${text}${notes}`;
  });
  return voice + parts.join('').replace(/(?<=[。！？；]) /g, '');
}

/** The day that a text looks back to, as in "yesterday we saw the sea". */
function dayRecalled(text: string, today: string | undefined): string | undefined {
  const meant = today ? relativeDates(text.slice(0, SENTENCE_CHARS), today) : [];
  return meant.find(({ day }) => day && today && day < today)?.day;
}

/**
 * An Event made of the speakers' own sentences. Nothing is reworded: the meaning of "yesterday" is added after
 * its sentence. With `dated`, and whenever the day changes, a line names the day.
 */
export function writeFromSentences(lines: readonly Line[], { dated = false } = {}) {
  const width = WIDTH[languageOf(lines.map(({ text }) => text.slice(0, SENTENCE_CHARS)).join(' '))];
  const room = Math.min(BODY_CHARS.most, Math.max(BODY_CHARS.least, lines.length * BODY_CHARS.aMessage));
  const found = sentencesOf(lines);
  const whole = (line: Line): Sentence => {
    const files = line.message.attachments?.map(({ name, path }) => name ?? path ?? '').join(', ');
    const text = clip(oneLine(line.text || files || '…'), SENTENCE_CHARS);
    return { line, text, topic: topicOf(text), weight: 1, how: 'own' };
  };
  const chosen = picked(found.length > 0 ? found : lines.map(whole), room * width);
  let day = dated ? undefined : lines[0]?.day;
  const paragraphs = lines.flatMap((line) => {
    const own = chosen.filter((sentence) => sentence.line === line);
    if (own.length === 0) return [];
    const heading = line.day && line.day !== day ? [line.day] : [];
    day = line.day;
    return [...heading, paragraph(line, own)];
  });
  const own = chosen.filter(({ how }) => how !== 'quoted');
  const asked = own.some(({ line }) => line.message.role === 'user');
  const key = keySentence(asked ? own : chosen, TITLE_CHARS * width);
  const frame = key?.line.game ? 'game' : key?.how === 'quoted' ? 'quotation' : undefined;
  const title = (key && titleOf(key, TITLE_CHARS * width)) || '…';
  const [opening] = own;
  const recalled = [key, opening].flatMap(
    (one) => (one && !frame && dayRecalled(one.text, one.line.day)) || [],
  );
  return {
    title: frame ? `${labelOf(frame, title)}: ${title}` : title,
    body: paragraphs.join('\n\n'),
    date: recalled[0] ?? lines.find((line) => line.day)?.day,
  };
}
