import { join } from 'node:path';
import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import { Journal } from '../base/journal.js';

const resultSchema = z.object({ key: z.string(), input: z.string(), output: z.unknown() });
const KEPT_RESULTS = 2000;

/** The results of writes that carried an `operation_id`, so that a retry gets the first answer again. */
export class Retries {
  readonly journal: Journal<z.output<typeof resultSchema>>;
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(stateFolder: string) {
    this.journal = new Journal(join(stateFolder, 'receipts.jsonl'), resultSchema, KEPT_RESULTS);
  }

  async once(key: string, input: unknown, run: () => Promise<unknown>): Promise<unknown> {
    for (let first = this.#running.get(key); first; first = this.#running.get(key))
      await first.catch(() => undefined);
    const inputHash = digest(JSON.stringify(input));
    const known = this.journal.entries.findLast((kept) => kept.key === key);
    if (known?.input === inputHash) return known.output;
    if (known)
      throw new KeepsakeError(
        'conflict',
        'This operation_id was used with other input. Give each write its own.',
      );
    const result = run()
      .then((output) => {
        this.journal.append({ key, input: inputHash, output });
        return output;
      })
      .finally(() => this.#running.delete(key));
    this.#running.set(key, result);
    return result;
  }
}
