import { leadsTo } from '../../access/record-indexes.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { type Link, parseLink, recordLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Fields } from '../../vault/record-text.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { type Arc, materialsOf, successors, unfitAsMaterial } from './materials.js';

export interface NewArc {
  id?: string | undefined;
  space: string;
  title: string;
  aliases?: readonly string[] | undefined;
  materials?: readonly VaultRecord[];
  status?: string | undefined;
  /** Prose that exists already, and further front matter: for importers. */
  body?: string;
  fields?: Fields;
}

export interface ArcEdit {
  title?: string | undefined;
  aliases?: readonly string[] | undefined;
  status?: string | undefined;
  add?: readonly VaultRecord[];
  remove?: readonly VaultRecord[];
  /** These come first, in this order. The rest follow as they were. */
  order?: readonly VaultRecord[];
}

const orNone = <T>(items: readonly T[] | undefined): readonly T[] | undefined =>
  items?.length ? items : undefined;

function requireFit(view: View, space: string, records: readonly VaultRecord[]): void {
  for (const record of records) {
    const cause = unfitAsMaterial(view, space, record);
    if (cause) throw new KeepsakeError('invalid', `materials: ${record.id} ${cause}.`);
  }
}

export function requireTitle(title: string): string {
  if (oneLine(title)) return oneLine(title);
  throw new KeepsakeError('invalid', 'title: Give the Arc a title.');
}

export function createArc(view: View, arc: NewArc): Promise<Arc> {
  const { id, space, materials = [], body = '' } = arc;
  requireFit(view, space, materials);
  const fields = {
    created: view.now(),
    aliases: orNone(arc.aliases),
    status: arc.status,
    materials: orNone([...new Set(materials)].map(recordLink)),
    ...arc.fields,
  };
  return createRecord(view.vault, { kind: 'arc', id, space, title: requireTitle(arc.title), body, fields });
}

/** A link as it was read, so that one whose target has not arrived on this machine yet is kept. */
const spelled = ({ id = '', path = '' }: Link): string =>
  id === path ? `[[${path}]]` : recordLink({ id, path });

function changedLists(view: View, arc: Arc, { add = [], remove = [], order = [] }: ArcEdit): Fields {
  const present = materialsOf(view, arc);
  const stranger = order.find((record) => !present.includes(record) && !add.includes(record));
  if (stranger) throw new KeepsakeError('invalid', `order: ${stranger.id} is not a material of this Arc.`);
  const linkTo = (record: VaultRecord): Link => parseLink(recordLink(record));
  const outside = (records: readonly VaultRecord[]) => (link: Link) => {
    const target = view.resolve(link);
    return !target || ![target, ...successors(view, target)].some((item) => records.includes(item));
  };
  const unlisted = (links: readonly Link[], records: readonly VaultRecord[]): Link[] =>
    [...new Set(records)].filter((record) => !links.some((link) => leadsTo(view, link, record))).map(linkTo);
  const { materials, excluded } = arc.fields;
  const ordered = [...unlisted([], order), ...materials.filter(outside(order))];
  const lists = {
    materials: [...ordered, ...unlisted(ordered, add)].filter(outside(remove)),
    excluded: [...excluded.filter(outside(add)), ...unlisted(excluded, remove)],
  };
  return Object.fromEntries(
    (['materials', 'excluded'] as const)
      .filter((key) => JSON.stringify(lists[key]) !== JSON.stringify(arc.fields[key]))
      .map((key) => [key, orNone(lists[key].map(spelled))]),
  );
}

/** Changes the Arc's file alone: a material is never edited for joining or leaving. */
export function editArc(view: View, arc: Arc, edit: ArcEdit, rev?: string): Promise<Arc> {
  const { title, aliases, status, add = [] } = edit;
  requireFit(view, arc.space, add);
  const fields = (now: Arc): Fields => ({
    ...(title !== undefined && { title: requireTitle(title) }),
    ...(aliases && { aliases: orNone(aliases) }),
    ...(status && status !== now.status && { status }),
    ...changedLists(view, now, edit),
  });
  return updateRecord(view.vault, arc, (now) => ({ fields: fields(now) }), rev);
}
