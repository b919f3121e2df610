import type { View } from '../../access/view.js';
import { MAX_ATTACHMENT_BYTES, storeAttachment } from '../../vault/attachments.js';
import type { Attachment } from '../../vault/transcript/message.js';

/** A file that came with a message. One that was sent as an address has no bytes: it is never fetched. */
export interface SentFile {
  name?: string | undefined;
  type?: string | undefined;
  base64?: string | undefined;
  transcription?: string | undefined;
}

export const isImage = ({ type }: { type?: string | undefined }): boolean =>
  type?.startsWith('image/') ?? false;

function extensionOf({ name = '', type = '' }: SentFile): string {
  if (type === 'text/plain') return 'txt';
  return /\/(\w+)/.exec(type)?.[1]?.replace('jpeg', 'jpg') ?? /\.(\w+)$/.exec(name)?.[1] ?? '';
}

/** Stores each file by its hash. Of one over the size limit, only the name and type are kept. */
export function storeFiles(view: View, files: readonly SentFile[]): Promise<Attachment[]> {
  return Promise.all(
    files.map(async (file) => {
      const { base64 = '', ...described } = file;
      const bytes = Buffer.from(base64, 'base64');
      if (bytes.length === 0 || bytes.length > MAX_ATTACHMENT_BYTES) return described;
      return { path: await storeAttachment(view.vault, bytes, extensionOf(file)), ...described };
    }),
  );
}
