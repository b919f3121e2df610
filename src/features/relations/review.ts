import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { bodyHash, derivedId } from '../../vault/ids.js';
import { recordLink } from '../../vault/links.js';
import { EVERY_SPACE, type RecordOf } from '../../vault/record.js';
import type { Fields } from '../../vault/record-text.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { type Claim, claimFault, isSymmetric, type Relation, readRelation, relationsOf } from './relation.js';

export interface Proposal extends Claim {
  reason: string;
  /** `owner`, `agent`, a model's name, or the product that it was imported from. */
  proposedBy: string;
  /** Default: accepted if `relations_auto_accept` is on, and otherwise pending. */
  review?: 'pending' | 'accepted' | 'rejected' | undefined;
}

/** The keys that tie a claim to the present bodies. Fails unless the claim passes its checks. */
function proof({ redactor }: View, given: Claim): Fields {
  const [fromQuote, toQuote] = [
    redactor.redact(given.fromQuote.trim()),
    redactor.redact(given.toQuote.trim()),
  ];
  const fault = claimFault({ ...given, fromQuote, toQuote });
  if (fault) throw new KeepsakeError('invalid', fault);
  return {
    from_quote: fromQuote,
    to_quote: toQuote,
    from_hash: bodyHash(given.from.body),
    to_hash: bodyHash(given.to.body),
  };
}

function reread(view: View, record: RecordOf<'relation'>): Relation {
  const relation = readRelation(view, record);
  if (relation) return relation;
  throw new KeepsakeError(
    'conflict',
    `The relation in ${record.path} was put away, or lacks one of its Scenes.`,
  );
}

const turned = <T extends Claim>(claim: T): T => ({
  ...claim,
  from: claim.to,
  to: claim.from,
  fromQuote: claim.toQuote,
  toQuote: claim.fromQuote,
});

/**
 * Two Scenes have one relation of each type, with the same id and path on every machine. Proposing it again
 * renews one that needs review, and changes no other: a rejection stands until the owner reviews it again.
 */
export async function proposeRelation(view: View, given: Proposal): Promise<Relation> {
  const { type, reason, proposedBy } = given;
  proof(view, given);
  const ways = isSymmetric(type) ? [given, turned(given)] : [given];
  const review = given.review ?? (view.settings.features.relations_auto_accept ? 'accepted' : 'pending');
  for (const known of relationsOf(view, given.from)) {
    const same = ways.find(({ from, to }) => from.id === known.from.id && to.id === known.to.id);
    if (!same || known.type !== type) continue;
    if (known.state !== 'needs_review') return known;
    const edit = { fields: { ...proof(view, same), review }, body: reason || undefined };
    return reread(view, await updateRecord(view.vault, known.record, edit));
  }
  const claim = ways.find(({ from, to }) => from.id < to.id) ?? given;
  const { from, to } = claim;
  const id = derivedId('relation', type, from.id, to.id);
  const record = await createRecord(view.vault, {
    kind: 'relation',
    id,
    path: `relations/${type.replace('_', '-')}--${id.slice(-20)}.md`,
    space: from.space === EVERY_SPACE ? to.space : from.space,
    title: '',
    body: reason,
    fields: {
      type,
      from: recordLink(from),
      to: recordLink(to),
      ...proof(view, claim),
      review,
      proposed_by: proposedBy,
    },
  });
  return reread(view, record);
}

export interface Verdict {
  accept: boolean;
  /** It is not rejected either, and waits again. */
  reopen?: boolean;
  /** In place of quotes that a changed body no longer holds. */
  fromQuote?: string | undefined;
  toQuote?: string | undefined;
}

export async function reviewRelation(
  view: View,
  record: RecordOf<'relation'>,
  verdict: Verdict,
  rev?: string,
): Promise<Relation> {
  const fields = (now: RecordOf<'relation'>): Fields => {
    const seen = reread(view, now);
    if (!verdict.accept) return { review: verdict.reopen ? 'pending' : 'rejected' };
    // A Scene may have been saved a moment ago.
    for (const { path } of [seen.from, seen.to]) view.vault.reader.refresh(path);
    const relation = reread(view, now);
    const { fromQuote = relation.fromQuote, toQuote = relation.toQuote } = verdict;
    return { ...proof(view, { ...relation, fromQuote, toQuote }), review: 'accepted' };
  };
  return reread(view, await updateRecord(view.vault, record, (now) => ({ fields: fields(now) }), rev));
}
