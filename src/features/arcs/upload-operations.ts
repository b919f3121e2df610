import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { content, identifier, title } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import { readAttachment } from '../../vault/attachments.js';
import { storeUpload } from './uploads.js';

const upload = defineOperation({
  name: 'upload_file',
  description: 'Keep a file of up to 5 MB, so that it can be found and be a material of an Arc.',
  role: 'agent',
  feature: 'arcs',
  effect: 'adds',
  input: z.object({
    name: title.min(1),
    base64: z.string().min(1),
    media_type: z.string().max(200).optional(),
    date: z.string().optional(),
    description: content.optional().describe('All that search and volumes see of a file that is not text'),
  }),
  output: writtenView,
  run({ base64, media_type, ...rest }, { view }) {
    if (/[^\w+/=\s-]/.test(base64)) throw new KeepsakeError('invalid', 'base64: This is not base64.');
    const bytes = Buffer.from(base64, 'base64');
    return storeUpload(view, { ...rest, bytes, mediaType: media_type, space: view.space });
  },
});

const download = defineOperation({
  name: 'upload_read',
  description: 'The bytes of an uploaded file.',
  role: 'agent',
  feature: 'arcs',
  effect: 'reads',
  input: z.object({ identifier }),
  output: z.object({ name: z.string(), media_type: z.string().nullable(), base64: z.string() }),
  run({ identifier }, { view }) {
    const { title, fields } = findOfKind(view, identifier, 'upload');
    const bytes = readAttachment(view.vault, fields.file ?? '');
    if (!bytes) throw new KeepsakeError('not_found', `The file of "${title}" is not in this vault.`);
    return { name: title, media_type: fields.media_type ?? null, base64: bytes.toString('base64') };
  },
});

export const uploadOperations = [upload, download];
