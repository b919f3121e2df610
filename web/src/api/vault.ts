import { useQuery } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { valueAt } from '../../../src/base/json.js';
import type { LocalSettings } from '../../../src/vault/settings/local.js';
import type { Names, Settings } from '../../../src/vault/settings/schema.js';
import { preferences } from '../text/preferences.js';
import { client, type OutputOf, RETRY_MS } from './client.js';
import { inTurn, queryClient, useOperation } from './queries.js';

/** What every page may rely on. Keys in `local` are hidden by the server. */
export type VaultFacts = OutputOf<'app_overview'> & { shared: Settings; local: LocalSettings };

export const VaultContext = createContext<VaultFacts | undefined>(undefined);

export function useVaultQuery(signedIn: boolean) {
  return useQuery({
    queryKey: ['vault'],
    enabled: signedIn,
    refetchInterval: ({ state }) => (state.error || !state.data ? RETRY_MS : 60_000),
    queryFn: async (): Promise<VaultFacts> => {
      const [overview, settings] = await Promise.all([
        client.call('app_overview', {}),
        client.request<Pick<VaultFacts, 'shared' | 'local'>>('/api/ops/config_get', {}),
      ]);
      return { ...overview, ...settings };
    },
  });
}

export function useVault(): VaultFacts {
  const facts = useContext(VaultContext);
  if (!facts) throw new Error('useVault is called outside the signed-in app.');
  return facts;
}

export function useKindIs(trait: keyof VaultFacts['kinds'], kind: string): boolean {
  return useVault().kinds[trait].some((name) => name === kind);
}

/** Who "I" and "you" are in the chosen space. */
export function useNames(): Names {
  const { names, spaces } = useVault().shared;
  const space = preferences.space.use() || 'main';
  return { ...(space === 'main' ? names : { user: names.user }), ...spaces[space]?.names };
}

/** Refused if the setting is no longer what the page shows, once the page's own earlier changes are in. */
export function changeSetting(key: string, change: (now: unknown) => unknown): Promise<void> {
  return inTurn(async () => {
    const { shared, local } = queryClient.getQueryData<VaultFacts>(['vault']) ?? {};
    const value = valueAt({ ...shared, ...local }, key.split('.'));
    await client.call('config_set', { key, value: change(value), seen: { value } });
    await queryClient.invalidateQueries({ queryKey: ['vault'] });
  });
}

/** With no value, restores the default. */
export const setSetting = (key: string, value?: unknown): Promise<void> => changeSetting(key, () => value);

export type ListChange<T = string> = (now: T[]) => T[];

export const changeList = <T = string>(key: string, change: ListChange<T>): Promise<void> =>
  changeSetting(key, (now) => [...new Set(change(Array.isArray(now) ? now : []))]);

/** The change that takes an item out of the list shown, and the one that puts it back in its place. */
export const removal = <T>(item: T, shown: readonly T[]): [ListChange<T>, ListChange<T>] => [
  (now) => now.filter((other) => other !== item),
  (now) => (now.includes(item) ? now : now.toSpliced(shown.indexOf(item), 0, item)),
];

export const isLoading = ({ missing }: OutputOf<'vault_status'>, job: 'embedder' | 'reranker'): boolean =>
  missing.includes(`The ${job} is loading.`);

const isBusy = (status: OutputOf<'vault_status'>): boolean =>
  status.activities.length > 0 || isLoading(status, 'embedder') || isLoading(status, 'reranker');

/** Asked for more often while long work is under way. */
export const useStatus = () =>
  useOperation('vault_status', {}, { everyMs: (status) => (status && isBusy(status) ? 1000 : 10_000) });
