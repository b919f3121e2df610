import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { SerialQueue } from '../../base/pacing.js';
import { SKIP_REASONS } from './ledger-entry.js';

const ids = z.array(z.string());

const routedTrack = z.object({
  id: z.string(),
  subject: z.string(),
  throughline: z.string(),
  messages: ids,
  /** Messages of other Tracks that also speak of this one. */
  bridges: ids,
});

const draft = z.object({
  title: z.string(),
  body: z.string(),
  date: z.string().optional(),
  unverified: ids,
  writtenBy: z.string(),
  /** What it was written from. If that changes before settlement, it is written again. */
  basis: z.string(),
});

const plannedEvent = z.object({
  track: z.string(),
  bases: ids,
  messages: ids,
  draft: draft.optional(),
  /** Saved just before the vault is written, so that a settlement that was cut short can be completed. */
  intent: z.object({ event: z.string(), textHash: z.string(), until: z.string(), merged: ids }).optional(),
});

const batch = z.object({
  messages: ids,
  /** Of the messages' words. The batch is given up if they change. */
  fingerprint: z.string(),
  /** `undefined` until the Router has answered; then the Tracks that the Curator has still to see. */
  uncurated: ids.optional(),
  tracks: z.array(routedTrack),
  /** Those not settled yet. */
  events: z.array(plannedEvent),
  skipped: z.array(z.object({ id: z.string(), reason: z.enum(SKIP_REASONS) })),
  deferred: ids,
});

const checkpoint = z.object({
  /** A conversation's key, or `rewrite` and an Event's id. */
  key: z.string(),
  rewrite: z.string().optional(),
  batch: batch.optional(),
  /** The last answer to the present step, while it is being sent back. */
  repair: z
    .object({ step: z.string(), count: z.number(), usable: z.boolean(), answer: z.string(), faults: ids })
    .optional(),
  /** The id of the question that an agent was last given. */
  offered: z.string().optional(),
  failures: z.number().default(0),
  error: z.string().optional(),
  retryAtMs: z.number().default(0),
  /** Smaller batches, after a model refused one as too large. */
  limits: z.object({ exchanges: z.number(), chars: z.number() }).optional(),
  deferred: z.object({ messages: ids, untilMs: z.number() }).optional(),
  /** By the image's path, which is the hash of its content. */
  imageFailures: z.record(z.string(), z.number()).default(() => ({})),
});

export type RoutedTrack = z.output<typeof routedTrack>;
export type Draft = z.output<typeof draft>;
export type PlannedEvent = z.output<typeof plannedEvent>;
export type Batch = z.output<typeof batch>;
export type Checkpoint = z.output<typeof checkpoint>;

export const MAX_FAILURES = 3;
export const isPaused = (job: Checkpoint | undefined): boolean => (job?.failures ?? 0) >= MAX_FAILURES;

/** The finished steps and the failures of work under way, one file for each. Losing them only repeats work. */
export class Checkpoints {
  readonly #folder: string;
  readonly #jobs = new Map<string, Checkpoint>();
  readonly #writes = new SerialQueue();

  constructor(folder: string) {
    this.#folder = folder;
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const job = checkpoint.safeParse(tryParseJson(String(readIfPresent(join(folder, name))))).data;
      if (job && name.endsWith('.json')) this.#jobs.set(job.key, job);
    }
  }

  get(key: string): Checkpoint | undefined {
    return this.#jobs.get(key);
  }

  /** The saved one, or a blank one that is not saved yet. */
  open(key: string): Checkpoint {
    return this.#jobs.get(key) ?? checkpoint.parse({ key });
  }

  all(): Checkpoint[] {
    return [...this.#jobs.values()];
  }

  save(job: Checkpoint): Promise<void> {
    this.#jobs.set(job.key, job);
    const text = JSON.stringify(job);
    return this.#writes.run(() => writeAtomically(this.#file(job), text, { mode: PRIVATE_MODE }));
  }

  remove(job: Checkpoint): Promise<void> {
    this.#jobs.delete(job.key);
    return this.#writes.run(() => rm(this.#file(job), { force: true }));
  }

  /** Drops the drafts and answers of whatever work touches one of the messages or records. */
  async erase(ids: ReadonlySet<string>): Promise<void> {
    for (const job of this.all()) {
      const { messages = [], events = [] } = job.batch ?? {};
      if (![...messages, ...events.flatMap(({ bases }) => bases)].some((id) => ids.has(id))) continue;
      Object.assign(job, { batch: undefined, repair: undefined, error: undefined });
      await this.remove(job);
    }
  }

  #file({ key }: Checkpoint): string {
    return join(this.#folder, `${digest(key)}.json`);
  }
}
