// A classifier as training stores it in data/classifiers/, and as the build packs it so that it loads in no time.
import { z } from 'zod';
import { nameTable, placeIn } from '../../base/name-table.js';

const bytes = z.string().transform((text) => new Int8Array(Buffer.from(text, 'base64')));
/** One row of 8-bit weights for each input, with one column for each output. */
const matrix = z.object({ scale: z.number(), rows: bytes });
export type Matrix = z.output<typeof matrix>;

export const modelSchema = z.object({
  labels: z.array(z.string()),
  /** Whether the labels exclude one another. */
  exclusive: z.boolean(),
  bias: z.array(z.number()),
  features: z.string().transform((lines) => nameTable(lines.split('\n'))),
  ofFeatures: matrix,
  /** Each dimension of the vector has its `mean` taken off, and is multiplied by its `factor`. */
  vector: z.object({ mean: z.array(z.number()), factor: z.array(z.number()), weights: matrix }).optional(),
  /** Rectified units that read the vector. */
  hidden: z.object({ bias: z.array(z.number()), ofVector: matrix, weights: matrix }).optional(),
});
export type Model = z.output<typeof modelSchema>;

export const rowOf = ({ features }: Model, name: string): number | undefined => placeIn(features, name);

/** Where an array lies in a packed model, in bytes and elements. */
interface Place {
  offset: number;
  length: number;
}

/** The arrays, `features` first so that it is aligned; then the rest as JSON; then where that starts. */
export function packModel({ features, ...rest }: Model): Buffer {
  const parts: Uint8Array[] = [];
  let end = 0;
  const place = ({ buffer, byteOffset, byteLength, length }: Int8Array | Int32Array): Place => {
    parts.push(new Uint8Array(buffer, byteOffset, byteLength));
    end += byteLength;
    return { offset: end - byteLength, length };
  };
  const json = JSON.stringify({ features, ...rest }, (key, value) =>
    key === 'features' || key === 'rows' ? place(value) : value,
  );
  return Buffer.concat([...parts, Buffer.from(json), new Uint8Array(Uint32Array.of(end).buffer)]);
}

/** The arrays are views of the bytes, which are trusted: this very build packed them. */
export function unpackModel(packed: Buffer): Model {
  const json = packed.toString('utf8', packed.readUInt32LE(packed.length - 4), packed.length - 4);
  return JSON.parse(json, (key, value: Place) => {
    const Kind = key === 'features' ? Int32Array : key === 'rows' ? Int8Array : undefined;
    return Kind
      ? new Kind(packed.buffer as ArrayBuffer, packed.byteOffset + value.offset, value.length)
      : value;
  });
}
