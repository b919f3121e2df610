import { KeepsakeError } from '../base/errors.js';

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
