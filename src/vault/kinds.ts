import { z } from 'zod';
import * as declared from './declared-kinds.js';
import { type CommonKeys, commonKeys } from './schemas/common.js';
import type { KindRules, Traits } from './schemas/kind.js';
import { calendarIn } from './schemas/values.js';

export const LIFECYCLE = ['active', 'archived', 'superseded', 'deleted'] as const;

type Declared = typeof declared;

export type Kind = { [K in keyof Declared]: Declared[K] extends KindRules ? K : never }[keyof Declared];

/** The keys that only records of one kind have. */
export type OwnKeys = { [K in Kind]: z.output<ReturnType<Declared[K]['keys']>> };

export const KINDS: { readonly [K in Kind]: KindRules<z.ZodType<OwnKeys[K]>> } = { ...declared };

/** A `kinds.ts` may also export the values of its keys, under names in capitals. */
export function isKindName(name: string): name is Kind {
  return Object.hasOwn(KINDS, name) && name === name.toLowerCase();
}

export const KIND_NAMES: readonly Kind[] = Object.keys(KINDS).filter(isKindName);

export const kindsWith = (trait: keyof Traits): Kind[] => KIND_NAMES.filter((kind) => KINDS[kind][trait]);

export function statusesOf(kind: Kind): readonly [string, ...string[]] {
  return KINDS[kind].statuses ?? LIFECYCLE;
}

export interface Schemas {
  common: z.ZodType<CommonKeys>;
  own(kind: Kind): z.ZodType<OwnKeys[Kind]>;
}

const schemasByZone = new Map<string, Schemas>();

/** Readers of front matter, for a vault in the time zone. */
export function schemasIn(zone: string): Schemas {
  const known = schemasByZone.get(zone);
  if (known) return known;
  const calendar = calendarIn(zone);
  const own = new Map(KIND_NAMES.map((kind) => [kind, KINDS[kind].keys(calendar)]));
  const schemas: Schemas = { common: commonKeys(calendar), own: (kind) => own.get(kind) ?? z.never() };
  schemasByZone.set(zone, schemas);
  return schemas;
}
