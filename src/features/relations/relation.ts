import type { View } from '../../access/view.js';
import { bodyHash } from '../../vault/ids.js';
import type { Link } from '../../vault/links.js';
import { byNewest, EVERY_SPACE, isKind, type RecordOf } from '../../vault/record.js';
import type { RelationType } from './kinds.js';

export type Scene = RecordOf<'scene'>;

export const RELATION_STATES = ['pending', 'accepted', 'rejected', 'needs_review'] as const;

/** What a relation says. Its quotes are checked against the Scenes as they are now. */
export interface Claim {
  type: RelationType;
  from: Scene;
  to: Scene;
  fromQuote: string;
  toQuote: string;
}

export interface Relation extends Claim {
  record: RecordOf<'relation'>;
  state: (typeof RELATION_STATES)[number];
  /** What keeps it from being accepted as it stands. */
  fault: string | undefined;
}

const SHORTEST_QUOTE_CHARS = 4;

export const isSymmetric = (type: RelationType): boolean => type === 'echoes' || type === 'contrasts_with';

const squeezed = (text: string): string => text.normalize('NFC').replace(/\s+/g, '');

function quoteFault(argument: string, quote: string, scene: Scene): string | undefined {
  const [wanted, body] = [squeezed(quote), squeezed(scene.body)];
  if (wanted.length < Math.max(1, Math.min(SHORTEST_QUOTE_CHARS, body.length)))
    return `${argument}: Quote at least ${SHORTEST_QUOTE_CHARS} characters of ${scene.id}.`;
  return body.includes(wanted)
    ? undefined
    : `${argument}: It is not in the body of ${scene.id}, word for word.`;
}

/** The checks that every relation passes, whoever proposes or accepts it. */
export function claimFault({ type, from, to, fromQuote, toQuote }: Claim): string | undefined {
  if (from.id === to.id) return 'A Scene cannot be related to itself.';
  if (from.space !== to.space && from.space !== EVERY_SPACE && to.space !== EVERY_SPACE)
    return 'The Scenes belong to different spaces.';
  if ((type === 'continues' || type === 'resolves') && from.date && to.date && from.date > to.date)
    return `type: "${type}" runs from the earlier Scene to the later. Swap them.`;
  return quoteFault('from_quote', fromQuote, from) ?? quoteFault('to_quote', toQuote, to);
}

/** `undefined` while it lacks a type, or one of its Scenes is gone, sealed or in another space. */
export function readRelation(view: View, record: RecordOf<'relation'>): Relation | undefined {
  const end = (link: Link | undefined): Scene | undefined => {
    const scene = link && view.resolve(link);
    if (!scene || !isKind(scene, 'scene') || scene.status === 'deleted') return undefined;
    const visible = scene.space === record.space || scene.space === EVERY_SPACE;
    return visible && !view.isSealed(scene) ? scene : undefined;
  };
  const { type, review, from_hash, to_hash, from_quote = '', to_quote = '' } = record.fields;
  const [from, to] = [end(record.fields.from), end(record.fields.to)];
  if (!type || !from || !to || record.status !== 'active' || record.conflictOf) return undefined;
  const claim = { type, from, to, fromQuote: from_quote, toQuote: to_quote };
  const fault = claimFault(claim);
  // A file written by hand may have no hashes, and then stands as long as its quotes do.
  const moved = (hash: string | undefined, { body }: Scene): boolean =>
    hash !== undefined && hash !== bodyHash(body);
  const shaken = fault !== undefined || moved(from_hash, from) || moved(to_hash, to);
  return { ...claim, record, fault, state: shaken && review !== 'rejected' ? 'needs_review' : review };
}

/** In every state, newest first. */
export function relationsOf(view: View, scene: Scene): Relation[] {
  return view
    .linkingTo(scene, 'relation', ({ fields }) => [fields.from, fields.to])
    .sort(byNewest)
    .flatMap((record) => readRelation(view, record) ?? []);
}

export const otherEnd = ({ from, to }: Claim, scene: Scene): Scene => (from.id === scene.id ? to : from);
