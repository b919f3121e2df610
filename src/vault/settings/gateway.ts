import { z } from 'zod';
import { choice, flag, list, listOf, mapping, numeric, text } from '../schemas/values.js';

const whole = (min: number, max: number) => numeric(z.number().int().min(min).max(max));

/** `gateway` in `keepsake.yaml`. */
export const gatewaySettings = mapping({
  tools: flag.default(false),
  current_time: flag.default(false),
  /** One setting, so that the two ways of reading images can never both be on. */
  images: z
    .preprocess((value) => (value === false ? 'off' : value), choice(['off', 'eyes', 'background']))
    .default('off'),
  profile_chars: whole(0, 100_000).default(6000),
  replay_chars: whole(0, 1_000_000).default(32_000),
  /** How messages begin that are to pass with no memory and no archive. */
  ignore: z
    .preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(text.pipe(z.string().min(1))))
    .default([]),
});

/** `cors_origins` in the machine's settings. */
export const corsOrigins = listOf(
  text.pipe(
    z
      .string()
      .regex(
        /^(\*|null|[a-z][a-z0-9+.-]*:\/\/[^/\s]+\/?)$/i,
        'Expected an origin such as https://chat.example.com.',
      ),
  ),
);

export const RESUMED_MESSAGES = ['recent', 'unsettled', 'none'] as const;

/** `resume` in `keepsake.yaml`: what a new window is given. */
export const resumeSettings = mapping({
  shadow: flag.default(true),
  favorites: flag.default(true),
  events: whole(0, 100).default(10),
  memory_ids: list,
  messages: choice(RESUMED_MESSAGES).default('recent'),
  recent_messages: whole(1, 500).default(20),
  message_ids: list,
});

export type ResumeSelection = z.output<typeof resumeSettings>;
