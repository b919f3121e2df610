import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { updateRecord } from '../../vault/write-record.js';
import { requireText, titleFrom } from '../records/index.js';
import { carryOut } from './approve.js';
import { needsProject, type Suggestion, type SuggestionTarget, takesProject, targetOf } from './suggest.js';

export const DECISIONS = ['approve', 'reject', 'shelve', 'edit'] as const;
export const STATUS_AFTER = {
  approve: 'approved',
  reject: 'rejected',
  shelve: 'shelved',
  edit: 'pending',
} as const;

export interface Review {
  decision: (typeof DECISIONS)[number];
  content?: string | undefined;
  target?: SuggestionTarget | undefined;
  /** `null` for none. */
  project?: string | null | undefined;
  branches?: readonly string[] | undefined;
  rev?: string | undefined;
}

/** Records the person's decision. An approval returns the id of what it made, however often it is repeated. */
export async function review(
  view: View,
  suggestion: Suggestion,
  { decision, content, branches, rev, ...given }: Review,
): Promise<{ suggestion: Suggestion; memory?: string }> {
  const body = content === undefined ? suggestion.body : redactMemory(requireText(content), view.redactor);
  const target = given.target ?? targetOf(suggestion);
  const asked = given.project === undefined ? suggestion.project : (given.project ?? undefined);
  // A target that has no project leaves the key alone, so that the suggestion can be retargeted back.
  const project = takesProject(target) ? asked : suggestion.project;
  const fields = {
    ...(body !== suggestion.body && { title: titleFrom(body) }),
    ...(given.target && given.target !== suggestion.fields.target && { target }),
    ...(project !== suggestion.project && { project }),
    ...(branches &&
      branches.join() !== suggestion.branches.join() && {
        branches: branches.length > 0 ? branches : undefined,
      }),
  };
  if (suggestion.status === 'approved' && (decision !== 'approve' || Object.keys(fields).length > 0))
    throw new KeepsakeError(
      'conflict',
      'This suggestion was approved already. Change the memory that it made.',
    );
  if (decision === 'approve' && needsProject(target) && project === undefined)
    throw new KeepsakeError('invalid', `project: The target "${target}" needs a project.`);
  const edit = { body, fields: { ...fields, status: STATUS_AFTER[decision] } };
  // With the revision that was read, so that what is approved is what was seen.
  const decided = await updateRecord(view.vault, suggestion, edit, rev);
  return { suggestion: decided, ...(decision === 'approve' && { memory: await carryOut(view, decided) }) };
}
