import { z } from 'zod';
import type { View } from '../../access/view.js';
import { Journal } from '../../base/journal.js';
import { type ChatModel, estimateTokens, Overflow } from '../../models/chat.js';

const KEPT_ENTRIES = 50;
const TOKENS_AN_ANSWER = 300;
export const TOKENS_AN_IMAGE = 1500;

/** A call that was not made. It is no failure: the work waits for another day. */
export class OverBudget extends Error {
  readonly tokens: number;

  constructor(tokens: number) {
    super(`The day's budget does not have ${tokens} tokens.`);
    this.tokens = tokens;
  }
}

/** The tokens that this machine has spent on Events and tagging today, in the vault's time zone. */
export class Budget {
  /** What the pipeline last asked for in vain. */
  refused: number | undefined;
  readonly #view: View;
  readonly #totals: Journal<{ day: string; used: number }>;

  constructor(view: View, file: string) {
    this.#view = view;
    this.#totals = new Journal(file, z.object({ day: z.string(), used: z.number() }), KEPT_ENTRIES);
  }

  get limit(): number {
    return this.#view.settings.events.daily_tokens;
  }

  get used(): number {
    const last = this.#totals.entries.at(-1);
    return last?.day === this.#view.today() ? last.used : 0;
  }

  /** The tokens that the pipeline is waiting for, while it is. */
  get shortOf(): number | undefined {
    return this.refused !== undefined && this.used + this.refused > this.limit ? this.refused : undefined;
  }

  /** The model, counted. It throws `OverBudget` for a call that would pass the given share of the budget. */
  metered(model: ChatModel, share = 1): ChatModel {
    return {
      name: model.name,
      complete: async (prompt) => {
        const { system, user, images = [] } = prompt;
        const expected = estimateTokens(system + user) + images.length * TOKENS_AN_IMAGE + TOKENS_AN_ANSWER;
        if (this.used + expected > this.limit * share) throw new OverBudget(expected);
        const completion = await model.complete(prompt).catch((error: unknown) => {
          if (error instanceof Overflow) this.#spend(error.tokens);
          throw error;
        });
        this.#spend(completion.tokens);
        return completion;
      },
    };
  }

  #spend(tokens: number): void {
    this.#totals.append({ day: this.#view.today(), used: this.used + tokens });
  }
}
