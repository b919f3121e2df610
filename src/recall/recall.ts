import { join } from 'node:path';
import { randomName } from '../base/hash.js';
import { Journal } from '../base/journal.js';
import type { Logger } from '../base/log.js';
import { clip } from '../base/text.js';
import { rankMessages } from '../search/rank-messages.js';
import type { SearchIndex } from '../search/search-index.js';
import type { RecallSettings } from '../vault/settings/schema.js';
import { admit } from './admission.js';
import type { Candidate, Judged } from './candidate.js';
import { type Card, cardOf, renderCards } from './cards.js';
import { Deliveries } from './deliveries.js';
import type { Eligibility } from './eligibility.js';
import { eligibility } from './eligibility.js';
import { type Line, renderLines } from './lines.js';
import { type Mark, markSchema } from './marks.js';
import { type Nomination, nominate } from './nomination.js';
import { type Query, readQuery } from './query.js';
import type { RecallRequest } from './request.js';
import { learnExamples, routeByMeaning, routeByWording } from './route.js';
import { coolDown, select } from './selection.js';
import type { Note } from './trace.js';
import { openStage, type Trace, traceSchema } from './trace.js';
import { withoutContext, wrapContext } from './wrapper.js';

export interface Recalled {
  cards: Card[];
  lines: Line[];
  /** Ready for a prompt; empty when there is neither a card nor a line. */
  context: string;
  trace: Trace;
}

/** What a feature adds to one recall. */
export type RecallExtension = (
  request: RecallRequest,
  deliveries: Deliveries,
) => {
  restrict?(eligible: Eligibility, note: Note): Eligibility;
  extend?(pool: Candidate[], stage: Nomination): Candidate[];
  /** Lines that stand before the cards, within so many characters. */
  tell?(chars: number, chosen: readonly Judged[]): Promise<Line[]>;
  /** Adds to a card before it is fitted into the context. */
  mark?(card: Card): Card;
  annotate?(cards: Card[], contextChars: number): Card[];
};

const CARD_CHARS = 1200;
const CONTEXT_CHARS = 4200;
const SHORTEST_CARD_CHARS = 40;
const MAX_QUERY_CHARS = 8000;
const MESSAGES = 16;
/** Without a model's own delay, going as deep would double a recall's time, and gain little. */
const DEPTH = { embedder: { compared: 24, read: 16 }, keywords: { compared: 6, read: 0 } };
const KEPT_TRACES = 100;
const KEPT_MARKS = 500;

/** Automatic recall: route, eligibility, nomination, admission, selection, cooldown. It writes no record. */
export class Recall {
  readonly deliveries: Deliveries;
  readonly traces: Journal<Trace>;
  readonly marks: Journal<Mark>;
  readonly #index: SearchIndex;
  readonly #extensions: readonly RecallExtension[];
  readonly #log: Logger;
  #learning: Promise<void> = Promise.resolve();

  constructor(
    index: SearchIndex,
    stateFolder: string,
    log: Logger,
    extensions: readonly RecallExtension[] = [],
  ) {
    this.#index = index;
    this.#extensions = extensions;
    this.#log = log;
    this.marks = new Journal(join(stateFolder, 'marks.jsonl'), markSchema, KEPT_MARKS);
    this.deliveries = new Deliveries(stateFolder);
    this.traces = new Journal(join(stateFolder, 'traces.jsonl'), traceSchema, KEPT_TRACES);
  }

  /** Embeds the routing examples. To be called when they or the embedder change. */
  learnRouting(): Promise<void> {
    this.#learning = this.#learning.then(async () => {
      const { semantic, vault } = this.#index;
      if (!semantic) return;
      await learnExamples(semantic, vault.settings, vault.redactor.redact).catch((error) =>
        this.#log.warn('The routing examples could not be embedded', error),
      );
    });
    return this.#learning;
  }

  async run(given: RecallRequest): Promise<Recalled> {
    const view = given.view.inSpace().inProject();
    const started = performance.now();
    const typed = (text: string): string =>
      view.redactor.redact(withoutContext(text).slice(-MAX_QUERY_CHARS));
    const recent = given.recent.slice(-6).map(({ role, content }) => ({ role, content: typed(content) }));
    const request = { ...given, view, query: typed(given.query), recent };
    const settings = { ...view.settings.recall, ...request.settings };
    const trace: Trace = {
      id: `recall_${randomName()}`,
      time: view.now(),
      space: request.view.space,
      window: request.window,
      query: clip(request.query, 500),
      simulation: request.simulation ?? false,
      judged_by: 'nothing',
      stages: [],
      recalled_ids: [],
      elapsed_ms: 0,
    };
    const query = readQuery(request);
    const steps = this.#extensions.map((extension) => extension(request, this.deliveries));
    const chosen = await this.#choose(request, query, { settings, trace, steps });
    const room = request.contextChars ?? CONTEXT_CHARS;
    const wrapperChars = wrapContext('', view.settings.language).length;
    const told = steps.map(
      ({ tell }) => tell?.((room - wrapperChars) / (chosen.length > 0 ? 1.5 : 1), chosen) ?? [],
    );
    const lines = (await Promise.all(told)).flat();
    const contextChars = room - (lines.length > 0 ? renderLines(lines).length + 2 : 0);
    const mark = (card: Card): Card => steps.reduce((so, step) => step.mark?.(so) ?? so, card);
    const cards = steps.reduce(
      (so, { annotate }) => annotate?.(so, contextChars) ?? so,
      this.#fit(chosen, query, { ...request, contextChars }, mark),
    );
    trace.recalled_ids = cards.map(({ id }) => id);
    trace.elapsed_ms = Math.round(performance.now() - started);
    try {
      if (!request.simulation) this.traces.append(trace);
    } catch (error) {
      this.#log.warn('A recall trace could not be kept', error);
    }
    return { cards, lines, context: renderCards(cards, view.settings.language, lines), trace };
  }

  async #choose(
    request: RecallRequest,
    query: Query,
    {
      settings,
      trace,
      steps,
    }: { settings: RecallSettings; trace: Trace; steps: ReturnType<RecallExtension>[] },
  ): Promise<Judged[]> {
    const { view } = request;
    const deadline = performance.now() + settings.deadline_ms;
    const byWording = routeByWording(request.query, view.settings);
    const meaning =
      byWording?.kept === false
        ? undefined
        : await view.index.meaningOf(query.text, settings.deadline_ms / 2);
    const route = byWording ?? routeByMeaning(meaning, view.settings);
    openStage(trace, 'route')(route);
    if (!route.kept || settings.max_cards === 0) return [];

    const noteEligible = openStage(trace, 'eligibility');
    const eligible = steps.reduce(
      (so, { restrict }) => restrict?.(so, noteEligible) ?? so,
      eligibility(request, noteEligible),
    );
    const messages = rankMessages(view.index, query, meaning, {
      limit: MESSAGES,
      accept: eligible.message,
      ...DEPTH[meaning ? 'embedder' : 'keywords'],
    });
    const nomination = { query, meaning, eligible, messages, note: openStage(trace, 'nomination') };
    const pool = steps.reduce(
      (so, { extend }) => extend?.(so, nomination) ?? so,
      nominate(view, nomination, settings),
    );
    const { admitted, judge } = await admit(view, query, pool, {
      meaning,
      threshold: settings.admit_threshold,
      maxCards: settings.max_cards,
      thorough: request.simulation ?? false,
      deadlineMs: deadline - performance.now(),
      note: openStage(trace, 'admission'),
    });
    trace.judged_by = judge;
    const chosen = select(admitted, settings.max_cards, openStage(trace, 'selection'));
    const turns = request.simulation ? 0 : settings.cooldown_turns;
    const cooling = this.deliveries.cooling(request.view.space, request.window, turns);
    return coolDown(
      chosen,
      new Set([...cooling, ...(request.deliveredIds ?? [])]),
      openStage(trace, 'cooldown'),
    );
  }

  /** Shortens the cards, and at last drops the weakest, until they fit the context's budget. */
  #fit(chosen: readonly Judged[], query: Query, request: RecallRequest, mark: (card: Card) => Card): Card[] {
    const { cardChars = CARD_CHARS, contextChars = CONTEXT_CHARS } = request;
    if (chosen.length === 0) return [];
    for (let chars = cardChars; chars >= SHORTEST_CARD_CHARS; chars = Math.floor(chars * 0.7)) {
      const cards = chosen.map((candidate) => mark(cardOf(candidate, query.terms, chars)));
      if (renderCards(cards, request.view.settings.language).length <= contextChars) return cards;
    }
    return this.#fit(chosen.slice(0, -1), query, request, mark);
  }
}
