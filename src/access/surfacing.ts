import type { VaultRecord } from '../vault/record.js';
import type { Settings } from '../vault/settings/schema.js';

export function policyFor({ domain_policies }: Settings, { domain, kind }: VaultRecord): string | undefined {
  const policy =
    domain !== undefined && Object.hasOwn(domain_policies, domain) ? domain_policies[domain] : undefined;
  return typeof policy === 'object' ? policy[kind] : policy;
}

/** Whether the record may be brought up when nobody has asked for it. */
export function maySurface(settings: Settings, record: VaultRecord): boolean {
  return record.surface && (policyFor(settings, record) ?? 'normal') === 'normal';
}
