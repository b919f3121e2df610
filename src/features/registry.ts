import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { z } from 'zod';
import type { Caller } from '../access/caller.js';
import { KeepsakeError } from '../base/errors.js';
import { toolOf } from '../operations/describe.js';
import type { Operation } from '../operations/operation.js';
import { refusal } from '../operations/operation.js';
import type { Settings } from '../vault/settings/schema.js';
import { adminOperations, overviewOperations, statusOperations, upstreamOperations } from './admin/index.js';
import { briefingOperations, hookOperations } from './agents/index.js';
import { arcFindingOperations, arcOperations, uploadOperations, volumeOperations } from './arcs/index.js';
import { companionOperations } from './companion/index.js';
import { conversationOperations, messageOperations, turnOperations } from './conversations/index.js';
import { diaryOperations } from './diary/index.js';
import { eventOperations, mailboxOperations, pipelineOperations } from './events/index.js';
import { aboutOperations, factLearningOperations, factOperations } from './facts/index.js';
import { forgetOperations } from './forget/index.js';
import { historyOperations, syncOperations } from './history/index.js';
import { memoOperations } from './memos/index.js';
import { noteOperations } from './notes/index.js';
import { projectOperations } from './projects/index.js';
import { calibrationOperations, recallOperations } from './recall/index.js';
import { browseOperations, favoriteOperations, gardenOperations, recordOperations } from './records/index.js';
import { relationOperations } from './relations/index.js';
import { resumeOperations, shadowOperations } from './resume/index.js';
import { sceneOperations } from './scenes/index.js';
import { suggestionOperations } from './suggestions/index.js';
import { todoOperations } from './todos/index.js';
import { transferOperations } from './transfer/index.js';

export const appOperations = [
  ...overviewOperations,
  ...browseOperations,
  ...conversationOperations,
  ...gardenOperations,
];

/** By the heading that the reference gives them. */
export const OPERATION_GROUPS = {
  'Finding and reading': recordOperations,
  'Facts and people': [...factOperations, ...aboutOperations, ...factLearningOperations],
  'Scenes and edits': sceneOperations,
  'Diary and darkroom': diaryOperations,
  'Arcs and volumes': [...arcOperations, ...arcFindingOperations, ...volumeOperations, ...uploadOperations],
  'Mood and dreams': companionOperations,
  'Relations and favourites': [...relationOperations, ...favoriteOperations],
  'Tracks, suggestions and todos': [...noteOperations, ...suggestionOperations, ...todoOperations],
  'The snapshot, projects and hooks': [...briefingOperations, ...projectOperations, ...hookOperations],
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

/** Agents and the owner are shown the same tools: a model is at the other end either way. */
export function listedTools(settings: Settings): Tool[] {
  const agent: Caller = { role: 'agent' };
  const listed = ({ tool }: Operation): boolean =>
    tool === true || (tool !== undefined && settings.features[tool]);
  return OPERATIONS.filter((operation) => listed(operation) && !refusal(operation, agent, settings)).map(
    toolOf,
  );
}
