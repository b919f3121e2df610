// Opening a note by the names that people link it by, and what it links to and from.
import { posix } from 'node:path';
import { z } from 'zod';
import { findRecord, lookUp } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { compareText } from '../../base/text.js';
import { fold } from '../../search/tokenizer.js';
import { KINDS } from '../../vault/kinds.js';
import { stemOf } from '../../vault/layout.js';
import { parseLink } from '../../vault/links.js';
import { linksOf, tagsOf, targetOf } from '../../vault/note-links.js';
import type { VaultRecord } from '../../vault/record.js';

const linked = z.object({ id: z.string(), title: z.string(), path: z.string() });

export const connectionsView = z.object({
  tags: z.array(z.string()).default([]),
  links: z
    .array(linked.partial().extend({ target: z.string() }))
    .default([])
    .describe('One that leads nowhere has only its target'),
  backlinks: z.array(linked).default([]),
});

const LISTED = 50;
const folded = new WeakMap<VaultRecord, string[]>();

/** In the order in which they count: the file's name, the title, the aliases. */
function namesOf(record: VaultRecord): string[] {
  const names = folded.get(record) ?? [stemOf(record.path), record.title, ...record.aliases].map(fold);
  folded.set(record, names);
  return names;
}

/** For each name, the records that answer to it best. A name may begin with folders. */
function answering(
  records: Iterable<VaultRecord>,
  names: readonly string[],
): (name: string) => VaultRecord[] {
  const wanted = new Set(names.flatMap((name) => [fold(name), fold(stemOf(name))]));
  const near = [...records].filter((record) => namesOf(record).some((name) => wanted.has(name)));
  return (written) => {
    const name = fold(written);
    const tests = [
      ({ path }: VaultRecord) => fold(`/${path}`).endsWith(`${posix.join('/', name)}.md`),
      (record: VaultRecord) => namesOf(record)[1] === name,
      (record: VaultRecord) => namesOf(record).includes(name),
    ];
    return tests.map((test) => near.filter(test)).find((found) => found.length > 0) ?? [];
  };
}

/** Names and links lead to what a search could find, here or in the project of the note at hand. */
function findable(view: View, beside?: VaultRecord): (record: VaultRecord) => boolean {
  const [here, there] = [view.accepts(), view.inProject({ project: beside?.project }).accepts()];
  return (record) => KINDS[record.kind].reach !== 'listed' && (here(record) || there(record));
}

/** As `findRecord`, and also by a wikilink, a file's name, a title or an alias. */
export function findNamed(view: View, identifier: string): VaultRecord {
  const target = /^\s*!?\[\[/.test(identifier)
    ? targetOf(identifier)
    : identifier.trim().replace(/\.md$/i, '');
  const { id = '' } = parseLink(identifier);
  const exact = lookUp(view, identifier) ?? view.get(id) ?? lookUp(view, target);
  if (exact) return exact;
  const [only, ...more] = answering(view.records(), [target])(target).filter(findable(view));
  if (!only) return findRecord(view, target || identifier);
  if (more.length === 0) return only;
  const paths = [only, ...more]
    .map(({ path }) => path)
    .sort()
    .slice(0, 10);
  throw new KeepsakeError(
    'invalid',
    `"${target}" names several notes. Give one of these paths: ${paths.join(', ')}`,
  );
}

export function connectionsOf(view: View, record: VaultRecord): z.output<typeof connectionsView> {
  const [targets, isFindable] = [linksOf(record).slice(0, LISTED), findable(view, record)];
  const own = [record.path.replace(/\.md$/i, ''), record.title, ...record.aliases];
  const holders = view.naming(own).filter((other) => other !== record && isFindable(other));
  const lookedFor = holders.length + targets.length > 0;
  const named = answering(lookedFor ? view.records() : [], [...targets, ...own]);
  /** Among notes of one name, the one in the same folder, and else the one nearest the top. */
  const resolve = (target: string, from: VaultRecord): VaultRecord | undefined => {
    const distance = ({ path }: VaultRecord): number =>
      posix.dirname(path) === posix.dirname(from.path) ? 0 : path.split('/').length;
    const found = named(target).filter((other) => other === record || isFindable(other));
    return found.sort((a, b) => distance(a) - distance(b) || compareText(a.path, b.path))[0];
  };
  return {
    tags: tagsOf(record),
    links: targets.map((target) => ({ target, ...resolve(target, record) })),
    backlinks: holders
      .filter((holder) => linksOf(holder).some((target) => resolve(target, holder) === record))
      .sort((a, b) => compareText(a.path, b.path))
      .slice(0, LISTED),
  };
}
