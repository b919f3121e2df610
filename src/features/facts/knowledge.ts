import type { View } from '../../access/view.js';
import { forEachPaced } from '../../base/pacing.js';
import { likeliest, TRAINED_EMBEDDER } from '../../search/classifiers/model.js';
import { forgetReadings, Reading, usableVector } from '../../search/classifiers/reading.js';
import type { Problem } from '../../vault/problems.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { wordsOf } from '../records/index.js';
import { ASPECTS, ASPECTS_OF, type Topic, topicOf } from './classify/aspects.js';
import { type Statement, statementOf } from './classify/comparisons.js';
import { lastingChance } from './classify/lasting.js';
import { TOPICS } from './kinds.js';
import { type Fact, Timeline } from './timeline.js';

/** A fact as the classifiers read it, corrected by what its file says. */
export interface Understood extends Statement {
  topic: Topic;
  aspect: string;
  /** The chance that it is a lasting fact, and not a day's news that was taken for one. */
  lasting: number;
}

/** Works something out from all the facts, newest first, and from how each is understood. */
type Tabulate<Table> = (facts: readonly Fact[], understood: readonly Understood[]) => Table;

const KEPT_PROMPTS = 50;

/** What is worked out from the facts and kept between calls. It shows nothing: whoever does, asks their own view. */
export class Knowledge {
  readonly #view: View;
  readonly #understood = new WeakMap<Fact, Understood>();

  #timeline: Timeline | undefined;
  #current: { timeline: Timeline; today: string; facts: Fact[] } | undefined;
  /** `unembedded` may yet be understood better. */
  #tables: { timeline: Timeline; unembedded: Fact[]; made: Map<Tabulate<unknown>, unknown> } | undefined;
  readonly #tabulators = new Set<Tabulate<unknown>>();
  /** The latest messages that memory was asked about. They may not be archived yet, or ever. */
  #heard: { space: string; text: string }[] = [];

  constructor(upkeep: View) {
    this.#view = upkeep;
    upkeep.recordChanged.on(({ before, after }) => {
      if (before?.kind === 'fact' || after?.kind === 'fact') this.#timeline = undefined;
    });
  }

  get timeline(): Timeline {
    this.#timeline ??= new Timeline(this.#view);
    return this.#timeline;
  }

  /** The facts that hold today, newest first, before any view has been asked. */
  current(): readonly Fact[] {
    const [{ timeline }, today] = [this, this.#view.today()];
    if (this.#current?.timeline !== timeline || this.#current.today !== today)
      this.#current = {
        timeline,
        today,
        facts: timeline.facts.filter((fact) => timeline.holds(fact, today)),
      };
    return this.#current.facts;
  }

  /** Whether it is a fact or a person that `fact_list` would not give either: ended, waiting, hidden or private. */
  isUnlisted(view: View, record: VaultRecord): boolean {
    if (!isKind(record, 'fact', 'person')) return false;
    return (
      !view.for('search').admits(record) ||
      this.isPrivate(view, record) ||
      (isKind(record, 'fact') && !this.timeline.holds(record, view.today()))
    );
  }

  /** Whether an agent that asks for it is refused. Only on a repository's branch: a chat app starts its tools in any folder. */
  isPrivate(view: View, record: VaultRecord): boolean {
    if (!view.keepsToWork || view.branch === undefined) return false;
    return isKind(record, 'fact')
      ? !mayTell(view, record, this.understand(record))
      : isKind(record, 'person') && !record.project;
  }

  /** `learntWith` serves a fact that the index has not embedded yet. */
  understand(fact: Fact, learntWith?: Float32Array): Understood {
    const known = this.#understood.get(fact);
    if (known?.vector) return known;
    const { semantic } = this.#view.index;
    const vector = usableVector(semantic?.embedder, semantic?.bodies.vectorOf(fact) ?? learntWith);
    if (known && !vector) return known;
    const reading = new Reading(wordsOf(fact).slice(0, 1000), vector);
    const folder = TOPICS.find((name) => fact.path.toLowerCase().includes(`/${name}/`));
    const topic = fact.fields.topic ?? folder ?? topicOf(fact.fields.aspect ?? '');
    const among = topic ? ASPECTS_OF[topic] : ASPECTS;
    const aspect = among.find((name) => name === fact.fields.aspect) ?? likeliest(reading.aspects, among);
    const aspects = { ...reading.aspects, [aspect]: Math.max(0.4, reading.aspects[aspect] ?? 0) };
    const statement = statementOf({
      text: reading.text,
      flags: reading.flags,
      displaces: reading.displaces,
      vector,
      aspects,
    });
    const understood = {
      ...statement,
      aspect,
      lasting: fact.evidence.length > 0 && !fact.fields.source ? lastingChance(reading) : 1,
      topic: topicOf(aspect) ?? 'identity',
    };
    this.#understood.set(fact, understood);
    return understood;
  }

  /** It is kept until a fact changes or gets its vector. */
  table<Table>(tabulate: Tabulate<Table>): Table {
    const { timeline } = this;
    const { semantic } = this.#view.index;
    const isEmbedded = (fact: Fact): boolean => this.understand(fact).vector !== undefined;
    if (
      this.#tables?.timeline !== timeline ||
      (semantic?.embedder.name === TRAINED_EMBEDDER && this.#tables.unembedded.some(isEmbedded))
    )
      this.#tables = {
        timeline,
        unembedded: timeline.facts.filter((fact) => !isEmbedded(fact)),
        made: new Map(),
      };
    const { made } = this.#tables;
    if (!made.has(tabulate))
      made.set(
        tabulate,
        tabulate(
          timeline.facts,
          timeline.facts.map((fact) => this.understand(fact)),
        ),
      );
    this.#tabulators.add(tabulate);
    return made.get(tabulate) as Table;
  }

  /** Reads every fact bit by bit, so that no turn has to do it all at once. */
  async prepare(): Promise<void> {
    await forEachPaced(this.timeline.facts, (fact) => void this.understand(fact));
    await forEachPaced(this.#tabulators, (tabulate) => void this.table(tabulate));
  }

  hear(space: string, text: string): void {
    this.#heard = [...this.#heard.slice(1 - KEPT_PROMPTS), { space, text }];
  }

  heardIn(space: string): string[] {
    return this.#heard.filter((heard) => heard.space === space).map(({ text }) => text);
  }

  forgetHeard(): void {
    this.#heard = [];
    forgetReadings();
  }

  problems(): Problem[] {
    const message =
      'Its "replaces" links lead back to it, so all the facts of that circle hold. Remove one link.';
    return [...this.timeline.circular].map(({ path }) => ({ path, code: 'invalid_value', message }));
  }
}

/** A coding agent is told of work, of style and of its project, unless the person lets in more. */
export function mayTell(view: View, fact: Fact, { topic }: Pick<Understood, 'topic'>): boolean {
  if (!view.keepsToWork || fact.project) return true;
  return (
    (topic === 'work' || topic === 'style' || topic === 'decision') &&
    !fact.fields.about &&
    fact.fields.in_profile
  );
}

declare module '../../operations/operation.js' {
  interface Services {
    knowledge: Knowledge;
  }
}
