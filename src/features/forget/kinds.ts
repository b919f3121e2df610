import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { list, text } from '../../vault/schemas/values.js';

/** Something that the person asked to have forgotten, set aside until they remove or restore it. It holds no words. */
export const forget_request = defineKind({
  folder: 'forgotten/requests',
  reach: 'listed',
  bookkeeping: true,
  keys: () => z.object({ set_aside: list, asked_in: text.optional() }),
});
