import { z } from 'zod';
import { Journal } from '../base/journal.js';
import type { Vault } from '../vault/vault.js';

const KEPT_ENTRIES = 50;

/** The tokens that this machine has spent on Events and tagging today, in the vault's time zone. */
export class Budget {
  readonly #vault: Vault;
  readonly #totals: Journal<{ day: string; used: number }>;

  constructor(vault: Vault, file: string) {
    this.#vault = vault;
    this.#totals = new Journal(file, z.object({ day: z.string(), used: z.number() }), KEPT_ENTRIES);
  }

  get limit(): number {
    return this.#vault.settings.events.daily_tokens;
  }

  get used(): number {
    const last = this.#totals.entries.at(-1);
    return last?.day === this.#vault.today() ? last.used : 0;
  }

  /** Whether the tokens fit into a share of the day's budget. */
  allows(tokens: number, share = 1): boolean {
    return this.used + tokens <= this.limit * share;
  }

  spend(tokens: number): void {
    this.#totals.append({ day: this.#vault.today(), used: this.used + tokens });
  }
}
