import { z } from 'zod';
import { daemonVariables } from '../../base/daemon-address.js';
import { VERSION } from '../../base/places.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { syncStatusView } from '../../sync/status.js';
import { unknownWords } from './filtered-words.js';
import { gatewayGaps } from './upstreams.js';

const statusView = z.object({
  version: z.string(),
  records: z.number(),
  messages: z.number(),
  problems: z.array(
    z.object({ path: z.string(), code: z.string(), message: z.string(), line: z.number().optional() }),
  ),
  conflicts: z.array(z.object({ path: z.string(), id: z.string() })),
  models: z.object({ embedder: z.string().nullable(), reranker: z.string().nullable() }),
  pending_vectors: z.number().describe('Records and messages that are still to be embedded'),
  activities: z.array(
    z.object({ name: z.string(), done: z.number(), total: z.number(), unit: z.enum(['bytes', 'items']) }),
  ),
  missing: z.array(z.string()).describe('What Keepsake is doing without, and why'),
  sync: syncStatusView.optional(),
  vault: z.string().optional(),
  variables: z.record(z.string(), z.string()).optional(),
});

function missingParts(call: Call<'events' | 'local' | 'models'>): string[] {
  const { models, view, events } = call;
  const stalled = view.index.semantic?.failure && `Embedding is held up. ${view.index.semantic.failure}`;
  return [
    view.vault.absence,
    models.embedder.absence,
    models.reranker.absence,
    stalled,
    events.holdUp,
    ...gatewayGaps(call),
    ...unknownWords(view),
  ].flatMap((cause) => cause || []);
}

const SILENT_DAYS = 3;

/** Another machine settles this one's messages, which nothing else shows to have stopped. */
async function absentWorker({ sync, view }: Call<'sync'>): Promise<string[]> {
  const { worker = view.device } = view.vault.settings;
  if (worker === view.device || !(await sync.isSilent(worker, SILENT_DAYS))) return [];
  return [
    `Events and chat models wait for the worker, ${worker}, which has not been heard from for ${SILENT_DAYS} days. If it is gone, or was this machine before it lost its home, run "keepsake events worker".`,
  ];
}

const SERVICES = [
  'activities',
  'approvals',
  'darkroom',
  'events',
  'factJob',
  'knowledge',
  'learner',
  'local',
  'models',
  'recall',
  'routine',
  'sync',
] as const;

async function status(call: Call<(typeof SERVICES)[number]>): Promise<z.input<typeof statusView>> {
  const sync = await call.sync.status();
  const { models, caller } = call;
  // Status must answer while the gate is closed, since it names the cause.
  const view = call.view.for('upkeep');
  const records = [...view.records()];
  const conversations = view.everySpace ? [] : view.conversations();
  const isOwner = caller.role === 'owner';
  // A file that cannot be read does not tell its space, and its name may say much.
  const mayKnow = ({ path }: { path: string }): boolean => isOwner || view.at(path) !== undefined;
  return {
    version: VERSION,
    records: records.length,
    messages: view.everySpace
      ? view.totals.messages
      : conversations.reduce((sum, { messages }) => sum + messages.length, 0),
    problems: [
      ...view.vault.reader.problems(),
      ...call.darkroom.problems(),
      ...call.knowledge.problems(),
      ...call.approvals.problems,
      ...call.local.problems,
    ].filter(mayKnow),
    conflicts: records.filter(({ conflictOf, status }) => conflictOf && status !== 'deleted'),
    models: {
      embedder: models.embedder.current?.name ?? null,
      reranker: models.reranker.current?.name ?? null,
    },
    pending_vectors: call.view.index.semantic?.pending ?? 0,
    activities: call.activities.list(),
    missing: [
      ...missingParts(call),
      ...(await absentWorker(call)),
      ...call.routine.missing(),
      ...[call.learner.failure, call.factJob.failure].flatMap((cause) => cause ?? []),
      ...(sync.state === 'no_git' || sync.state === 'local' ? [sync.summary] : []),
    ],
    ...(isOwner && { sync, vault: view.vault.root, variables: daemonVariables(call.env) }),
  };
}

const vaultStatus = defineOperation({
  name: 'vault_status',
  description:
    'Counts, files with problems, models, and what is missing. With wait, first rescan and finish loading, embedding and learning facts.',
  role: 'agent',
  effect: 'reads',
  uses: SERVICES,
  input: z.object({ wait: z.boolean().optional() }),
  output: statusView,
  async run({ wait }, call) {
    if (wait) {
      call.local.reload();
      await call.view.vault.reader.scan();
      await call.approvals.settle();
      await call.view.index.settled();
      await call.learner.settled();
      await call.view.index.settled();
      await call.recall.learnRouting();
    }
    return status(call);
  },
});

const reindex = defineOperation({
  name: 'reindex',
  description:
    'Read the files and build the index again. With vectors, also discard the cached vectors and embed everything again.',
  role: 'owner',
  effect: 'changes',
  uses: [...SERVICES, 'indexSnapshot'],
  input: z.object({ vectors: z.boolean().default(false) }),
  output: statusView,
  async run({ vectors }, call) {
    await call.view.vault.reader.readAgain();
    await call.view.index.rebuild(vectors);
    await call.indexSnapshot.discard();
    await call.view.index.settled();
    await call.recall.learnRouting();
    return status(call);
  },
});

export const statusOperations = [vaultStatus, reindex];
