import { IANAZone } from 'luxon';
import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../../base/errors.js';
import { choice, flag, listOf, mapping, numeric, text, word } from '../schemas/values.js';
import { eventSettings } from './events.js';
import { features } from './features.js';
import { gatewaySettings, resumeSettings } from './gateway.js';

const whole = (min: number, max: number) => numeric(z.number().int().min(min).max(max));

/** The sections of `keepsake.yaml` for Arcs, mood and dreams. Their switches are under `features`. */
export const longMemorySettings = {
  arcs: mapping({
    in_recall: flag.default(true),
    /** How much material one call of the volume's model is given. */
    part_tokens: whole(500, 1_000_000).default(8000),
  }).prefault({}),
  mood: mapping({ every_replies: whole(1, 100).default(3) }).prefault({}),
  dreams: mapping({
    probability: numeric(z.number().min(0).max(1)).default(0.4),
    after_hour: whole(0, 23).default(4),
    prompt: text.pipe(z.string().max(40_000)).optional(),
  }).prefault({}),
};

export const FORMAT = 1;
/** Format 1 with the `extensions` that it names. A release that lacks one of them must keep its hands off. */
export const EXTENDED_FORMAT = 2;
export const EXTENSIONS = ['purge'];

const share = numeric(z.number().min(0).max(1));
const oneOrMany = (value: unknown): unknown => (Array.isArray(value) ? value : [value]);
/** Items that may hold commas themselves. */
const phrases = z.preprocess(oneOrMany, z.array(text)).default([]);

const names = mapping({ user: text.optional(), assistant: text.optional() }).prefault({});
const policy = choice(['normal', 'explicit_only', 'excluded']);

const ownPattern = z.preprocess(
  (value) => (typeof value === 'string' ? { pattern: value } : value),
  mapping({
    label: text
      .pipe(z.string().regex(/^[^\]\n]{1,60}$/, 'Use up to 60 characters and no "]".'))
      .default('custom'),
    pattern: text.superRefine((pattern, context) => {
      try {
        RE2JS.compile(pattern);
      } catch (error) {
        context.addIssue({ code: 'custom', message: `Not an RE2 pattern: ${messageOf(error)}` });
      }
    }),
  }),
);

const redaction = mapping({
  phone_numbers: flag.default(false),
  patterns: z.preprocess(oneOrMany, z.array(ownPattern)).default([]),
  exceptions: phrases,
  /** A mark for each of the person's own words, which stay in the home. */
  words: listOf(text),
});

const recall = mapping({
  vector_threshold: share.default(0.5),
  cue_threshold: share.default(0.55),
  admit_threshold: share.default(0.65),
  max_cards: whole(0, 5).default(2),
  pool: whole(6, 100).default(20),
  cooldown_turns: whole(0, 100).default(5),
  deadline_ms: whole(50, 30_000).default(3000),
  excerpts: flag.default(true),
  personal_in_projects: flag.default(false),
  /** Folders whose documents can be recalled, and not only searched. */
  folders: phrases,
});

/** `keepsake.yaml`. It travels between machines, so it must never hold an address, a key or a command. */
export const settingsSchema = mapping({
  format: whole(1, Number.MAX_SAFE_INTEGER).default(FORMAT),
  extensions: listOf(word),
  language: z
    .preprocess(
      (value) =>
        String(value)
          .normalize('NFKC')
          .replace(/^(zh|中文|chinese).*/i, 'zh')
          .replace(/^en.*/i, 'en'),
      choice(['en', 'zh']),
    )
    .default('en'),
  time_zone: text.refine(IANAZone.isValidZone, 'Expected a zone such as Asia/Shanghai.').default('UTC'),
  names,
  spaces: z
    .record(
      word,
      z.preprocess((value) => value ?? {}, mapping({ names, learn_facts: flag.optional() })),
    )
    .default({}),
  /** The id of the one device that runs the jobs that call a chat model. */
  worker: text.optional(),
  features: features.prefault({}),
  events: eventSettings.prefault({}),
  ...longMemorySettings,
  domains: listOf(word).default(['relationship', 'intimacy', 'inner', 'life', 'tech', 'project', 'general']),
  /** By domain: one policy, or one for each kind. */
  domain_policies: z.record(word, z.union([policy, z.record(word, policy)])).default({}),
  facts: mapping({
    learn: flag.default(true),
    /** Learnt facts wait for the person's approval. */
    approve: flag.default(false),
    lines: whole(0, 30).default(8),
  }).prefault({}),
  recall: recall.prefault({}),
  gateway: gatewaySettings.prefault({}),
  resume: resumeSettings.prefault({}),
  routing: mapping({ built_in: flag.default(true), skip: phrases, recall: phrases }).prefault({}),
  passages: mapping({ enabled: flag.default(true), from_chars: whole(200, 100_000).default(500) }).prefault(
    {},
  ),
  redaction: redaction.prefault({}),
});

export type Settings = z.output<typeof settingsSchema>;
/** With the words themselves in place of their marks. */
export type RedactionSettings = Omit<z.output<typeof redaction>, 'words'> & { literals?: string[] };
export type RecallSettings = z.output<typeof recall>;
export type Names = z.output<typeof names>;

export function isKnownFormat({ format, extensions }: Settings): boolean {
  if (format !== EXTENDED_FORMAT) return format === FORMAT;
  return extensions.length > 0 && extensions.every((name) => EXTENSIONS.includes(name));
}

/** Who "I" and "you" are in a space. The person keeps their name unless the space gives another. */
export function namesIn(settings: Settings, space: string): Names {
  const own = settings.spaces[space]?.names;
  if (space === 'main') return { ...settings.names, ...own };
  return { user: settings.names.user, ...own };
}
