import { hash, randomBytes } from 'node:crypto';

/** Lower case only, so that ids stay distinct in file names on every file system. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

function letters(bytes: Uint8Array, length: number): string {
  const codes = Buffer.allocUnsafe(length);
  for (let i = 0; i < length; i++) codes[i] = ALPHABET.charCodeAt((bytes[i] ?? 0) & 31);
  return codes.toString('latin1');
}

/** A stable digest of five bits a character, at most 32 characters. Part of the vault format. */
export function digest(data: string | Uint8Array, length = 20): string {
  return letters(hash('sha256', data, 'buffer'), length);
}

/** Five random bits a character. */
export function randomName(length = 20): string {
  return letters(randomBytes(length), length);
}
