import type { VaultRecord } from '../vault/record.js';

/** A record's values without their keys, and without what its file says. Keys take longer to load than values. */
export type SavedRecord = ReturnType<typeof packRecord>;

export function packRecord(record: VaultRecord) {
  const { id, kind, title, body, date, time, space, project, branches, status, surface, favorite } = record;
  const { domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields } =
    record;
  return [
    [id, kind, title, body, date, time, space, project, branches, status, surface, favorite],
    [domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields],
  ] as const;
}

export function unpackRecord([first, second]: SavedRecord, path: string, rev: string): VaultRecord {
  const [id, kind, title, body, date, time, space, project, branches, status, surface, favorite] = first;
  const [domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields] = second;
  return {
    id,
    kind,
    path,
    rev,
    title,
    body,
    date,
    time,
    space,
    project,
    branches,
    status,
    surface,
    favorite,
    domain,
    cues,
    tags,
    aliases,
    entities,
    evidence,
    annotations,
    unlockAt,
    conflictOf,
    fields,
  };
}
