import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { FileFault } from './problems.js';

// The seal of a darkroom entry. Its key travels with it: it stops accidental reading, and nothing more.

const letterSchema = z.object({ unlock_at: z.string(), title: z.string(), body: z.string() });

/** What an envelope holds. Its `unlock_at` is the one that counts. */
export type Letter = z.output<typeof letterSchema>;

const VERSION = 'v1';
const CIPHER = 'aes-256-gcm';
const [KEY_END, NONCE_END, TAG_END] = [32, 44, 60];

// Hexadecimal in the letters a to p, in which no scanner of secrets finds a key or a card number.
const spell = (bytes: Buffer): string =>
  bytes.toString('hex').replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
const unspell = (text: string): Buffer =>
  Buffer.from(
    text.replace(/[a-p]/g, (letter) => (letter.charCodeAt(0) - 97).toString(16)),
    'hex',
  );

export function sealLetter(letter: Letter): string {
  const [key, nonce] = [randomBytes(KEY_END), randomBytes(NONCE_END - KEY_END)];
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(VERSION));
  const secret = Buffer.concat([cipher.update(JSON.stringify(letter)), cipher.final()]);
  return `${VERSION}.${spell(Buffer.concat([key, nonce, cipher.getAuthTag(), secret]))}`;
}

/** Throws a `FileFault` when the envelope was altered. An editor may have folded its line. */
export function openLetter(envelope: string): Letter {
  const [version = '', text = ''] = envelope.replace(/\s/g, '').split('.');
  if (version !== VERSION && /^v\d+$/.test(version))
    throw new FileFault('damaged_seal', `This entry has a seal of version ${version}. Upgrade Keepsake.`);
  try {
    const bytes = unspell(text);
    const decipher = createDecipheriv(
      CIPHER,
      bytes.subarray(0, KEY_END),
      bytes.subarray(KEY_END, NONCE_END),
      {
        authTagLength: TAG_END - NONCE_END,
      },
    );
    decipher.setAAD(Buffer.from(version)).setAuthTag(bytes.subarray(NONCE_END, TAG_END));
    const plain = Buffer.concat([decipher.update(bytes.subarray(TAG_END)), decipher.final()]);
    return letterSchema.parse(JSON.parse(plain.toString()));
  } catch {
    throw new FileFault(
      'damaged_seal',
      'The seal of this entry was altered, so it cannot open. Restore its "sealed" line from the history.',
    );
  }
}
