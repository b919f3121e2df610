import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { numeric } from '../../vault/schemas/values.js';

/** Where the work on one branch stands, as one device saw it last. */
export const handoff = defineKind({
  folder: 'projects',
  reach: 'listed',
  bookkeeping: true,
  keys: () => z.object({ written_ms: numeric().default(0) }),
});
