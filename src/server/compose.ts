import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { Gate } from '../access/gate.js';
import { indexBacklinks } from '../access/record-indexes.js';
import { Activities } from '../base/activities.js';
import { type Clock, systemClock } from '../base/clock.js';
import { deviceId, logFile } from '../base/daemon-address.js';
import { fileLogger } from '../base/log.js';
import { quietFor } from '../base/pacing.js';
import type { Environment, Places } from '../base/places.js';
import { SignIn, Tokens } from '../features/admin/index.js';
import { briefingCosts, HostSessions } from '../features/agents/index.js';
import { arcsInRecall } from '../features/arcs/index.js';
import { Routine } from '../features/companion/index.js';
import { Darkroom } from '../features/diary/index.js';
import { EventPipeline, sourceWordsInRecall } from '../features/events/index.js';
import { factsInRecall, Knowledge, Learner, ModelJob } from '../features/facts/index.js';
import { Forgetting } from '../features/forget/index.js';
import { relationsInRecall } from '../features/relations/index.js';
import { Approvals } from '../features/suggestions/index.js';
import { Importer } from '../features/transfer/index.js';
import { WindowStore } from '../gateway/window-store.js';
import type { ChatModel } from '../models/chat.js';
import { openModels } from '../models/models.js';
import type { Services } from '../operations/operation.js';
import { Retries } from '../operations/retries.js';
import { Recall } from '../recall/recall.js';
import { IndexSnapshot } from '../search/index-snapshot.js';
import { SearchIndex } from '../search/search-index.js';
import { SyncSchedule } from '../sync/schedule.js';
import { Sync } from '../sync/sync.js';
import { listInThread } from '../vault/listing.js';
import { LocalSettingsFile } from '../vault/settings/local.js';
import { Vault } from '../vault/vault.js';
import { watchVault } from '../vault/watcher.js';

/** Erases what this machine keeps of forgotten things outside the vault. Every cache that can hold a text belongs here. */
export async function eraseCaches(
  { gate, index, indexSnapshot, recall, retries, events, windows, knowledge }: Services,
  ids: ReadonlySet<string>,
  repeats: (text: string) => boolean,
): Promise<void> {
  await gate.withheld.publish();
  // A trace holds the words of a message without its id, so none can be told to be harmless.
  recall.traces.erase(() => true);
  knowledge.forgetHeard();
  recall.marks.erase(({ id, query }) => ids.has(id) || repeats(query));
  retries.journal.erase(({ output }) =>
    [...JSON.stringify(output ?? '').matchAll(/"([^"]+)"/g)].some(([, text = '']) => ids.has(text)),
  );
  await events.context.checkpoints.erase(ids);
  await windows.sweep(ids);
  await indexSnapshot.discard();
  await index.pruneVectors();
}

const FIRST_ANSWER_MS = 200;
/** While the vault is read, the heap grows for good reason. */
const GROWTH_PERCENT = { reading: 30, afterwards: 10 };
/** A small heap may grow by this much, or every few turns of a chat would wait for a collection. */
const LEAST_GROWTH_BYTES = 18 << 20;
const COLLECTION_BAIT_BYTES = 80 << 20;
let growthPercent = Number.POSITIVE_INFINITY;

/**
 * Has garbage collected once it is a fixed share of what is live. Left alone, V8 lets a heap grow up to fourfold
 * between collections, and a daemon's heap holds the whole vault.
 */
function limitHeapGrowth(percent: number): void {
  if (percent >= growthPercent) return;
  growthPercent = percent;
  const least = Math.round((100 * LEAST_GROWTH_BYTES) / getHeapStatistics().used_heap_size);
  setFlagsFromString(`--heap-growing-percent=${Math.max(percent, least)}`);
  // The limit holds from the next collection on. A buffer this large starts one in the background, and is never touched.
  new ArrayBuffer(COLLECTION_BAIT_BYTES);
}

export interface Composition {
  places: Places;
  env: Environment;
  clock?: Clock | undefined;
}

export interface Running {
  services: Services;
  /** Resolves once the vault has been read. Requests wait for it. */
  ready: Promise<void>;
  close(): Promise<void>;
}

/** Work that goes on in the background. It starts once the vault has been read, and stops in reverse order. */
type Background = () => { close(): void | Promise<void> };

/** The composition root: the one place where the parts are made and joined. */
export function compose({ places, env, clock = systemClock }: Composition): Running {
  const vault = new Vault({
    root: places.vault,
    device: deviceId(places),
    clock,
    state: places.state,
    home: places.home,
  });
  const log = fileLogger(logFile(places), (text) => vault.redactor.redact(text));
  const activities = new Activities();
  const local = new LocalSettingsFile(places.home);
  const tokens = new Tokens(places);
  const retries = new Retries(places.state);
  const sync = new Sync(vault, env, places, activities);

  const models = openModels({ local, env, folder: places.models, activities, log });
  const index = new SearchIndex(vault, models, places.state, activities);
  const gate = new Gate(index, places.state);
  const upkeep = gate.viewForJob('upkeep');
  const indexSnapshot = new IndexSnapshot(index, places.state, log);
  const darkroom = new Darkroom(upkeep, log);
  const routine = new Routine({
    view: gate.viewForJob('learn'),
    darkroom,
    models,
    activities,
    log,
    folder: places.state,
  });
  const knowledge = new Knowledge(upkeep);
  const learner = new Learner({ view: upkeep, knowledge, models, activities, log, folder: places.state });
  const factModel = (): ChatModel | undefined => {
    const model = models.chat('facts');
    return model && events.context.budget.metered(model);
  };
  const factJob = new ModelJob({ view: upkeep, knowledge, learner, model: factModel, activities, log });
  const recall = new Recall(index, places.state, log, [
    relationsInRecall,
    arcsInRecall,
    factsInRecall(knowledge, learner),
    sourceWordsInRecall(() => events.context.ledger),
  ]);
  const events = new EventPipeline({ view: upkeep, models, activities, log, folder: places.state });
  gate.withheld.eventsOf = (id) => events.context.ledger.eventsOf(id);
  const forgetting = new Forgetting(events.context, sync, places.state, (...what) =>
    eraseCaches(services, ...what),
  );
  sync.afterPull.add(() => forgetting.sweep());
  for (const signal of [models.embedder.changed, vault.shared.changed])
    signal.on(() => void recall.learnRouting());

  const services: Services = {
    places,
    env,
    log,
    activities,
    local,
    tokens,
    signIn: new SignIn(places.state, clock),
    retries,
    vault,
    gate,
    sync,
    syncSchedule: new SyncSchedule(sync, local, log),
    forgetting,
    models,
    index,
    indexSnapshot,
    darkroom,
    routine,
    importer: new Importer(upkeep, activities, places.state),
    hostSessions: new HostSessions(),
    approvals: new Approvals(upkeep),
    briefings: briefingCosts(places.state),
    knowledge,
    learner,
    factJob,
    recall,
    windows: new WindowStore(upkeep, places.state, log),
    events,
  };

  const background: Background[] = [
    () => indexSnapshot.start(),
    // Early, so that it stops late and commits what the others wrote.
    () => services.syncSchedule.start(),
    () => forgetting.watch((error) => log.warn('Forgetting could not be finished', error)),
    () =>
      gate.withheld.watch((error) => log.warn('The messages of a removed memory could not be marked', error)),
    // Suggestions approved in an editor.
    () => services.approvals.watch((error) => log.warn('Approvals could not be carried out', error)),
    // What was added to chats, and has since been deleted.
    () => services.windows.watch(),
    () => learner.start(),
    () => factJob.start(),
    // Conversations that become Events, and tagging.
    () => events.start(),
    // The darkroom, filing into Arcs, relations, mood and dreams.
    () => routine.start(),
    () => services.importer,
    // Not before the first answer, since chokidar looks at every file as it starts.
    () => watchVault(vault, log),
  ];

  const started: ReturnType<Background>[] = [];

  const ready = activities
    .run('Reading the vault', 'items', async (progress) => {
      await vault
        .listOwnNotes()
        .catch((error) => log.warn('The notes in Facts and People could not be listed', error));
      const listing = indexSnapshot.exists ? listInThread(vault.root) : undefined;
      const restored = await indexSnapshot.restore();
      // What a snapshot restores is all live, so collecting would find nothing.
      if (!restored) limitHeapGrowth(GROWTH_PERCENT.reading);
      await vault.reader.scan('', (count) => progress.update(count, 0), await listing);
      await vault.archive.orderLongConversations();
      await index.keywordsSettled();
    })
    .then(() => {
      // For the requests that have been waiting.
      quietFor(FIRST_ANSWER_MS);
      for (const start of background) started.unshift(start());
      void indexBacklinks(vault.catalog).then(() => limitHeapGrowth(GROWTH_PERCENT.afterwards));
    });

  return {
    services,
    ready,
    async close() {
      await ready.catch(() => undefined);
      for (const part of started.splice(0))
        await Promise.resolve(part.close()).catch((error) =>
          log.warn('A background part did not stop cleanly', error),
        );
      await vault.writer.exclusively(async () => undefined);
      index.close();
      models.close();
    },
  };
}
