import { grown } from './typed-arrays.js';

/** A quick first test for a search that wants few days out of many. It may let too much through, never too little. */
export interface During<T> {
  /** Days since 1970, or `NaN`. It must never change for an item. */
  dayOf(item: T): number;
  holds(day: number): boolean;
}

const [UNKNOWN, UNDATED, FIRST_DAY] = [0, 1, 2];
const LAST_DAY = 0xffff;
const [UNASKED, OUTSIDE, INSIDE] = [0, 1, 2];

/** The days of numbered items, side by side: a search tests a million of them without touching one item. */
export class DayColumn<T> {
  #days = new Uint16Array(0);

  /** Valid until the items change. One dated before 1970, after 2149 or not at all passes. */
  sieve(items: readonly (T | undefined)[], { dayOf, holds }: During<T>): (number: number) => boolean {
    this.#days = grown(this.#days, items.length, Uint16Array);
    const [days, verdicts] = [this.#days, new Uint8Array(LAST_DAY + 1)];
    verdicts[UNDATED] = INSIDE;
    return (number) => {
      let day = days[number] ?? UNKNOWN;
      if (day === UNKNOWN) {
        const item = items[number];
        if (item === undefined) return false;
        day = FIRST_DAY + dayOf(item);
        if (!(day >= FIRST_DAY && day <= LAST_DAY)) day = UNDATED;
        days[number] = day;
      }
      if (verdicts[day] === UNASKED) verdicts[day] = holds(day - FIRST_DAY) ? INSIDE : OUTSIDE;
      return verdicts[day] === INSIDE;
    };
  }
}
