import { join } from 'node:path';
import type { View } from '../../access/view.js';
import type { Activities, Progress } from '../../base/activities.js';
import { KeepsakeError } from '../../base/errors.js';
import type { Logger } from '../../base/log.js';
import { pacer, SerialQueue } from '../../base/pacing.js';
import type { Models } from '../../models/models.js';
import type { Message } from '../../vault/transcript/message.js';
import { Agenda } from './agenda.js';
import { isSettled } from './backlog.js';
import { Budget } from './budget.js';
import { Checkpoints, isPaused } from './checkpoints.js';
import type { EventContext } from './context.js';
import { type Counts, countsSince, noCounts } from './counts.js';
import { Ledger } from './ledger.js';
import { AGENT, performerFor } from './performers.js';
import { eventNamed } from './protection.js';
import { mendIfStale } from './rewrites.js';
import { supersedeRivals } from './rivals.js';
import type { Urgency } from './schedule.js';
import { completeSettlement } from './settlement.js';
import { Tagger } from './tagging/tagger.js';
import { work } from './work.js';

export interface PipelineOptions {
  view: View;
  models: Models;
  activities: Activities;
  log: Logger;
  /** This vault's machine-local state. */
  folder: string;
}

const TICK_MS = 30_000;

/** Turns archived conversations into Events. It must exist before the vault is first read. */
export class EventPipeline {
  readonly context: EventContext;
  readonly agenda: Agenda;
  readonly tagger: Tagger;
  readonly #activities: Activities;
  readonly #life = new AbortController();
  readonly #turns = new SerialQueue();
  /** Events that may have drawn on a message that is rejected now; `undefined` when any may have. */
  #suspects: Set<string> | undefined;
  #ticking = false;

  constructor({ view, models, activities, log, folder }: PipelineOptions) {
    this.#activities = activities;
    this.context = {
      view,
      models,
      log,
      ledger: new Ledger(view),
      checkpoints: new Checkpoints(join(folder, 'events', 'jobs')),
      budget: new Budget(view, join(folder, 'events', 'budget.jsonl')),
      counts: noCounts(),
      signal: this.#life.signal,
    };
    this.agenda = new Agenda(this.context);
    this.tagger = new Tagger(this.context, join(folder, 'events', 'tags.jsonl'));
    view.messagesChanged.on(({ removed }) => {
      for (const message of removed) for (const { id } of view.citing(message.id)) this.#suspects?.add(id);
    });
  }

  /** Whether the message is bound to an Event or recorded as skipped, on any device. */
  isSettled(message: Pick<Message, 'id'>): boolean {
    return isSettled(this.context, message.id);
  }

  /** What keeps Events from being written, for the vault's status. */
  get holdUp(): string | undefined {
    if (this.context.ledger.damaged.size > 0)
      return 'Events wait until the files in settlements/ can be read.';
    const paused = this.context.checkpoints.all().filter(isPaused).length;
    if (paused > 0) return `Events are paused for ${paused} of the conversations. See "keepsake events".`;
    return this.context.budget.shortOf === undefined ? undefined : "Events wait for tomorrow's token budget.";
  }

  /** Settles what is overdue, and from then on keeps to the schedule. */
  start(): { close(): Promise<void> } {
    void this.tick({ tagging: false });
    const timer = setInterval(() => void this.tick(), TICK_MS).unref();
    return {
      close: () => {
        clearInterval(timer);
        this.#life.abort(
          new KeepsakeError('unavailable', 'Keepsake is stopping. The work goes on at its next start.'),
        );
        return this.#turns.drained();
      },
    };
  }

  /** One look at the schedule. Never rejects. */
  async tick({ tagging = true } = {}): Promise<void> {
    const { view, log, signal } = this.context;
    if (this.#ticking) return this.#turns.drained();
    this.#ticking = true;
    try {
      await this.inTurn(async () => {
        if (view.settings.events.automatic) await this.#settle('due');
        if (tagging) await this.tagger.run('background');
      });
    } catch (error) {
      if (!signal.aborted) log.warn('A pass of the Event pipeline failed', error);
    } finally {
      this.#ticking = false;
    }
  }

  /** Settles and tags all that can be, and counts what was done meanwhile, also by a pass already under way. */
  async run(urgency: Urgency): Promise<Counts> {
    const before = { ...this.context.counts };
    await this.inTurn(async () => {
      await this.#settle(urgency);
      await this.tagger.run('now');
    });
    return countsSince(before, this.context.counts);
  }

  /** Runs a task while nothing else works on Events, after putting right what a crash or a sync has left. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.#turns.run(async () => {
      const { context } = this;
      context.signal.throwIfAborted();
      const warn = (error: unknown): void => context.log.warn('An Event could not be put right', error);
      for (const job of context.checkpoints.all()) await completeSettlement(context, job).catch(warn);
      context.counts.superseded += (await supersedeRivals(context).catch(warn)) ?? 0;
      const suspects = this.#suspects ?? context.view.ofKind('event').map(({ id }) => id);
      this.#suspects = new Set();
      const pace = pacer();
      for (const id of suspects) {
        const event = eventNamed(context.view, id);
        if (event) await mendIfStale(context, event).catch(warn);
        await pace();
      }
      return task();
    });
  }

  async #settle(urgency: Urgency): Promise<void> {
    const { context } = this;
    const { view, models, budget, counts } = context;
    if (performerFor('router', view.settings, models) === AGENT) return;
    const settled = (): number => counts.bound + counts.skipped;
    const start = settled();
    let progress: Progress | undefined;
    budget.refused = undefined;
    try {
      for await (const job of this.agenda.jobs(urgency)) {
        progress ??= this.#activities.start('Turning messages into Events');
        const outcome = await work(context, job);
        progress.update(settled() - start, 0);
        if (urgency === 'due' && !view.settings.events.automatic) break;
        // A step that no day's budget could pay for must not hold up the others.
        if (outcome === 'over_budget' && (budget.refused ?? 0) <= budget.limit) break;
      }
    } finally {
      progress?.finish();
    }
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    events: EventPipeline;
  }
}
