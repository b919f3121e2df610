import MiniSearch from 'minisearch';
import { findRecord, lookUp } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { queryWords } from '../../search/query-terms.js';
import { fold, tokenize } from '../../search/tokenizer.js';
import { byNewest, isKind } from '../../vault/record.js';
import { type Arc, materialsOf } from './materials.js';

const MAX_KEYWORDS = 12;

export const namesOf = ({ title, aliases }: Arc): string[] => [title, ...aliases];

/** Newest first. By default, without those that were put away. */
export function arcsIn(view: View, statuses?: readonly string[]): Arc[] {
  return view.list('arc', { statuses }).sort(byNewest);
}

export function arcsNamed(view: View, name: string, statuses?: readonly string[]): Arc[] {
  const wanted = fold(name).trim();
  return arcsIn(view, statuses).filter((arc) => namesOf(arc).some((own) => fold(own) === wanted));
}

/** The Arc that an identifier, or a whole title or alias, names. */
export function arcKnownAs(view: View, identifier: string): Arc {
  const plain = identifier.replace(/^narrative:/, '');
  const byName = ['active', 'archived'].map((status) => arcsNamed(view, plain, [status]));
  const [named, ...others] = (!lookUp(view, plain) && byName.find(({ length }) => length > 0)) || [];
  if (named && others.length > 0)
    throw new KeepsakeError(
      'invalid',
      `Several Arcs are called "${plain}". Give an id: ${[named, ...others].map(({ id }) => id).join(', ')}.`,
    );
  if (!named && !lookUp(view, plain))
    throw new KeepsakeError(
      'not_found',
      `No Arc is known as "${identifier}". List the Arcs to get its title or id.`,
    );
  const record = named ?? findRecord(view, plain);
  if (isKind(record, 'arc')) return record;
  throw new KeepsakeError('invalid', `"${identifier}" is a ${record.kind}, not an Arc.`);
}

/** Arcs with all of the query's words, else with any; slips of spelling are forgiven. Names count most. */
export function findArcs(view: View, query: string): Arc[] {
  const arcs = arcsIn(view);
  const lookup = new MiniSearch({ fields: ['names', 'materials', 'prose'], tokenize });
  lookup.addAll(
    arcs.map((arc, id) => ({
      id,
      names: namesOf(arc).join('\n'),
      materials: materialsOf(view, arc)
        .map(({ title }) => title)
        .join('\n'),
      prose: arc.body.replace(/\[\[.{0,1000}?\]\]/g, '').slice(0, 4000),
    })),
  );
  const keywords = queryWords(query).slice(0, MAX_KEYWORDS);
  const hits = (combineWith: 'AND' | 'OR'): Arc[] =>
    lookup
      .search(
        { combineWith, queries: keywords.map(({ terms }) => ({ combineWith: 'AND', queries: [...terms] })) },
        {
          tokenize: (term) => [term],
          boost: { names: 8 },
          fuzzy: (term) => (term.length > 3 ? 0.25 : false),
          prefix: (term) => term.length > 2,
        },
      )
      .flatMap(({ id }) => arcs[id] ?? []);
  const all = hits('AND');
  return [...new Set([...arcsNamed(view, query), ...(all.length > 0 ? all : hits('OR'))])];
}
