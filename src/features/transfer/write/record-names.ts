import { derivedId } from '../../../vault/ids.js';
import { KINDS, type Kind } from '../../../vault/kinds.js';
import { MAIN_SPACE } from '../../../vault/record.js';
import type { RecordName } from '../found.js';
import type { Destination } from './destination.js';

/** Long and plain enough to be no other record's id by chance. */
const DISTINCT_ID = /^(?=.*\d)[\w-]{8,100}$/;

/** The source's own id where that is safe, so that prompts and links which hold it keep working. */
export function idOf({ kind, source, sourceId }: RecordName, space: string): string {
  return space === MAIN_SPACE && DISTINCT_ID.test(sourceId)
    ? sourceId
    : derivedId(kind, source, space, sourceId);
}

/** Where a note or its image goes. A note's name comes from its title, and may hold whatever that does. */
export function notePath(kind: Kind, path: string, { view, space }: Destination): string {
  const [, stem = path, ending = ''] = /^(.*)(\.\w+)$/s.exec(path) ?? [];
  const names = stem
    .split('/')
    .map((name) => view.redactor.redact(name).replace(/\[Filtered:[^\]]*\]/g, 'filtered'));
  return (
    [KINDS[kind].folder || 'documents', ...(space === MAIN_SPACE ? [] : [space]), ...names].join('/') + ending
  );
}
