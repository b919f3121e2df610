import type { View } from '../../access/view.js';
import { oneLine } from '../../base/text.js';
import { recordLink } from '../../vault/links.js';
import { byNewest, type RecordOf, type VaultRecord } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord } from '../../vault/write-record.js';
import { homeOf, sameBranches } from '../notes/index.js';
import { plainText, plainTextOf, requireText, titleFrom } from '../records/index.js';
import { noteInLedger, readLedger } from './ledger.js';
import type { SUGGESTION_TARGETS } from './targets.js';

export type Suggestion = RecordOf<'suggestion'>;
export type SuggestionTarget = (typeof SUGGESTION_TARGETS)[number];

export interface NewSuggestion {
  id?: string | undefined;
  target: SuggestionTarget;
  content: string;
  reason: string;
  branches?: readonly string[] | undefined;
  /** The entry that it would supersede. */
  replaces?: VaultRecord | undefined;
}

export const targetOf = ({ fields }: Suggestion): SuggestionTarget => fields.target ?? 'key';
export const needsProject = (target: SuggestionTarget): boolean => target.endsWith('project');
export const takesProject = (target: SuggestionTarget): boolean => target === 'key' || needsProject(target);

/** Oldest first. */
export function suggestionsOf(view: View, statuses: readonly string[]): Suggestion[] {
  const accept = view.accepts({ statuses });
  return view
    .ofKind('suggestion')
    .filter(accept)
    .sort((a, b) => byNewest(b, a));
}

/**
 * Queues a suggestion. A repeat for the same target, project and branches only raises the first one's count,
 * also when that was rejected or shelved: what the person is looking at never changes under them.
 */
export function suggest(view: View, given: NewSuggestion): Promise<Suggestion> {
  const { target, branches = [], replaces } = given;
  const home = homeOf(view, needsProject(target) ? 'project' : target === 'key' ? 'key' : 'memory');
  const body = redactMemory(requireText(given.content), view.redactor);
  return view.vault.writer.inTurn(`suggestion ${plainText(body)}`, async () => {
    const inForce = ({ id }: Suggestion): boolean =>
      /^(active|pending|doing|blocked)$/.test(view.get(readLedger(view).get(id)?.memory ?? '')?.status ?? '');
    const earlier = suggestionsOf(home, ['pending', 'shelved', 'rejected', 'approved']).find(
      (other) =>
        targetOf(other) === target &&
        home.owns(other) &&
        sameBranches(other.branches, branches) &&
        other.fields.replaces?.id === replaces?.id &&
        plainTextOf(other) === plainText(body) &&
        (other.status !== 'approved' || inForce(other)),
    );
    if (earlier) {
      await noteInLedger(view, earlier.id);
      return earlier;
    }
    return createRecord(view.vault, {
      kind: 'suggestion',
      id: given.id,
      title: titleFrom(body),
      body,
      space: home.space,
      project: home.project,
      fields: {
        created: view.now(),
        status: 'pending',
        target,
        reason: oneLine(given.reason) || undefined,
        branches: branches.length > 0 ? branches : undefined,
        replaces: replaces && recordLink(replaces),
      },
    });
  });
}
