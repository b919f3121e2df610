import {
  keepPreviousData,
  QueryClient,
  skipToken,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { preferences } from '../text/preferences.js';
import { announceFailure, toast } from '../ui/toasts.js';
import { client, type InputOf, type OperationName, type OutputOf } from './client.js';

// The server is often on this very machine, so the browser's idea of being offline does not count.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
  },
});

/** Fetches again whatever is on the page. */
export const refresh = (): Promise<void> => queryClient.invalidateQueries();

/** Runs an operation in the space that the person has chosen. */
export function call<N extends OperationName>(name: N, input: InputOf<N>): Promise<OutputOf<N>> {
  return client.call(name, { space: preferences.space.get() || undefined, ...input });
}

interface Reading<T> {
  /** Keep showing the last answer while the one for new input is on its way. */
  steady?: boolean;
  everyMs?: number | ((data: T | undefined) => number);
}

/** An operation's answer, kept current. With `false` for input, nothing is asked. */
export function useOperation<N extends OperationName>(
  name: N,
  input: InputOf<N> | false,
  { steady, everyMs }: Reading<OutputOf<N>> = {},
): UseQueryResult<OutputOf<N>> {
  return useQuery({
    queryKey: [name, input, preferences.space.use()],
    queryFn: input ? () => call(name, input) : skipToken,
    placeholderData: steady ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (typeof everyMs === 'function' ? everyMs(state.data) : everyMs),
  });
}

/** A long list, fetched a page at a time. */
export function usePages<T>(
  key: unknown[],
  page: (offset: number) => Promise<{ items: T[]; total: number }>,
) {
  return useInfiniteQuery({
    queryKey: ['pages', preferences.space.use(), ...key],
    queryFn: async ({ pageParam }) => ({ offset: pageParam, ...(await page(pageParam)) }),
    initialPageParam: 0,
    getNextPageParam: ({ offset, items, total }) =>
      items.length > 0 && offset + items.length < total ? offset + items.length : undefined,
    placeholderData: keepPreviousData,
    select: ({ pages }) => ({ items: pages.flatMap(({ items }) => items), total: pages[0]?.total ?? 0 }),
  });
}

/**
 * Runs a change, then refreshes the page and says `done`, with an offer to `undo` it. A failure is announced, unless
 * `inline` shows it.
 */
export function useAction({ inline = false } = {}) {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<unknown>();
  function run<T>(work: () => Promise<T>, done?: string, undo?: (result: T) => Promise<unknown>): void {
    setRunning((n) => n + 1);
    setError(undefined);
    void work()
      .finally(refresh)
      .then(
        (result) => done && toast(done, undo && (() => undo(result).finally(refresh).catch(announceFailure))),
        inline ? setError : announceFailure,
      )
      .finally(() => setRunning((n) => n - 1));
  }
  return { run, busy: running > 0, error };
}

/** The value, once it has stood still for a moment. */
export function useSettled<T>(value: T, waitMs = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setSettled, waitMs, value);
    return () => clearTimeout(timer);
  }, [value, waitMs]);
  return settled;
}
