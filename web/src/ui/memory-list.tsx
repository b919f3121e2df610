import { Heart, Quote } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../api/client.js';
import { useOperation } from '../api/queries.js';
import { day } from '../text/dates.js';
import { languageOf, locale, t, word } from '../text/words.js';
import { Flower } from './flower.js';

export interface Named {
  id: string;
  kind: string;
  title: string;
}

export type Item = Named & Partial<OutputOf<'memory_browse'>['items'][number]>;

const PLACES = new Map([
  ['excerpt', 'conversations'],
  ['message', 'conversations'],
  ['arc', 'arcs'],
]);

/** Where a record or a message is read. */
export function pathTo({ id, kind }: Omit<Named, 'title'>): string {
  return `/${PLACES.get(kind) ?? 'memories'}/${encodeURIComponent(id.toWellFormed())}`;
}

export function MemoryLink({ item }: { item: Item }): ReactNode {
  return (
    <Link className="memory-link" to={pathTo(item)} lang={languageOf(item.title)}>
      <Flower kind={item.kind} domain={item.domain} />
      <span>{item.title}</span>
    </Link>
  );
}

/** A project's title. Its folder's name ends in letters that only tell two of one title apart. */
export function ProjectName({ project }: { project: string }): ReactNode {
  const projects = useOperation('project_list', {}).data?.projects;
  return (
    projects && <span>{projects.find(({ folders }) => folders.includes(project))?.title ?? project}</span>
  );
}

export function Facts({ item }: { item: Omit<Item, 'title'> }): ReactNode {
  return (
    <span className="facts">
      <span>{word(item.kind)}</span>
      {item.date && <time dateTime={item.date}>{day(item.date)}</time>}
      {item.domain && <span>{word(item.domain, 'domain')}</span>}
      {item.project && <ProjectName project={item.project} />}
      {item.space && item.space !== 'main' && <span className="tag">{item.space}</span>}
      {item.status && item.status !== 'active' && <span className="tag">{word(item.status)}</span>}
      {!!item.evidence_count && (
        <span>
          <Quote role="img" aria-label={t('common.original_messages')} />
          {item.evidence_count}
        </span>
      )}
      {item.favorite && (
        <span>
          <Heart className="loved" role="img" aria-label={t('common.favourite')} />
        </span>
      )}
    </span>
  );
}

function Row({ item }: { item: Item }): ReactNode {
  // A short note's title is all of its text.
  const repeats = item.snippet?.replace(/[.。]$/, '') === item.title;
  return (
    <li>
      <Link className="memory-row" to={pathTo(item)}>
        <Flower kind={item.kind} domain={item.domain} />
        <span className="title" lang={languageOf(item.title)}>
          {item.title}
        </span>
        {item.snippet && !repeats && <Snippet text={item.snippet} />}
        <Facts item={item} />
      </Link>
    </li>
  );
}

/** A further page leaves the rows above it alone. */
const MemoryRow = memo(Row);

export function MemoryList({ items }: { items: readonly Item[] }): ReactNode {
  return (
    <ul className="rows">
      {items.map((item) => (
        <MemoryRow key={locale.tag + item.id} item={item} />
      ))}
    </ul>
  );
}

/** The opening of a text, without the signs of Markdown. */
export function Snippet({ text }: { text: string }): ReactNode {
  const bare = text
    .slice(0, 1500)
    .replace(/^#+ (.*)\n+/gm, '$1 · ')
    .replace(/(\*{1,2}|`)(?=\S)([^*`\n]+)\1/g, '$2');
  return (
    <span className="snippet" lang={languageOf(bare)}>
      {bare}
    </span>
  );
}
