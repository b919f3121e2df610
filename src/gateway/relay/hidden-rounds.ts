import type { Dialect, IsOwn } from '../protocols/dialect.js';
import type { Json } from '../protocols/loose.js';
import { Recent } from '../recent.js';
import type { Outcome } from './rounds.js';

const REMEMBERED_TURNS = 100;

/** When a turn goes on through the app's tools, the model must still see its calls of the gateway's own. */
export class HiddenRounds {
  readonly #byCall = new Recent<Outcome>(REMEMBERED_TURNS);

  keep(turn: string, outcome: Outcome, isOwn: IsOwn): void {
    const calls = outcome.replies.flatMap(({ calls }) => calls);
    const theirs = calls.find(({ name }) => !isOwn(name));
    if (theirs && calls.some(({ name }) => isOwn(name))) this.#byCall.set(`${turn} ${theirs.id}`, outcome);
  }

  /** The entries after the person's message, with each answer that the app saw only a part of made whole. */
  restore(turn: string, dialect: Dialect, entries: readonly Json[]): Json[] {
    const result: Json[] = [];
    const restored = new Set<Outcome>();
    for (const entry of entries) {
      const [outcome] = dialect
        .read(entry)
        .results.flatMap(({ id }) => this.#byCall.get(`${turn} ${id}`) ?? []);
      if (outcome && !restored.has(outcome)) {
        restored.add(outcome);
        const roles = result.map((earlier) => dialect.read(earlier).role);
        const end = roles.lastIndexOf('assistant') + 1;
        const start = roles.slice(0, end).findLastIndex((role) => role !== 'assistant') + 1;
        // With no answer in the request, the upstream has stored it, and lacks only the results.
        if (end === 0) result.push(...outcome.lastResults);
        else result.splice(start, end - start, ...outcome.entries);
      }
      result.push(entry);
    }
    return result;
  }

  clear(): void {
    this.#byCall.clear();
  }
}
