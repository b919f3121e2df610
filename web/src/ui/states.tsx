import { CloudRain } from 'lucide-react';
import { Component, type ReactNode, useEffect, useRef } from 'react';
import { isAway } from '../api/client.js';
import { refresh } from '../api/queries.js';
import { failureText, failureTitle } from '../text/faults.js';
import { t } from '../text/words.js';
import { Button } from './controls.js';
import { Sprig } from './flower.js';

export function Empty({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="state">
      <Sprig />
      <p className="state-title">{title}</p>
      {hint && <p className="hint">{hint}</p>}
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="progressbar" aria-label={t('common.loading')}>
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => void }): ReactNode {
  return (
    <div className="state failure" role="alert">
      <CloudRain className="cloud" />
      <p className="state-title">{failureTitle(error)}</p>
      <p className="hint">{failureText(error).replace(`${failureTitle(error)}：`, '')}</p>
      <Button onClick={retry}>{t('common.try_again')}</Button>
    </div>
  );
}

/** A failure inside a form, which keeps what was typed. */
export function Fault({ error }: { error: unknown }): ReactNode {
  return error ? (
    <p className="notice bad" role="alert">
      {failureText(error)}
    </p>
  ) : null;
}

interface Asked<T> {
  data: T | undefined;
  error: Error | null;
}

/** The answer, or its loading or error state. While the server is away, what was shown stays. */
export function Loaded<T>({
  query,
  children,
}: {
  query: Asked<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const { data, error } = query;
  if (data !== undefined && (!error || isAway(error))) return children(data);
  return error ? <Failure error={error} retry={refresh} /> : <Loading />;
}

/** The end of a list, which fetches more when it comes near. */
export function More({
  pages,
}: {
  pages: { hasNextPage: boolean; isFetching: boolean; isError: boolean; fetchNextPage(): unknown };
}): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  const { hasNextPage, isFetching, isError, fetchNextPage } = pages;
  useEffect(() => {
    if (!end.current || !hasNextPage || isFetching || isError) return;
    const watcher = new IntersectionObserver(([seen]) => seen?.isIntersecting && fetchNextPage(), {
      rootMargin: '100%',
    });
    watcher.observe(end.current);
    return () => watcher.disconnect();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);
  return (
    hasNextPage && (
      <div ref={end} className="row centred">
        <Button look="quiet" busy={isFetching} onClick={() => fetchNextPage()}>
          {t('common.show_more')}
        </Button>
      </div>
    )
  );
}

/** A view that fails leaves the rest of the app standing. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
