import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';

const entry = z.object({
  dtype: z.string(),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});
const BYTES: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

function halfToFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}

/** A file of model weights, read a few rows at a time so that a small server can hold it. */
export class Safetensors {
  readonly #descriptor: number;
  readonly #dataStart: number;
  readonly #entries: Map<string, unknown>;

  constructor(file: string) {
    this.#descriptor = openSync(file, 'r');
    this.#dataStart = 8 + Number(Buffer.from(this.#bytes(0, 8)).readBigUInt64LE());
    const header = z
      .record(z.string(), z.unknown())
      .parse(JSON.parse(Buffer.from(this.#bytes(8, this.#dataStart - 8)).toString()));
    // A model with a task head keeps its encoder under the architecture's name.
    this.#entries = new Map(
      Object.entries(header).map(([name, value]) => [name.replace(/^(ro)?berta?\./, ''), value]),
    );
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  shape(name: string): number[] {
    return this.#entry(name).shape;
  }

  /** `count` values from the `first`, by default the whole tensor. */
  floats(name: string, first = 0, count?: number): Float32Array {
    const {
      dtype,
      data_offsets: [start, end],
    } = this.#entry(name);
    const width = BYTES[dtype];
    if (!width) throw new Error(`The weights use the number type ${dtype}, which is not supported.`);
    const buffer = this.#bytes(
      this.#dataStart + start + first * width,
      count === undefined ? end - start : count * width,
    );
    if (dtype === 'F32') return new Float32Array(buffer);
    if (dtype === 'F16') return Float32Array.from(new Uint16Array(buffer), halfToFloat);
    const wide = new Uint32Array(new Uint16Array(buffer));
    for (let i = 0; i < wide.length; i++) wide[i] = (wide[i] ?? 0) << 16;
    return new Float32Array(wide.buffer);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #entry(name: string): z.output<typeof entry> {
    if (!this.has(name)) throw new Error(`The weights have no tensor "${name}".`);
    return entry.parse(this.#entries.get(name));
  }

  #bytes(position: number, length: number): ArrayBuffer {
    const buffer = new ArrayBuffer(length);
    if (readSync(this.#descriptor, new Uint8Array(buffer), 0, length, position) !== length)
      throw new Error('The file of weights is cut short.');
    return buffer;
  }
}
