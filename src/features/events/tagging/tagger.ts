import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../base/clock.js';
import { KeepsakeError } from '../../../base/errors.js';
import { forEachPaced } from '../../../base/pacing.js';
import { answerSchemaOf } from '../../../models/answer-schema.js';
import { type ChatModel, jsonIn } from '../../../models/chat.js';
import { messageText } from '../../../search/index-texts.js';
import type { VaultRecord } from '../../../vault/record.js';
import { messagesBehind } from '../../records/index.js';
import { OverBudget } from '../budget.js';
import { MAX_FAILURES } from '../checkpoints.js';
import type { EventContext } from '../context.js';
import type { Tags } from '../ledger-entry.js';
import { promptsIn } from '../stages/prompts.js';
import { listOf, shortened } from '../stages/step.js';
import { languageOf } from '../text/wording.js';
import { MAX_ENTITIES, simpleTags, spansFor } from './entities.js';
import { isTaggable, TagStore } from './tag-store.js';

/** `all` also gives the chat model the old records that it would leave to the simple extractor. */
export type Reach = 'background' | 'now' | 'all';

/** So that a large vault is tagged over many ticks, and no tick holds the pipeline up. */
const A_TICK = { simple: 1000, model: 10 };
/** Events come first. */
const BUDGET_SHARE = 0.5;
const RECENT_MS = 7 * DAY_MS;
const SHOWN_CHARS = 8000;

const answerSchema = z.object({ domain: z.string().nullish(), entities: listOf(z.string()) });

/** Gives Scenes and Events a domain and entities, and does so again when their body or sources change. */
export class Tagger {
  readonly #context: EventContext;
  readonly #store: TagStore;
  readonly #changed = new Set<string>();
  readonly #forModel = new Set<string>();
  /** By the hash of what was to be tagged. */
  readonly #failures = new Map<string, { count: number; retryAtMs: number }>();

  constructor(context: EventContext, file: string) {
    this.#context = context;
    this.#store = new TagStore(context, file);
    const { view } = context;
    view.recordChanged.on(({ before, after }) => {
      if (after && isTaggable(after) && before?.rev !== after.rev) this.#changed.add(after.id);
    });
    view.messagesChanged.on(({ removed }) => {
      for (const message of removed) for (const { id } of view.citing(message.id)) this.#changed.add(id);
    });
  }

  /** The chat model, if this is the machine to call it. */
  get model(): ChatModel | undefined {
    const { view, models } = this.#context;
    return (view.settings.worker ?? view.device) === view.device ? models.chat('tagging') : undefined;
  }

  /** The records that a chat model has not tagged as they are now. */
  untagged(): VaultRecord[] {
    return [...this.#context.view.records()].filter((record) => this.#wants(record));
  }

  async run(reach: Reach): Promise<void> {
    const { view, counts } = this.#context;
    if (!view.settings.events.tagging) return;
    const limits = reach === 'background' ? A_TICK : undefined;
    const changed = reach === 'all' ? this.untagged().map(({ id }) => id) : [...this.#changed];
    let made = 0;
    await forEachPaced(changed, (id) => {
      if (limits && made >= limits.simple) return;
      this.#changed.delete(id);
      const record = view.get(id);
      if (!record || !this.#wants(record)) return;
      if (reach === 'all' || this.#isLive(record)) this.#forModel.add(id);
      if (this.#store.bySimpleExtractor(record)) return;
      this.#store.keepSimple(record, this.#checked(record, simpleTags(view, record)));
      made++;
    });
    const { model } = this;
    counts.tagged += model ? await this.#askAbout([...this.#forModel], model, reach) : made;
  }

  #wants(record: VaultRecord): boolean {
    const { view } = this.#context;
    if (!isTaggable(record) || !view.for('learn').admits(record)) return false;
    const written = view.asWritten(record);
    return (
      record.body !== '' && !(written.domain && written.entities.length > 0) && !this.#store.byModel(record)
    );
  }

  /** Old records that arrive by the thousand, as in an import, cost no tokens unless that is asked for. */
  #isLive({ id, time, date }: VaultRecord): boolean {
    const { view, ledger } = this.#context;
    const old = view.clock.now() - Date.parse(time ?? date ?? '') > RECENT_MS;
    return !old || ledger.hashesOf(id).size > 0 || ledger.tagsOf(id).length > 0;
  }

  #checked(record: VaultRecord, { domain, names }: { domain: string | undefined; names: string[] }): Tags {
    const entities = spansFor(this.#context.view, record, names);
    return { record: record.id, from_hash: this.#store.hashOf(record, entities), domain, entities };
  }

  async #askAbout(ids: string[], model: ChatModel, reach: Reach): Promise<number> {
    const { view, ledger, budget, signal, log } = this.#context;
    const metered = budget.metered(model, reach === 'all' ? 1 : BUDGET_SHARE);
    let [tagged, failed] = [0, 0];
    for (const id of ids) {
      if (failed >= MAX_FAILURES || (reach === 'background' && tagged >= A_TICK.model)) break;
      const record = view.get(id);
      const hash = record ? this.#store.hashOf(record, []) : '';
      const { count = 0, retryAtMs = 0 } = (reach !== 'all' && this.#failures.get(hash)) || {};
      if (reach === 'background' && retryAtMs > view.clock.now()) continue;
      try {
        if (record && this.#wants(record) && count < MAX_FAILURES) {
          await ledger.append([{ did: 'tag', ...this.#checked(record, await this.#ask(metered, record)) }]);
          tagged++;
        }
        this.#forModel.delete(id);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof OverBudget) break;
        log.warn(`${id} could not be tagged`, error);
        this.#failures.set(hash, { count: count + 1, retryAtMs: view.clock.now() + HOUR_MS });
        failed++;
      }
    }
    return tagged;
  }

  async #ask(model: ChatModel, record: VaultRecord) {
    const { view, signal } = this.#context;
    const { domains } = view.settings;
    const prompts = promptsIn(languageOf(record.body.slice(0, SHOWN_CHARS)));
    const sources = messagesBehind(view, record).map(
      (message) => `${message.speaker}: ${messageText(message)}`,
    );
    const { text } = await model.complete({
      system: `${prompts.tagging}\n\n${prompts.guard}`,
      user: JSON.stringify({
        domains,
        title: record.title,
        body: shortened(record.body, SHOWN_CHARS),
        sources: shortened(sources.join('\n'), SHOWN_CHARS),
      }),
      maxTokens: 2000,
      schema: answerSchemaOf(
        z.object({ domain: z.enum(domains), entities: z.array(z.string()).max(MAX_ENTITIES) }),
      ),
      signal,
    });
    const answer = answerSchema.safeParse(jsonIn(text)).data;
    if (!answer)
      throw new KeepsakeError('invalid', `${model.name} did not answer with a domain and entities.`);
    return {
      domain: domains.find((name) => name === answer.domain?.trim().toLowerCase()),
      names: answer.entities,
    };
  }
}
