import { join } from 'node:path';
import type { Activities } from '../base/activities.js';
import type { Logger } from '../base/log.js';
import type { Models } from '../models/models.js';
import type { SearchIndex } from '../search/search-index.js';
import type { Message } from '../vault/transcript/message.js';
import { isSettled } from './backlog.js';
import { Budget } from './budget.js';
import { Checkpoints } from './checkpoints.js';
import { Ledger } from './ledger.js';
import type { Workshop } from './workshop.js';

export interface PipelineOptions {
  index: SearchIndex;
  models: Models;
  activities: Activities;
  log: Logger;
  /** This vault's machine-local state. */
  folder: string;
}

/** Turns archived conversations into Events. It must exist before the vault is first read. */
export class EventPipeline {
  readonly shop: Workshop;
  readonly #life = new AbortController();

  constructor({ index, models, log, folder }: PipelineOptions) {
    const { vault } = index;
    this.shop = {
      vault,
      index,
      models,
      log,
      ledger: new Ledger(vault),
      checkpoints: new Checkpoints(join(folder, 'events', 'jobs')),
      budget: new Budget(vault, join(folder, 'events', 'budget.jsonl')),
      signal: this.#life.signal,
    };
  }

  /** Whether the message is bound to an Event or recorded as skipped, on any device. */
  isSettled(message: Pick<Message, 'id'>): boolean {
    return isSettled(this.shop, message.id);
  }
}
