import type { View } from '../../access/view.js';
import type { Progress } from '../../base/activities.js';
import { KeepsakeError } from '../../base/errors.js';
import { compareText } from '../../base/text.js';
import type { ChatModel } from '../../models/chat.js';
import { recordLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import { cleanBody } from '../../vault/record-text.js';
import { requireText } from '../records/index.js';
import { type Arc, materialsOf } from './materials.js';
import { chronicle, narrate } from './narration.js';
import { type Paragraph, paragraphsOf } from './prose.js';
import { citedIn, driftOf } from './revisions.js';
import { type Basis, stateOf } from './save-volume.js';

export interface Order {
  mode: Basis['mode'];
  /** For `edit`. */
  body?: string | undefined;
  /** With none, the result is a chronicle. */
  model: ChatModel | undefined;
  /** Who is asking. */
  by: string;
  progress: Progress;
}

export interface Draft {
  body: string;
  basis: Basis;
  /** How many parts the model wrote. */
  parts: number;
}

/** Sorts after every day. */
const UNDATED = '~';

const byDay = (a: VaultRecord, b: VaultRecord): number => compareText(a.date ?? UNDATED, b.date ?? UNDATED);

/** A paragraph stays word for word unless one of its sources has changed or left. */
function planUpdate(view: View, arc: Arc): { kept: Paragraph[]; fresh: VaultRecord[] } {
  const { added, changed, removed } = driftOf(view, arc);
  const outdated = new Set([...changed.map(({ id }) => id), ...removed]);
  const wanted = new Set([...added, ...changed].map(({ id }) => id));
  const kept = paragraphsOf(arc.body).filter(({ markdown }) => {
    const cited = [...citedIn(view, markdown)];
    if (!cited.some((id) => outdated.has(id))) return true;
    for (const id of cited) wanted.add(id);
    return false;
  });
  // Prose that was never saved as a volume may be a mere description, so it is not taken to tell any material.
  const told =
    arc.fields.written || arc.fields.material_hashes.length > 0 ? undefined : citedIn(view, arc.body);
  return {
    kept,
    fresh: materialsOf(view, arc).filter(({ id }) => wanted.has(id) || told?.has(id) === false),
  };
}

/** Where something of the day belongs: before the first paragraph that begins later. */
function placeFor(view: View, paragraphs: readonly Paragraph[], day: string | undefined): number {
  const at = paragraphs.findIndex((paragraph) => (firstDay(view, paragraph) ?? '') > (day ?? UNDATED));
  return at === -1 ? paragraphs.length : at;
}

function firstDay(view: View, { links }: Paragraph): string | undefined {
  return links.flatMap((link) => view.resolve(link)?.date ?? []).sort()[0];
}

function woven(view: View, kept: readonly Paragraph[], fresh: readonly Paragraph[]): string {
  const places = fresh.map((paragraph) => placeFor(view, kept, firstDay(view, paragraph)));
  return [...kept, undefined]
    .flatMap((old, at) => [...fresh.filter((_, index) => places[index] === at), ...(old ? [old] : [])])
    .map(({ markdown }) => markdown)
    .join('\n\n');
}

/** `[[id]]` becomes a link that an editor can follow. */
function withFullLinks(body: string, materials: readonly VaultRecord[]): string {
  const links = new Map(materials.map((material) => [`[[${material.id}]]`, recordLink(material)]));
  return body.replace(/\[\[[^[\]\n]+\]\]/g, (link) => links.get(link) ?? link);
}

/** The prose as it would be saved. Writes nothing. */
export async function draftVolume(view: View, arc: Arc, order: Order): Promise<Draft> {
  const { mode, model, progress } = order;
  const materials = materialsOf(view, arc);
  // Taken before the model starts, so that whatever changes while it writes is caught at saving.
  const state = stateOf(view, arc);
  const draft = (body: string, written_by: string, parts = 0): Draft => ({
    body: cleanBody(view.redactor.redact(body)),
    basis: { ...state, mode, written_by },
    parts,
  });
  if (mode === 'edit') return draft(withFullLinks(requireText(order.body ?? ''), materials), order.by);
  if (mode === 'keep') return draft(arc.body, arc.fields.written_by ?? order.by);
  if (materials.length === 0 && (arc.body === '' || mode === 'rewrite'))
    throw new KeepsakeError('invalid', `"${arc.title}" has no materials to write from. Add some first.`);
  const { kept, fresh } = mode === 'update' ? planUpdate(view, arc) : { kept: [], fresh: materials };
  fresh.sort(byDay);
  if (fresh.length === 0) return draft(woven(view, kept, []), arc.fields.written_by ?? order.by);
  if (!model) return draft(woven(view, kept, chronicle(view, fresh)), 'chronicle');
  const before = kept[placeFor(view, kept, fresh[0]?.date) - 1];
  const { paragraphs, parts } = await narrate({ view, model }, arc, fresh, { before, progress });
  return draft(woven(view, kept, paragraphs), model.name, parts);
}
