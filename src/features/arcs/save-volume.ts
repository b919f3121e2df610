import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { bodyHash } from '../../vault/ids.js';
import { type Edit, updateRecord } from '../../vault/write-record.js';
import { requireTitle } from './edit-arc.js';
import { type Arc, materialsOf } from './materials.js';
import { citedIn, materialHash, writtenFrom } from './revisions.js';

export const VOLUME_MODES = ['update', 'rewrite', 'edit', 'keep'] as const;

/** What a preview was made from. It needs no memory of the preview, so it outlasts a restart. */
export const basisSchema = z.object({
  mode: z.enum(VOLUME_MODES),
  prose_hash: z.string(),
  materials_hash: z.string(),
  written_by: z.string().max(300),
});

export type Basis = z.output<typeof basisSchema>;

const presentHashes = (view: View, arc: Arc): Map<string, string> =>
  new Map(materialsOf(view, arc).map((material) => [material.id, materialHash(material)]));

export function stateOf(view: View, arc: Arc): Pick<Basis, 'prose_hash' | 'materials_hash'> {
  const materials = [...presentHashes(view, arc)].sort().join('\n');
  return { prose_hash: bodyHash(arc.body), materials_hash: bodyHash(materials) };
}

/** Mending a word does not bring a volume up to date: an edit takes in only the materials that it newly cites. */
function hashesAfterEdit(view: View, arc: Arc, body: string): Map<string, string> {
  const [present, cited] = [presentHashes(view, arc), citedIn(view, body)];
  const known = [...writtenFrom(view, arc)].filter(([id]) => present.has(id) || cited.has(id));
  return new Map([...[...present].filter(([id]) => cited.has(id)), ...known]);
}

/** Saves previewed prose, unless the prose or a material has changed since, even in an editor a moment ago. */
export function saveVolume(
  view: View,
  arc: Arc,
  body: string,
  basis: Basis,
  { title, rev }: { title?: string | undefined; rev?: string | undefined } = {},
): Promise<Arc> {
  const edit = (now: Arc): Edit => {
    for (const { path } of materialsOf(view, now)) view.vault.reader.refresh(path);
    const state = stateOf(view, now);
    const moved =
      (state.prose_hash !== basis.prose_hash && 'prose has') ||
      (state.materials_hash !== basis.materials_hash && 'materials have');
    if (moved)
      throw new KeepsakeError(
        'conflict',
        `The ${moved} changed since this preview, so nothing was saved. Preview again.`,
      );
    const named = title === undefined ? {} : { title: requireTitle(title) };
    const unwritten = now.body === '' || (!now.fields.written && now.fields.material_hashes.length === 0);
    // Words that cite nothing introduce an Arc, and its materials are still to be told.
    if (basis.mode === 'edit' && unwritten && citedIn(view, body).size === 0) {
      const first = { written: undefined, written_by: basis.written_by, material_hashes: undefined };
      return { body, fields: { ...named, ...(now.body === '' && first) } };
    }
    const isEdit = basis.mode === 'edit' && now.body !== '';
    const hashes = isEdit ? hashesAfterEdit(view, now, body) : presentHashes(view, now);
    const lines = [...hashes].map(([id, hash]) => `${hash} ${id}`);
    const material_hashes = lines.length > 0 ? lines : undefined;
    const written = isEdit ? {} : { written: view.now(), written_by: basis.written_by };
    return {
      body,
      fields: { ...named, ...written, material_hashes },
    };
  };
  return updateRecord(view.vault, arc, edit, rev);
}
