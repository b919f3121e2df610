import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { KeepsakeError } from '../base/errors.js';

const CHECK_INTERVAL_MS = 10;
const READ_AHEAD_BYTES = 8192;

const unreferenced = new FinalizationRegistry(closeSync);

/**
 * A file that is kept open and read by offset, so that the system's cache holds its content instead of our heap.
 * It outlives its name: deleting or replacing the file changes nothing here. It closes once nothing refers to it.
 */
export class HeldFile {
  readonly fd: number;
  readonly size: number;
  readonly mtimeMs: number;
  readonly #onLost: () => void;
  readonly #window = Buffer.alloc(READ_AHEAD_BYTES);
  #windowAt = Number.NEGATIVE_INFINITY;
  #checkedAt = 0;
  #closed = false;

  /** `onLost` is called if another program writes into the file, which closes it. */
  constructor(path: string, onLost: () => void) {
    this.fd = openSync(path, 'r');
    unreferenced.register(this, this.fd, this);
    ({ size: this.size, mtimeMs: this.mtimeMs } = fstatSync(this.fd));
    this.#onLost = onLost;
  }

  get isReadable(): boolean {
    if (this.#closed || performance.now() - this.#checkedAt < CHECK_INTERVAL_MS) return !this.#closed;
    this.#checkedAt = performance.now();
    const { size, mtimeMs } = fstatSync(this.fd);
    if (size === this.size && mtimeMs === this.mtimeMs) return true;
    this.close();
    this.#onLost();
    return false;
  }

  fill<T extends NodeJS.ArrayBufferView>(target: T, offset: number): T {
    if (!this.isReadable)
      throw new KeepsakeError('unavailable', 'The vault is being read again. Try again in a moment.');
    readSync(this.fd, target, 0, target.byteLength, offset);
    return target;
  }

  /** Valid until the next call. What lies close behind the last costs no read. */
  bytesAt(offset: number, length: number): Buffer {
    if (length > READ_AHEAD_BYTES) return this.fill(Buffer.allocUnsafe(length), offset);
    if (offset < this.#windowAt || offset + length > this.#windowAt + READ_AHEAD_BYTES) {
      this.fill(this.#window, offset);
      this.#windowAt = offset;
    }
    return this.#window.subarray(offset - this.#windowAt, offset - this.#windowAt + length);
  }

  close(): void {
    this.#closed = true;
    if (unreferenced.unregister(this)) closeSync(this.fd);
  }
}
