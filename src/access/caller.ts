import { KeepsakeError } from '../base/errors.js';
import { EVERY_SPACE, MAIN_SPACE } from '../vault/record.js';
import type { Scope } from './scope.js';

export const CALLER_ROLES = ['agent', 'owner'] as const;

export interface Caller {
  role: (typeof CALLER_ROLES)[number];
  /** An agent always has one. The owner has one only by asking for it. */
  space?: string | undefined;
  /** May run only the operations that change nothing. */
  readOnly?: boolean | undefined;
  /** The cookie of a signed-in browser. */
  session?: string;
}

export function spaceName(written: string): string {
  const name = written.trim().toLowerCase();
  if (/^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._-]{0,63}$/u.test(name)) return name;
  throw new KeepsakeError(
    'invalid',
    `space: "${written}" is no name for a space. Use up to 64 letters, digits, spaces, "-" or "_".`,
  );
}

/** The owner may name any space in any call. An agent stays in that of its token. */
export function scopeOf(caller: Caller, requested?: string): Scope {
  const space = requested === undefined ? caller.space : spaceName(requested);
  if (caller.role === 'owner')
    return { space: space ?? MAIN_SPACE, everySpace: space === undefined, everyProject: true };
  const own = caller.space ?? MAIN_SPACE;
  if ((space ?? own) !== own || own === EVERY_SPACE)
    throw new KeepsakeError('forbidden', `This token belongs to the space "${own}" alone.`);
  return { space: own, everySpace: false, everyProject: false };
}
