export interface KindRules {
  /** Where new records go. Kinds that can belong to a project go under `projects/<project>/` then. */
  folder: string;
  /** Whether new files go into `YYYY/MM/` below the folder. */
  sharded?: boolean;
  /** The first is the default. */
  statuses?: readonly [string, ...string[]];
  /** `automatic` may become a recall card; `searchable` is found by search; `listed` only by kind or id. */
  reach: 'automatic' | 'searchable' | 'listed';
}

export const LIFECYCLE = ['active', 'archived', 'superseded', 'deleted'] as const;

const RULES = {
  scene: { folder: 'scenes', sharded: true, reach: 'automatic' },
  event: { folder: 'events', sharded: true, reach: 'automatic' },
  memory: { folder: 'notes/memory', reach: 'automatic' },
  user: { folder: 'notes/user', reach: 'automatic' },
  key: { folder: 'notes/key', reach: 'automatic' },
  project: { folder: 'projects', reach: 'automatic' },
  project_profile: { folder: 'projects', reach: 'listed' },
  daily: { folder: 'daily', sharded: true, reach: 'searchable' },
  diary: { folder: 'diary', sharded: true, reach: 'searchable' },
  arc: { folder: 'arcs', reach: 'searchable' },
  relation: { folder: 'relations', reach: 'listed' },
  todo: {
    folder: 'todos',
    statuses: ['pending', 'doing', 'done', 'blocked', 'cancelled', 'archived', 'deleted'],
    reach: 'searchable',
  },
  suggestion: {
    folder: 'suggestions',
    statuses: ['pending', 'approved', 'rejected', 'shelved', 'deleted'],
    reach: 'listed',
  },
  shadow: { folder: 'shadows', reach: 'searchable' },
  memo: { folder: 'memos', statuses: ['active', 'done', 'archived', 'deleted'], reach: 'listed' },
  dream: { folder: 'dreams', reach: 'listed' },
  mood: { folder: 'moods', sharded: true, reach: 'listed' },
  track: { folder: 'tracks', reach: 'listed' },
  settlement: { folder: 'settlements', reach: 'listed' },
  upload: { folder: 'attachments', reach: 'searchable' },
  document: { folder: '', reach: 'searchable' },
} as const satisfies Record<string, KindRules>;

export type Kind = keyof typeof RULES;
export const KINDS: Readonly<Record<Kind, KindRules>> = RULES;

export function isKindName(name: string): name is Kind {
  return Object.hasOwn(KINDS, name);
}

export const KIND_NAMES: readonly Kind[] = Object.keys(KINDS).filter(isKindName);

export function statusesOf(kind: Kind): readonly [string, ...string[]] {
  return KINDS[kind].statuses ?? LIFECYCLE;
}
