import { inScope, onBranch } from '../access/scope.js';
import { policyFor } from '../access/surfacing.js';
import { fold, mentions } from '../search/tokenizer.js';
import { KINDS } from '../vault/kinds.js';
import { isSealed, type VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import type { RecallRequest } from './request.js';
import type { Note } from './trace.js';

export interface Eligibility {
  record(record: VaultRecord): boolean;
  message(message: Message): boolean;
}

/** An Event whose every source is bound to one active Scene says nothing that the Scene does not. */
function coveredByScene({ catalog }: Vault, event: VaultRecord): boolean {
  const citing = event.evidence.map(({ id = '' }) => catalog.citing(id));
  return [...(citing[0] ?? [])].some(
    (other) =>
      other.kind === 'scene' && other.status === 'active' && citing.every((records) => records.has(other)),
  );
}

/**
 * Which memories may take part. The indexes ask only about what matches the query, so the trace names the
 * matches that were turned away, and never anything outside the caller's scope.
 */
export function eligibility(vault: Vault, request: RecallRequest, note: Note): Eligibility {
  const { scope, window } = request;
  const [query, now] = [fold(request.query), vault.clock.now()];
  const excluded = new Set(request.excludeIds);
  const inContext = request.inContext ?? ((message: Message) => message.head.conversation === window);
  const noted = new Set<VaultRecord>();

  function objection(record: VaultRecord): string | undefined {
    if (record.status !== 'active') return `It is ${record.status}.`;
    if (!record.surface) return 'Its surfacing is switched off.';
    if (record.conflictOf) return 'It is one side of a sync conflict.';
    if (excluded.has(record.id)) return 'The caller excluded it.';
    if (!onBranch(scope, record)) return 'It belongs to another branch.';
    const policy = policyFor(vault.settings, record);
    if (policy === 'excluded') return `The domain "${record.domain}" is excluded.`;
    if (
      policy === 'explicit_only' &&
      ![record.title, record.id, ...record.cues].some((name) => mentions(query, name))
    )
      return `The domain "${record.domain}" needs its title, id or a whole cue.`;
    if (record.kind === 'event' && coveredByScene(vault, record)) return 'A Scene covers all its sources.';
    return undefined;
  }

  return {
    record(record) {
      if (KINDS[record.kind].reach !== 'automatic' || !inScope(scope, record) || isSealed(record, now))
        return false;
      const reason = objection(record);
      if (reason && !noted.has(record)) note({ id: record.id, title: record.title, kept: false, reason });
      if (reason) noted.add(record);
      return !reason;
    },
    message: (message) =>
      inScope(scope, message.head) &&
      (message.role === 'user' || message.role === 'assistant') &&
      !excluded.has(message.id) &&
      !inContext(message),
  };
}
