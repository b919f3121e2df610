import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';

/** How much is encrypted before requests get a turn. */
const SLICE_BYTES = 256 << 10;

const age = () => import('age-encryption');

function paced(bytes: Buffer): ReadableStream<Uint8Array> {
  let at = 0;
  return new ReadableStream({
    async pull(stream) {
      if (at >= bytes.length) return stream.close();
      if (at > 0) await setImmediate();
      stream.enqueue(bytes.subarray(at, at + SLICE_BYTES));
      at += SLICE_BYTES;
    },
  });
}

/**
 * An age identity. Its recipient is never stored or shown, so only someone who has the key can make a file
 * that the key opens: what decrypts is also genuine.
 */
export class SyncKey {
  readonly text: string;
  readonly #recipient: string;

  private constructor(text: string, recipient: string) {
    this.text = text;
    this.#recipient = recipient;
  }

  static async generate(): Promise<SyncKey> {
    return SyncKey.parse(await (await age()).generateX25519Identity());
  }

  /** Also takes a whole key file, and a key that was wrapped or written in lower case. */
  static async parse(given: string): Promise<SyncKey> {
    const [text = ''] = /AGE-SECRET-KEY-1[A-Z0-9]{58}/.exec(given.replace(/\s/g, '').toUpperCase()) ?? [];
    try {
      return new SyncKey(text, await (await age()).identityToRecipient(text));
    } catch {
      throw new KeepsakeError(
        'invalid',
        'That is not a sync key, or it has a typing mistake. A key has 74 characters, and begins with AGE-SECRET-KEY-1.',
      );
    }
  }

  /** `undefined` when the home does not have it. */
  static async load(home: string, name: string): Promise<SyncKey | undefined> {
    const stored = readIfPresent(keyFile(home, name));
    return stored && SyncKey.parse(stored.toString());
  }

  /** By which a vault's repository refers to it. */
  get name(): string {
    return digest(this.text, 12);
  }

  /** No key is ever overwritten or removed, since a backup may still need it. */
  store(home: string): Promise<void> {
    return writeAtomically(keyFile(home, this.name), `${this.text}\n`, { mode: PRIVATE_MODE });
  }

  async encrypt(plain: Buffer): Promise<Buffer> {
    const encrypter = new (await age()).Encrypter();
    encrypter.addRecipient(this.#recipient);
    return buffer(await encrypter.encrypt(paced(plain)));
  }

  /** `undefined` when it is damaged, or was made for another key. */
  async decrypt(sealed: Buffer): Promise<Buffer | undefined> {
    const decrypter = new (await age()).Decrypter();
    decrypter.addIdentity(this.text);
    return decrypter
      .decrypt(paced(sealed))
      .then(buffer)
      .catch(() => undefined);
  }
}

const keyFile = (home: string, name: string): string => join(home, 'sync-keys', `${name}.txt`);
