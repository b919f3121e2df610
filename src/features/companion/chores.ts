import type { View } from '../../access/view.js';
import type { ChatModel } from '../../models/chat.js';
import { addDays } from '../../vault/dates.js';
import { bodyHash } from '../../vault/ids.js';
import type { Kind } from '../../vault/kinds.js';
import type { RecordOf } from '../../vault/record.js';
import type { Feature } from '../../vault/settings/features.js';
import type { ChatJob } from '../../vault/settings/local.js';
import { byOldest, fileEvent } from '../arcs/index.js';
import { suggestRelations } from '../relations/index.js';
import { draw, dreamId, dreamMaterials, isPastDreamHour, writeDream } from './dreams.js';
import { evaluateMood, type LiveReplies } from './mood.js';

/** One piece of work. It is attempted once, however that ends. */
export interface Task {
  key: string;
  run(): Promise<unknown>;
}

export interface Tools {
  view: View;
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
  tasks(tools: Tools): Task[];
}

const NEW_FOR_DAYS = 3;

/** Records that were written, or that happened, in the last few days. Oldest first. */
function newRecords<K extends Kind>(view: View, kind: K): RecordOf<K>[] {
  const since = addDays(view.today(), -NEW_FOR_DAYS);

  return view
    .list(kind)
    .filter(({ date = '', time = '' }) => date >= since || time >= since)

    .sort(byOldest);
}

const filing: Chore = {
  feature: 'arc_filing',
  job: 'volumes',
  needsModel: false,
  mostPerDay: 200,
  activity: 'Filing Events into Arcs',
  tasks: ({ view, model, signal }) =>
    (view.ofKind('arc').length > 0 ? newRecords(view, 'event') : [])
      // An Event with no `written_by` is a person's own file.
      .filter(({ fields }) => fields.written_by !== undefined && !fields.arc)
      .map((event) => ({ key: event.id, run: () => fileEvent(view, event, model, signal) })),
};

const linking: Chore = {
  feature: 'relation_linker',
  job: 'relations',
  needsModel: true,
  mostPerDay: 50,
  activity: 'Proposing relations',
  tasks: ({ view, model, signal }) =>
    model
      ? newRecords(view, 'scene').map((scene) => ({
          key: `${scene.id} ${bodyHash(scene.body)}`,
          run: () => suggestRelations(view, { view, model, signal }, scene),
        }))
      : [],
};

const mood: Chore = {
  feature: 'mood',
  job: 'mood',
  needsModel: true,
  mostPerDay: 500,
  activity: 'Evaluating the mood',
  tasks: ({ view, replies, model, signal }) =>
    replies.due().flatMap((due) => {
      const last = due.at(-1);
      return last && model
        ? [{ key: last.id, run: () => evaluateMood({ view, model, signal }, last.head.space, due) }]
        : [];
    }),
};

const dreaming: Chore = {
  feature: 'dreams',
  job: 'dreams',
  needsModel: true,
  mostPerDay: 50,
  activity: 'Dreaming',
  tasks({ view, model, signal }) {
    if (!model || !isPastDreamHour(view)) return [];
    const day = view.today();
    return [...dreamMaterials(view)]
      .filter(([space]) => !view.get(dreamId(space, day)))
      .map(([space, materials]) => ({
        key: `${space} ${day}`,
        run: async () =>
          draw(view, space, day) < view.settings.dreams.probability &&
          writeDream({ view, model, signal }, space, materials),
      }));
  },
};

export const CHORES: readonly Chore[] = [filing, linking, mood, dreaming];
