import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { client, csrfToken, type OutputOf } from '../api/client.js';
import { queryClient } from '../api/queries.js';
import { useVaultQuery, VaultContext } from '../api/vault.js';
import { preferences } from '../text/preferences.js';
import { locale, setLocale, t } from '../text/words.js';
import { Activities } from '../ui/activities.js';
import { Sprig } from '../ui/flower.js';
import { Failure } from '../ui/states.js';
import { Toasts } from '../ui/toasts.js';
import { Shell } from './shell.js';
import { SignIn } from './sign-in.js';

/** A large vault takes a while to read after a start. */
function Opening(): ReactNode {
  const { data } = useQuery({
    queryKey: ['opening'],
    queryFn: () => client.request<Pick<OutputOf<'vault_status'>, 'activities'>>('/api/activities'),
    refetchInterval: 500,
  });
  return (
    <main className="gate opening" aria-busy="true">
      <Sprig />
      <h1 className="state-title">{t('common.opening_your_memory')}</h1>
      <Activities activities={data?.activities ?? []} />
    </main>
  );
}

export function App({ refusal }: { refusal: unknown }): ReactNode {
  const signedIn = csrfToken.use() !== '';
  const { data: vault, error, refetch } = useVaultQuery(signedIn);
  const [theme, space] = [preferences.theme.use(), preferences.space.use()];
  const isNew = vault?.empty && !vault.shared.names.user;
  setLocale(
    preferences.language.use() || (!isNew && vault?.shared.language) || navigator.language,
    vault?.shared.time_zone,
  );
  const { tag } = locale;

  useEffect(() => {
    document.documentElement.lang = tag;
    document.documentElement.dataset.theme = theme;
  }, [tag, theme]);
  useEffect(() => {
    if (!signedIn) queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session' });
  }, [signedIn]);
  useEffect(() => {
    if (space && vault && !vault.spaces.includes(space)) preferences.space.set('');
  }, [space, vault]);

  if (!signedIn) return <SignIn refusal={refusal} />;
  if (!vault)
    return error ? (
      <main className="gate">
        <Failure error={error} retry={refetch} />
      </main>
    ) : (
      <Opening />
    );
  return (
    <VaultContext value={vault}>
      <Shell />
      <Toasts />
    </VaultContext>
  );
}
