import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import type { Activities } from '../../base/activities.js';
import { DAY_MS, MINUTE_MS } from '../../base/clock.js';
import { messageOf } from '../../base/errors.js';
import { Journal } from '../../base/journal.js';
import type { Logger } from '../../base/log.js';
import type { Models } from '../../models/models.js';
import type { Darkroom } from '../diary/index.js';
import { CHORES, type Chore, type Task } from './chores.js';
import { LiveReplies } from './mood.js';

export interface RoutineParts {
  view: View;
  darkroom: Darkroom;
  models: Models;
  activities: Activities;
  log: Logger;
  /** This vault's machine-local state. */
  folder: string;
}

const attemptSchema = z.object({ feature: z.string(), key: z.string(), at: z.number() });
const KEPT_ATTEMPTS = 4000;
const TICK_MS = 2000;

/** Opens the darkroom and does the chores when they are due. It must exist before the vault is first read. */
export class Routine {
  readonly #parts: RoutineParts;
  readonly #replies: LiveReplies;
  readonly #attempts: Journal<z.output<typeof attemptSchema>>;
  readonly #life = new AbortController();
  readonly #running = new Map<Chore, Promise<number>>();
  readonly #failures = new Map<Chore, string>();

  constructor(parts: RoutineParts) {
    this.#parts = parts;
    this.#replies = new LiveReplies(parts.view);
    this.#attempts = new Journal(join(parts.folder, 'attempts.jsonl'), attemptSchema, KEPT_ATTEMPTS);
  }

  /** Looks at once, then soon after any file has changed, and every minute. */
  start(): { close(): Promise<void> } {
    const { view, darkroom } = this.#parts;
    let lastLook = Number.NEGATIVE_INFINITY;
    const unsubscribe = view.vault.reader.fileChanged.on(() => {
      lastLook = Number.NEGATIVE_INFINITY;
    });
    const tick = (): void => {
      void darkroom.openDue();
      if (performance.now() - lastLook < MINUTE_MS || this.#running.size === CHORES.length) return;
      lastLook = performance.now();
      for (const chore of CHORES) void this.#pursue(chore);
    };
    const timer = setInterval(tick, TICK_MS).unref();
    tick();
    return {
      close: async () => {
        clearInterval(timer);
        unsubscribe();
        this.#life.abort();
        await Promise.all(this.#running.values());
      },
    };
  }

  /** Does all that is due now. By switch, how many pieces of work were attempted. */
  async run(): Promise<Record<string, number>> {
    const counts = CHORES.map(async (chore) => {
      const underWay = (await this.#running.get(chore)) ?? 0;
      return [chore.feature, underWay + (await this.#pursue(chore))] as const;
    });
    return Object.fromEntries(await Promise.all(counts));
  }

  /** What is switched on but cannot work, or failed the last time. */
  missing(): string[] {
    return CHORES.filter((chore) => this.#isOurs(chore)).flatMap((chore) => {
      const { feature, job, needsModel, activity } = chore;
      if (needsModel && !this.#parts.models.chat(job))
        return [
          `features.${feature} is on, but has no model. Set chat_models.${job} or chat_models.default.`,
        ];
      return this.#failures.has(chore)
        ? [`${activity} failed the last time. ${this.#failures.get(chore)}`]
        : [];
    });
  }

  #isOurs({ feature }: Chore): boolean {
    const { settings, device } = this.#parts.view;
    return settings.features[feature] && (settings.worker ?? device) === device;
  }

  #next(chore: Chore): Task | undefined {
    const { view, models } = this.#parts;
    const { signal } = this.#life;
    if (signal.aborted || !this.#isOurs(chore)) return undefined;
    const made = this.#attempts.entries.filter(({ feature }) => feature === chore.feature);
    const now = view.clock.now();
    if (made.filter(({ at }) => now - at < DAY_MS).length >= chore.mostPerDay) return undefined;
    const keys = new Set(made.map(({ key }) => key));
    return chore
      .tasks({ view, replies: this.#replies, model: models.chat(chore.job), signal })
      .find(({ key }) => !keys.has(key));
  }

  /** A slow model holds up only its own chore. Never fails. */
  #pursue(chore: Chore): Promise<number> {
    const running = this.#running.get(chore) ?? this.#work(chore).finally(() => this.#running.delete(chore));
    this.#running.set(chore, running);
    return running;
  }

  async #work(chore: Chore): Promise<number> {
    const { view, activities, log } = this.#parts;
    let attempted = 0;
    try {
      for (let task = this.#next(chore); task; task = this.#next(chore)) {
        // Recorded first, so that neither a failure nor a crash leads to a second call.
        this.#attempts.append({ feature: chore.feature, key: task.key, at: view.clock.now() });
        attempted++;
        await activities.run(chore.activity, 'items', task.run);
        this.#failures.delete(chore);
      }
    } catch (error) {
      this.#failures.set(chore, messageOf(error));
      log.warn(`${chore.activity} failed`, error);
    }
    return attempted;
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    routine: Routine;
  }
}
