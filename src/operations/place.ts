import { z } from 'zod';
import type { Scope } from '../memory/scope.js';
import type { Call } from './operation.js';

/** Where an agent is working. */
export const placeInput = { cwd: z.string().max(4096).optional() };

/** The call's scope for work in a directory. A call that names one sees no other project's material. */
export async function scopeAt({ scope }: Call, { cwd }: { cwd?: string | undefined }): Promise<Scope> {
  return cwd === undefined ? scope : { ...scope, everyProject: false };
}
