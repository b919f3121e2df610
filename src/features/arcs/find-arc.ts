import MiniSearch from 'minisearch';
import { findRecord, lookUp, type Scope } from '../../access/scope.js';
import { recordTest } from '../../access/search-records.js';
import { KeepsakeError } from '../../base/errors.js';
import { queryWords } from '../../search/query-terms.js';
import { fold, tokenize } from '../../search/tokenizer.js';
import { byNewest, isKind } from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';
import { type Arc, materialsOf } from './materials.js';

const MAX_KEYWORDS = 12;

export const namesOf = ({ title, aliases }: Arc): string[] => [title, ...aliases];

/** Newest first. By default, without those that were put away. */
export function arcsIn(vault: Vault, scope: Scope, statuses?: readonly string[]): Arc[] {
  return vault.catalog
    .ofKind('arc')
    .filter(recordTest(vault, scope, { statuses }))
    .sort(byNewest);
}

export function arcsNamed(vault: Vault, scope: Scope, name: string, statuses?: readonly string[]): Arc[] {
  const wanted = fold(name).trim();
  return arcsIn(vault, scope, statuses).filter((arc) => namesOf(arc).some((own) => fold(own) === wanted));
}

/** The Arc that an identifier, or a whole title or alias, names. */
export function arcKnownAs(vault: Vault, scope: Scope, identifier: string): Arc {
  const plain = identifier.replace(/^narrative:/, '');
  const byName = ['active', 'archived'].map((status) => arcsNamed(vault, scope, plain, [status]));
  const [named, ...others] = (!lookUp(vault, scope, plain) && byName.find(({ length }) => length > 0)) || [];
  if (named && others.length > 0)
    throw new KeepsakeError(
      'invalid',
      `Several Arcs are called "${plain}". Give an id: ${[named, ...others].map(({ id }) => id).join(', ')}.`,
    );
  if (!named && !lookUp(vault, scope, plain))
    throw new KeepsakeError(
      'not_found',
      `No Arc is known as "${identifier}". List the Arcs to get its title or id.`,
    );
  const record = named ?? findRecord(vault, scope, plain);
  if (isKind(record, 'arc')) return record;
  throw new KeepsakeError('invalid', `"${identifier}" is a ${record.kind}, not an Arc.`);
}

/** Arcs with all of the query's words, else with any; slips of spelling are forgiven. Names count most. */
export function findArcs(vault: Vault, scope: Scope, query: string): Arc[] {
  const arcs = arcsIn(vault, scope);
  const lookup = new MiniSearch({ fields: ['names', 'materials', 'prose'], tokenize });
  lookup.addAll(
    arcs.map((arc, id) => ({
      id,
      names: namesOf(arc).join('\n'),
      materials: materialsOf(vault, arc)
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
  return [...new Set([...arcsNamed(vault, scope, query), ...(all.length > 0 ? all : hits('OR'))])];
}
