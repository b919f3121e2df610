import { recordTest } from '../../access/search-records.js';
import type { ChatModel } from '../../models/chat.js';
import type { SearchIndex } from '../../search/search-index.js';
import { addDays } from '../../vault/dates.js';
import { bodyHash } from '../../vault/ids.js';
import type { Kind } from '../../vault/kinds.js';
import { MAIN_SPACE, type RecordOf } from '../../vault/record.js';
import type { Feature } from '../../vault/settings/features.js';
import type { ChatJob } from '../../vault/settings/local.js';
import type { Vault } from '../../vault/vault.js';
import { byOldest, fileEvent } from '../arcs/index.js';
import { suggestRelations } from '../relations/index.js';
import { draw, dreamId, dreamMaterials, isPastDreamHour, writeDream } from './dreams.js';
import { evaluateMood, type LiveReplies } from './mood.js';

/** One piece of work. It is attempted once, however that ends. */
export interface Errand {
  key: string;
  run(): Promise<unknown>;
}

export interface Tools {
  index: SearchIndex;
  replies: LiveReplies;
  model: ChatModel | undefined;
  signal: AbortSignal;
}

/** Background work behind a switch. */
export interface Chore {
  feature: Feature;
  job: ChatJob;
  needsModel: boolean;
  /** So that an import, or a busy agent, cannot run up a bill. */
  mostPerDay: number;
  activity: string;
  /** What is due, whether attempted already or not. */
  errands(tools: Tools): Errand[];
}

const NEW_FOR_DAYS = 3;

/** Records that were written, or that happened, in the last few days. Oldest first. */
function newRecords<K extends Kind>(vault: Vault, kind: K): RecordOf<K>[] {
  const since = addDays(vault.today(), -NEW_FOR_DAYS);
  const accept = recordTest(vault, { space: MAIN_SPACE, everySpace: true, everyProject: true }, {});
  return vault.catalog
    .ofKind(kind)
    .filter(({ date = '', time = '' }) => date >= since || time >= since)
    .filter(accept)
    .sort(byOldest);
}

const filing: Chore = {
  feature: 'arc_filing',
  job: 'volumes',
  needsModel: false,
  mostPerDay: 200,
  activity: 'Filing Events into Arcs',
  errands: ({ index, model, signal }) =>
    (index.vault.catalog.ofKind('arc').length > 0 ? newRecords(index.vault, 'event') : [])
      // An Event with no `written_by` is a person's own file.
      .filter(({ fields }) => fields.written_by !== undefined && !fields.arc)
      .map((event) => ({ key: event.id, run: () => fileEvent(index, event, model, signal) })),
};

const linking: Chore = {
  feature: 'relation_linker',
  job: 'relations',
  needsModel: true,
  mostPerDay: 50,
  activity: 'Proposing relations',
  errands: ({ index, index: { vault }, model, signal }) =>
    model
      ? newRecords(vault, 'scene').map((scene) => ({
          key: `${scene.id} ${bodyHash(scene.body)}`,
          run: () => suggestRelations(index, { vault, model, signal }, scene),
        }))
      : [],
};

const mood: Chore = {
  feature: 'mood',
  job: 'mood',
  needsModel: true,
  mostPerDay: 500,
  activity: 'Evaluating the mood',
  errands: ({ index: { vault }, replies, model, signal }) =>
    replies.due().flatMap((due) => {
      const last = due.at(-1);
      return last && model
        ? [{ key: last.id, run: () => evaluateMood({ vault, model, signal }, last.head.space, due) }]
        : [];
    }),
};

const dreaming: Chore = {
  feature: 'dreams',
  job: 'dreams',
  needsModel: true,
  mostPerDay: 50,
  activity: 'Dreaming',
  errands({ index: { vault }, model, signal }) {
    if (!model || !isPastDreamHour(vault)) return [];
    const day = vault.today();
    return [...dreamMaterials(vault)]
      .filter(([space]) => !vault.catalog.get(dreamId(space, day)))
      .map(([space, materials]) => ({
        key: `${space} ${day}`,
        run: async () =>
          draw(vault, space, day) < vault.settings.dreams.probability &&
          writeDream({ vault, model, signal }, space, materials),
      }));
  },
};

export const CHORES: readonly Chore[] = [filing, linking, mood, dreaming];
