import { z } from 'zod';
import { clip, oneLine } from '../../../base/text.js';
import { namesIn } from '../../../vault/settings/schema.js';
import type { PlannedEvent } from '../checkpoints.js';
import { writeFromSentences } from '../extractive/write.js';
import { type Line, linesAmong, linesOf, speakersOf, wordsOf } from '../lines.js';
import { EXTRACTIVE } from '../performers.js';
import type { Target } from '../target.js';
import { ungrounded } from '../text/grounding.js';
import { type RelativeDate, relativeDates, weekdaysMeant } from '../text/relative-dates.js';
import { languageOf } from '../text/wording.js';
import { sourcesOf } from '../tracks.js';
import { fault, filled, promptsIn } from './prompts.js';
import type { Sitting } from './sitting.js';
import { allowance, misshapen, type Step, shown, type Verdict } from './step.js';

const TITLE_CHARS = 80;
const TARGET_CHARS = { en: 600, zh: 300 };
const MAX_CHARS = 1500;

const answerSchema = z.object({
  title: z
    .string()
    .trim()
    .regex(/[\p{L}\p{N}]/u, 'Expected words.'),
  body: z
    .string()
    .trim()
    .regex(/[\p{L}\p{N}]/u, 'Expected words.'),
  date: z.string().nullish(),
});

const shape = (): z.ZodType => z.object({ title: z.string(), body: z.string(), date: z.string() });

const datesIn = ({ text, day }: Line): RelativeDate[] => (day ? relativeDates(text, day) : []);

/** Writes one Event from its frozen messages, the previous text and the images' transcripts, and nothing else. */
export function writerStep(sitting: Sitting, planned: PlannedEvent, target: Target): Step {
  const { context, lines: frozen } = sitting;
  const { view } = context;
  const { bases, basis } = target;
  const fresh = linesAmong(frozen, planned.messages);
  const sources = bases.flatMap((base) => sourcesOf(context, base));
  const lines = [
    ...linesOf(view, bases.length > 1 ? sources.sort((a, b) => a.at - b.at) : sources),
    ...fresh,
  ];
  // A text that drew on a reply that was since rejected is no guide.
  const previous = bases.filter(({ evidence }) =>
    evidence.every(({ id = '' }) => view.message(id) || !view.storedMessage(id)),
  );
  const said = lines.map(wordsOf).join('\n');
  const typed = lines.filter(({ message }) => message.role === 'user').map(({ text }) => text);
  const language = languageOf(typed.join('\n') || said);
  const prompts = promptsIn(language);
  const names = namesIn(view.settings, lines[0]?.message.head.space ?? '');
  const previousChars = previous.reduce((sum, { body }) => sum + body.length, 0);
  const max = MAX_CHARS + previousChars;

  function judge(answer: unknown, writtenBy: string): Verdict {
    const parsed = answerSchema.safeParse(answer);
    if (!parsed.success) return misshapen(prompts, parsed.error);
    const title = clip(oneLine(view.redactor.redact(parsed.data.title)), TITLE_CHARS);
    const body = view.redactor.redact(parsed.data.body);
    if (body.length > max) return { faults: fault(prompts, 'long', [max]) };
    if (/^(<{7}|>{7}) /m.test(body)) return { faults: fault(prompts, 'shape', ['body: Expected prose.']) };
    const days = lines.flatMap((line) =>
      line.day
        ? [line.day, ...datesIn(line).map(({ means }) => means), ...weekdaysMeant(line.text, line.day)]
        : [],
    );
    const known = [said, ...speakersOf(lines), names.user, names.assistant].join('\n');
    // A title's capitals say nothing, since many writers capitalise every word.
    const unverified = ungrounded(`${title.toLowerCase()}\n${body}`, known, days);
    const proposed = parsed.data.date?.slice(0, 10) ?? '';
    const supported = /^\d{4}-\d\d-\d\d$/.test(proposed) && days.includes(proposed);
    const date = supported ? proposed : (previous[0]?.date ?? writeFromSentences(lines).date);
    const translated = languageOf(body) !== language && languageOf(body) !== languageOf(said);
    return {
      faults: [...fault(prompts, 'ungrounded', unverified), ...(translated ? [prompts.faults.language] : [])],
      accept() {
        planned.draft = { title, body, date, unverified, writtenBy, basis };
      },
    };
  }

  function input(): Record<string, unknown> {
    const chars = allowance(lines, sitting.maxChars);
    return {
      names,
      previous: previous.map(({ title, date, body }) => ({ title, date, body })),
      messages: lines.map((line) => {
        const dates = datesIn(line).map(({ phrase, means }) => [phrase, means]);
        return {
          ...shown(line, chars),
          ...(dates.length > 0 && { dates: Object.fromEntries(dates) }),
          ...(bases.length > 0 && fresh.includes(line) && { new: true }),
        };
      }),
    };
  }

  function extract(): void {
    // What stands is added to, so that no detail is shed.
    const [first] = previous.length === bases.length && fresh.length > 0 ? previous : [];
    const text = writeFromSentences(first ? fresh : lines, { dated: first !== undefined });
    planned.draft = {
      title: first?.title ?? text.title,
      body: [...(first ? previous.map(({ body }) => body) : []), text.body].join('\n\n'),
      date: first ? first.date : text.date,
      unverified: first ? previous.flatMap(({ fields }) => fields.unverified) : [],
      writtenBy: EXTRACTIVE,
      basis,
    };
  }

  const instructions = filled(prompts.writer, {
    voice: prompts.voices[view.settings.events.voice],
    target: Math.max(TARGET_CHARS[language], fresh.length > 0 ? previousChars : 0),
    max,
  });
  return { stage: 'writer', prompts, instructions, input, shape, judge, extract };
}
