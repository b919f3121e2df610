import {
  keepPreviousData,
  notifyManager,
  QueryClient,
  skipToken,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { valueAt } from '../../../src/base/json.js';
import { preferences } from '../text/preferences.js';
import { announceFailure, toast } from '../ui/toasts.js';
import { client, type InputOf, type OperationName, type OutputOf } from './client.js';

// The server is often on this very machine, so the browser's idea of being offline does not count.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
  },
});

/** Fetches again whatever is on the page, and resolves once the page shows it. */
export async function refresh(): Promise<void> {
  // A first reading is joined instead of begun again, though it may be older than the change.
  const early = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: ({ state }) => state.data === undefined });
  await queryClient.invalidateQueries();
  await queryClient.invalidateQueries({ predicate: (query) => early.includes(query) });
  await new Promise<void>(notifyManager.schedule);
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Writes that rest on what the page shows go one at a time, so that each can build on the one before. */
export function inTurn<T>(write: () => Promise<T>): Promise<T> {
  const written = lastTurn.then(write);
  lastTurn = written.catch(() => undefined);
  return written;
}

/** For a revision that the page may still show, the one that its own writes have made of it. */
const successors = new Map<string, string>();
let changesUnderWay = 0;

/** Sends a write against the revision shown, or against what this page has since made of that. */
function againstRevision<T>(shown: string, write: (rev: string) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    const sent = successors.get(shown) ?? shown;
    const result = await write(sent);
    const made = valueAt(result, ['rev']);
    if (typeof made === 'string')
      for (const [old, newer] of [[sent, sent] as const, ...successors])
        if (newer === sent) successors.set(old, made);
    return result;
  });
}

/** Runs an operation in the space that the person has chosen. */
export function call<N extends OperationName>(name: N, input: InputOf<N>): Promise<OutputOf<N>> {
  const placed = { space: preferences.space.get() || undefined, ...input };
  const shown = valueAt(input, ['rev']);
  return typeof shown === 'string'
    ? againstRevision(shown, (rev) => client.call(name, { ...placed, rev }))
    : client.call(name, placed);
}

/** Makes a change, and shows what follows from it. Other pages are read anew, but long lists keep their place. */
async function change<T>(work: () => Promise<T>): Promise<T> {
  changesUnderWay++;
  try {
    return await work();
  } finally {
    queryClient.removeQueries({
      predicate: (query) => query.getObserversCount() === 0 && query.queryKey[0] !== 'pages',
    });
    await refresh();
    if (--changesUnderWay === 0) successors.clear();
  }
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
 * `inline` shows it. `onShown` is called when it has worked and the page shows it.
 */
export function useAction({ inline = false, onShown }: { inline?: boolean; onShown?(): void } = {}) {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<unknown>();
  function run<T>(work: () => Promise<T>, done?: string, undo?: (result: T) => Promise<unknown>): void {
    setRunning((n) => n + 1);
    setError(undefined);
    void change(work)
      .then(
        (result) => {
          onShown?.();
          if (done) toast(done, undo && (() => change(() => undo(result)).catch(announceFailure)));
        },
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
