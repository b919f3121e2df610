import { client, csrfToken, whenBack } from '../api/client.js';
import { discardDrafts } from '../ui/draft.js';

export const readSession = (): Promise<{ signed_in: boolean; has_password: boolean }> =>
  client.request('/api/session');

export async function signIn(credentials: { code: string } | { password: string }): Promise<void> {
  csrfToken.set((await client.request<{ csrf: string }>('/api/session', credentials)).csrf);
}

export async function signOut(): Promise<void> {
  await client.request('/api/session/end', {});
  discardDrafts();
  csrfToken.set('');
}

/** Finds out whether this browser is signed in, and uses a one-time link if not. Returns why that failed, if it did. */
export async function enter(): Promise<unknown> {
  const code = /^#sign-in=(\w+)/.exec(location.hash)?.[1];
  if (code) history.replaceState(null, '', location.pathname + location.search);
  try {
    const { signed_in } = await whenBack(readSession);
    if (!signed_in) csrfToken.set('');
    // A link is used up even by a browser that has no need of it.
    if (code) await signIn({ code });
    return undefined;
  } catch (error) {
    return csrfToken.get() ? undefined : error;
  }
}
