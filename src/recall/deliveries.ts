import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { Journal } from '../base/journal.js';

export const deliverySchema = z.object({
  id: z.number(),
  receipt_id: z.string(),
  window_id: z.string(),
  space: z.string(),
  reported_by: z.string(),
  delivered_ids: z.array(z.string()),
  time: z.string(),
});

export type Delivery = z.output<typeof deliverySchema>;

const KEPT_DELIVERIES = 5000;

/** What really reached a model, one receipt for each finished turn. */
export class Deliveries {
  readonly #journal: Journal<Delivery>;

  constructor(stateFolder: string) {
    this.#journal = new Journal(join(stateFolder, 'deliveries.jsonl'), deliverySchema, KEPT_DELIVERIES);
  }

  /** Oldest first. */
  get all(): readonly Delivery[] {
    return this.#journal.entries;
  }

  /** Repeating a receipt changes nothing; repeating its id with other content is refused. */
  record(receipt: Omit<Delivery, 'id'>): Delivery {
    const known = this.all.findLast(
      ({ receipt_id, space }) => receipt_id === receipt.receipt_id && space === receipt.space,
    );
    if (!known) {
      const delivery = { id: (this.all.at(-1)?.id ?? 0) + 1, ...receipt };
      this.#journal.append(delivery);
      return delivery;
    }
    if (
      known.window_id === receipt.window_id &&
      isDeepStrictEqual(new Set(known.delivered_ids), new Set(receipt.delivered_ids))
    )
      return known;
    throw new KeepsakeError(
      'conflict',
      `The receipt "${receipt.receipt_id}" was recorded with other content. Use a new id for each turn.`,
    );
  }

  /** What was delivered in the window's last turns, those that brought nothing included. */
  cooling(space: string, window: string, turns: number): Set<string> {
    const own = this.all.filter((delivery) => delivery.window_id === window && delivery.space === space);
    return new Set(own.slice(Math.max(0, own.length - turns)).flatMap(({ delivered_ids }) => delivered_ids));
  }
}
