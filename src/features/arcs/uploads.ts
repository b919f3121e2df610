import { extname } from 'node:path';
import type { View } from '../../access/view.js';
import { oneLine } from '../../base/text.js';
import { readAttachment, storeAttachment } from '../../vault/attachments.js';
import { givenMoment } from '../../vault/day-range.js';
import { decodeText } from '../../vault/encoding.js';
import { derivedId } from '../../vault/ids.js';
import { FileFault } from '../../vault/problems.js';
import type { RecordOf } from '../../vault/record.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';

export interface NewUpload {
  space: string;
  name: string;
  bytes: Buffer;
  mediaType?: string | undefined;
  date?: string | undefined;
  /** What the file shows or says. It is all that search and volumes see of a file that is not text. */
  description?: string | undefined;
}

const MAX_TEXT_CHARS = 1_000_000;

function textIn(bytes: Buffer): string {
  try {
    const { text } = decodeText(bytes);
    return /^%PDF-|(?![\t\n\r\f])\p{Cc}/u.test(text) ? '' : text.slice(0, MAX_TEXT_CHARS).toWellFormed();
  } catch (error) {
    if (error instanceof FileFault) return '';
    throw error;
  }
}

/** Keeps a file, with a record that stands for it. The same file again gives the same record. */
export async function storeUpload(view: View, upload: NewUpload): Promise<RecordOf<'upload'>> {
  const { space, description = '' } = upload;
  const given = upload.date ? givenMoment('date', upload.date, view.settings.time_zone) : undefined;
  const title = oneLine(upload.name.replace(/^.*[\\/]/, '')) || 'file';
  const file = await storeAttachment(view.vault, upload.bytes, extname(title));
  const text = textIn(readAttachment(view.vault, file) ?? upload.bytes);
  const record = await createRecord(view.vault, {
    kind: 'upload',
    id: derivedId('upload', space, file),
    space,
    title,
    body: `${description}\n\n${text}`,
    fields: { date: given?.time ?? given?.day ?? view.today(), file, media_type: upload.mediaType },
  });
  return record.status === 'deleted'
    ? updateRecord(view.vault, record, { fields: { status: 'active' } })
    : record;
}
