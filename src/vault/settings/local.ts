import { statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { SerialQueue } from '../../base/pacing.js';
import { Signal } from '../../base/signal.js';
import type { Problem } from '../problems.js';
import { choice, flag, listOf, mapping, numeric, text, word } from '../schemas/values.js';
import { corsOrigins } from './gateway.js';
import { changeSetting, readSettings } from './settings-file.js';

const seconds = numeric(z.number().min(0.01).max(86_400));

/** `sync` in this machine's settings. The remote's address is in the repository's own configuration. */
export const syncSettings = mapping({
  /** Without it, commits are still automatic, and the remote is used only on request. */
  auto: flag.default(true),
  commit_seconds: seconds.default(2),
  interval_seconds: seconds.default(60),
});

export const httpUrl = text.pipe(
  z.url({ protocol: /^https?$/, error: 'Expected an http:// or https:// address.' }),
);

/** A preset, a hub repository, a folder, `off`, or with `url` the name of a remote model. */
const modelChoice = z.preprocess(
  (value) => (typeof value === 'string' ? { model: value } : value === false ? { model: 'off' } : value),
  mapping({
    model: text.default('default'),
    url: httpUrl.optional(),
    key: text.optional(),
    pooling: choice(['cls', 'mean']).optional(),
    query_prefix: text.optional(),
    passage_prefix: text.optional(),
    /** The raw scores of a plainly unrelated and of a plainly relevant pair. */
    unrelated: numeric().optional(),
    relevant: numeric().optional(),
  }),
);

/** A service that speaks one of the chat protocols. Its `url` ends where the route begins, usually in `/v1`. */
const upstream = mapping({
  protocol: choice(['openai', 'anthropic', 'responses']).default('openai'),
  url: httpUrl,
  key: text.optional(),
  /** From the name that a client uses to the upstream's own. */
  aliases: z.record(z.string(), text).default({}),
});

/** For each background job, `UPSTREAM/MODEL`. A job with none uses `default`. */
const chatModels = mapping({
  default: text.optional(),
  /** It never falls back on `default`. */
  facts: text.optional(),
  router: text.optional(),
  curator: text.optional(),
  writer: text.optional(),
  tagging: text.optional(),
  relations: text.optional(),
  volumes: text.optional(),
  mood: text.optional(),
  dreams: text.optional(),
  vision: text.optional(),
});

export const localSchema = mapping({
  port: numeric(z.number().int().min(0).max(65_535)).default(7717),
  host: text.default('127.0.0.1'),
  /** Further names under which it answers, such as a proxy's. They count only while a password is set. */
  host_names: listOf(word),
  /** Where people reach it from outside, through a proxy. It too counts only while a password is set. */
  public_url: httpUrl
    .refine(
      (url) => URL.canParse(url) && new URL(url).pathname === '/',
      'Keepsake needs a host of its own. Leave the path out.',
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  /** The addresses whose X-Forwarded-For is believed. */
  trusted_proxies: listOf(
    z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
      error: 'Expected addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8.',
    }),
  ),
  idle_minutes: numeric(z.number().positive()).default(10),
  sync: syncSettings.prefault({}),
  /** What `default` means for the embedder and the reranker. */
  model_preset: choice(['small', 'default', 'large']).default('default'),
  /** A local model that goes unused for this long gives its memory back. Timers count to 24 days. */
  model_idle_minutes: numeric(z.number().positive().max(30_000)).default(5),
  archive_hook_turns: flag.default(false),
  model_hub: httpUrl.optional(),
  embedder: modelChoice.prefault({}),
  reranker: modelChoice.prefault({}),
  upstreams: z.record(z.string(), upstream).default({}),
  cors_origins: corsOrigins,
  chat_models: chatModels.prefault({}),
  chat_timeout_seconds: numeric(z.number().positive()).default(600),
});

export type LocalSettings = z.output<typeof localSchema>;
export type Upstream = z.output<typeof upstream>;
export type ChatJob = Exclude<keyof z.output<typeof chatModels>, 'default'>;
export type ModelChoice = z.output<typeof modelChoice>;

/** `config.yaml` in the home: addresses, keys and whatever else must not travel with the vault. */
export class LocalSettingsFile {
  readonly file: string;
  readonly changed = new Signal();
  current: LocalSettings = localSchema.parse({});
  problems: Problem[] = [];
  readonly #queue = new SerialQueue();
  #stamp = '';

  constructor(home: string) {
    this.file = join(home, 'config.yaml');
    this.reload();
  }

  /** Cheap when the file is unchanged. A file that cannot be read leaves the last good settings in force. */
  reload(): void {
    const stats = statSync(this.file, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    const { settings, faults } = readSettings(readIfPresent(this.file), localSchema);
    this.current = settings ?? this.current;
    this.problems = faults.map((fault) => fault.at(this.file));
    this.changed.emit();
  }

  set(path: readonly string[], value: unknown): Promise<void> {
    return this.#queue.run(async () => {
      const next = changeSetting(readIfPresent(this.file), localSchema, path, value);
      await writeAtomically(this.file, next, { mode: PRIVATE_MODE });
      this.reload();
    });
  }
}
