import type { View } from '../../access/view.js';
import { MINUTE_MS } from '../../base/clock.js';
import { dueMemos } from '../../features/memos/index.js';
import type { ChatWindow, Piece } from '../window-store.js';

/** An app may never come back with the results of its tools. */
const LONGEST_TURN_MS = 15 * MINUTE_MS;

/** A memo counts as delivered only once the reply is complete. Until then, other windows must not be given it too. */
export class MemosUnderWay {
  readonly #given = new Map<ChatWindow, { ids: string[]; atMs: number }>();

  /** The memos for the window's present turn. */
  take(view: View, window: ChatWindow): Piece[] {
    const atMs = view.clock.now();
    for (const [other, given] of this.#given)
      if (other === window || atMs - given.atMs > LONGEST_TURN_MS) this.release(other);
    const elsewhere = [...this.#given.values()].flatMap(({ ids }) => ids);
    const occasion = { window: window.name, turn: window.finished };
    const memos =
      view.settings.features.memos && !view.keepsToWork ? dueMemos(view, occasion, elsewhere) : [];
    if (memos.length > 0) this.#given.set(window, { ids: memos.map(({ id }) => id), atMs });
    return memos.map(({ id, title, body }) => ({
      kind: 'memo',
      text: `[memo · ${id}] ${title}\n${body}`,
      ids: [id],
    }));
  }

  /** Its turn is over, finished or not. */
  release(window: ChatWindow): void {
    this.#given.delete(window);
  }
}
