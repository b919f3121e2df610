import type { z } from 'zod';
import type { Feature } from '../settings/features.js';
import type { Calendar } from './values.js';

/** What may be said of a kind with yes or no. Every list of kinds derives from these. */
export interface Traits {
  /** An agent may change it with `edit_memory`. */
  editable?: true;
  /** It tells of something that happened, and speaks for the messages that it cites. */
  episode?: true;
  /** An Arc can hold it. */
  material?: true;
  /** The web app lists it under Memories. */
  browsed?: true;
  /** Keepsake makes it again, under the same id, whenever it is needed. */
  bookkeeping?: true;
  /** Its body retells its `materials`, so it is no more visible than they are. */
  retells?: true;
  /** It is a detail drawn from its evidence: no more visible than that, and no stand-in for it. */
  extract?: true;
  /** Its body is one sentence, which serves as its title. */
  sentence?: true;
  /** Its folder got its meaning after the first release, so notes that were there before are not of this kind. */
  latecomer?: true;
}

export interface KindRules<Keys extends z.ZodType = z.ZodType> extends Traits {
  /** Where new records go. Kinds that can belong to a project go under `projects/<project>/` then. */
  folder: string;
  /** Whether new files go into `YYYY/MM/` below the folder. */
  sharded?: boolean;
  /** The first is the default. */
  statuses?: readonly [string, ...string[]];
  /** `automatic` may become a recall card; `searchable` is found by search; `listed` only by kind or id. */
  reach: 'automatic' | 'searchable' | 'listed';
  /** While this switch is off, an agent can neither open, list nor find it. */
  switch?: Feature;
  /** The front matter that only this kind has. Every key is optional or has a default. */
  keys(calendar: Calendar): Keys;
}

export function defineKind<Keys extends z.ZodType>(rules: KindRules<Keys>): KindRules<Keys> {
  return rules;
}
