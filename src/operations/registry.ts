import type { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { adminOperations } from './admin.js';
import { appOperations } from './app/index.js';
import { arcFindingOperations } from './arc-finding.js';
import { arcOperations } from './arcs.js';
import { calibrationOperations } from './calibration.js';
import { companionOperations } from './companion.js';
import { diaryOperations } from './diary.js';
import { eventOperations } from './events.js';
import { favoriteOperations } from './favorites.js';
import { forgetOperations } from './forget.js';
import { historyOperations } from './history.js';
import { hookOperations } from './hooks.js';
import { mailboxOperations } from './mailbox.js';
import { memoOperations } from './memos.js';
import { messageOperations } from './messages.js';
import { noteOperations } from './notes.js';
import type { Operation } from './operation.js';
import { pipelineOperations } from './pipeline.js';
import { projectOperations } from './projects.js';
import { recallOperations } from './recall.js';
import { recordOperations } from './records.js';
import { relationOperations } from './relations.js';
import { resumeOperations } from './resume.js';
import { sceneOperations } from './scenes.js';
import { shadowOperations } from './shadows.js';
import { snapshotOperations } from './snapshot.js';
import { statusOperations } from './status.js';
import { suggestionOperations } from './suggestions.js';
import { syncOperations } from './sync.js';
import { todoOperations } from './todos.js';
import { transferOperations } from './transfer.js';
import { turnOperations } from './turns.js';
import { uploadOperations } from './uploads.js';
import { upstreamOperations } from './upstreams.js';
import { volumeOperations } from './volumes.js';

/** By the heading that the reference gives them. */
export const OPERATION_GROUPS = {
  'Finding and reading': recordOperations,
  'Scenes and edits': sceneOperations,
  'Diary and darkroom': diaryOperations,
  'Arcs and volumes': [...arcOperations, ...arcFindingOperations, ...volumeOperations, ...uploadOperations],
  'Mood and dreams': companionOperations,
  'Relations and favourites': [...relationOperations, ...favoriteOperations],
  'Tracks, suggestions and todos': [...noteOperations, ...suggestionOperations, ...todoOperations],
  'The snapshot, projects and hooks': [...snapshotOperations, ...projectOperations, ...hookOperations],
  Messages: messageOperations,
  Recall: [...recallOperations, ...calibrationOperations],
  Events: [...pipelineOperations, ...eventOperations, ...mailboxOperations],
  'Chats and windows': [...turnOperations, ...shadowOperations, ...resumeOperations, ...upstreamOperations],
  Memos: memoOperations,
  'Import and export': transferOperations,
  'Sync and conflicts': syncOperations,
  'History and forgetting': [...historyOperations, ...forgetOperations],
  Status: statusOperations,
  'Settings and tokens': adminOperations,
  'The web app': appOperations,
};

type Declared = (typeof OPERATION_GROUPS)[keyof typeof OPERATION_GROUPS][number];

/** Each operation's input and output by its name, for the typed client. */
export type Operations = {
  [O in Declared as O['name']]: {
    input: z.input<O['input']> & { space?: string; operation_id?: string };
    output: z.output<O['output']>;
  };
};

export const OPERATIONS: readonly Operation[] = Object.values(OPERATION_GROUPS).flat();

const BY_NAME = new Map(
  OPERATIONS.flatMap((operation) =>
    [operation.name, ...(operation.aliases ?? [])].map((name) => [name, operation]),
  ),
);

export function operationNamed(name: string): Operation {
  const operation = BY_NAME.get(name);
  if (operation) return operation;
  throw new KeepsakeError('not_found', `There is no operation "${name}". "keepsake call" lists them.`);
}
