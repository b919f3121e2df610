// Which facts hold on a day. Nothing of it is stored: it follows from `since`, `until` and the links between facts.
import type { View } from '../../access/view.js';
import { compareText } from '../../base/text.js';
import type { Link } from '../../vault/links.js';
import { isKind, type RecordOf } from '../../vault/record.js';

export type Fact = RecordOf<'fact'>;

/** When it became true, as far as is known. */
export const startOf = ({ fields, date }: Fact): string | undefined => fields.since ?? date;

/** One with no date was written by hand, and stands for the present. */
export function newestFirst(a: Fact, b: Fact): number {
  const at = ({ time }: Fact): number => (time ? Date.parse(time) : 0);
  return compareText(startOf(b) ?? '9', startOf(a) ?? '9') || at(b) - at(a) || compareText(a.id, b.id);
}

/** All the facts of a vault at one moment, in every space. */
export class Timeline {
  /** The active ones, newest first. */
  readonly facts: readonly Fact[];
  /** Those that replace one another in a circle. They all go on holding. */
  readonly circular = new Set<Fact>();
  readonly #successors = new Map<Fact, Fact[]>();
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
    const all = view.ofKind('fact').filter(({ conflictOf }) => !conflictOf);
    this.facts = all.filter(({ status }) => status === 'active').sort(newestFirst);
    const linked = (links: readonly Link[], { space }: Fact): Fact[] =>
      links
        .flatMap((link) => view.resolve(link) ?? [])
        .filter((record) => isKind(record, 'fact'))
        .filter((other) => other.space === space || space === 'all' || other.space === 'all');
    const add = (older: Fact, newer: Fact): void =>
      void this.#successors.set(older, [...(this.#successors.get(older) ?? []), newer]);
    for (const fact of all.filter(({ status }) => status !== 'pending')) {
      for (const older of linked(fact.fields.replaces, fact)) add(older, fact);
      for (const newer of linked(fact.fields.replaced_by, fact)) add(fact, newer);
    }
    this.#findCircles();
  }

  /** The fact that took its place. One that was deleted hands that on to whatever took its own. */
  successorOf(fact: Fact): Fact | undefined {
    const direct = this.#successors.get(fact);
    if (!direct) return undefined;
    const sound = direct.filter((next) => !(this.circular.has(fact) && this.circular.has(next)));
    const stands = (next: Fact): boolean =>
      next.status !== 'deleted' && next.status !== 'pending' && !this.#isUnsaid(next);
    return sound
      .flatMap((next) => (stands(next) ? next : (this.successorOf(next) ?? [])))
      .sort(newestFirst)
      .at(-1);
  }

  /** The last of the facts that followed it. */
  latestOf(fact: Fact): Fact {
    const next = this.successorOf(fact);
    return next ? this.latestOf(next) : fact;
  }

  /** Its own last day, or the day on which its successor began. */
  endOf(fact: Fact): string | undefined {
    const next = this.successorOf(fact);
    return [fact.fields.until, next && startOf(next)].filter((day) => day !== undefined).sort()[0];
  }

  holds(fact: Fact, day: string): boolean {
    const { until, replaces, corrects } = fact.fields;
    // A change begins when the fact before it ends. Anything else may have been so before it was written.
    const since = replaces.length > 0 && !corrects ? startOf(fact) : fact.fields.since;
    if (fact.status !== 'active' || (since && since > day) || (until && until < day)) return false;
    const next = this.successorOf(fact);
    return !next || (!next.fields.corrects && (startOf(next) ?? '') > day);
  }

  /** Whether every message behind it has been edited away. */
  #isUnsaid({ evidence, fields }: Fact): boolean {
    const isSuperseded = ({ id = '' }: Link): boolean =>
      !this.#view.message(id) && this.#view.storedMessage(id) !== undefined;
    return !fields.kept && evidence.length > 0 && evidence.every(isSuperseded);
  }

  /** What is left when the facts that nothing leads to, and then those that lead nowhere, are taken away. */
  #findCircles(): void {
    const left = new Set(this.#successors.keys());
    for (let size = -1; size !== left.size; ) {
      size = left.size;
      const reached = new Set([...left].flatMap((fact) => this.#successors.get(fact) ?? []));
      for (const fact of left)
        if (!reached.has(fact) || !this.#successors.get(fact)?.some((next) => left.has(next)))
          left.delete(fact);
    }
    for (const fact of left) this.circular.add(fact);
  }
}
