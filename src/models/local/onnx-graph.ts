import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

// Field numbers are those of onnx.proto, IR version 8.

type Values = Float32Array | Int8Array | BigInt64Array;
type Attribute = { int: number } | { ints: number[] } | { float: number };
type Attributes = Record<string, Attribute>;
/** Encoded bytes in pieces, so that large tensors are never copied. */
type Pieces = Uint8Array[];

const [FLOAT, INT8, INT64] = [1, 3, 7];
const CONTRIB = 'com.microsoft';

const int = (field: number, value: number): Pieces => [
  new BinaryWriter().tag(field, WireType.Varint).int64(value).finish(),
];
const float = (field: number, value: number): Pieces => [
  new BinaryWriter().tag(field, WireType.Bit32).float(value).finish(),
];
const text = (field: number, value: string): Pieces => nested(field, [Buffer.from(value)]);

function nested(field: number, ...content: Pieces[]): Pieces {
  const pieces = content.flat();
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return [new BinaryWriter().tag(field, WireType.LengthDelimited).uint32(length).finish(), ...pieces];
}

function typed(value: Attribute): Pieces[] {
  if ('int' in value) return [int(3, value.int), int(20, 2)];
  if ('ints' in value) return [...value.ints.map((item) => int(8, item)), int(20, 7)];
  return [float(2, value.float), int(20, 1)];
}

/** Collects nodes and weights, and encodes them as an ONNX model. Values are known by their names. */
export class OnnxGraph {
  readonly #pieces: Pieces = text(2, 'encoder');
  #count = 0;

  /** A row of 64-bit integers, of any length. */
  input(name: string): string {
    const shape = nested(2, nested(1, int(1, 1)), nested(1, text(2, 'length')));
    this.#pieces.push(...nested(11, text(1, name), nested(2, nested(1, int(1, INT64), shape))));
    return name;
  }

  output(name: string, value: string): void {
    this.#pieces.push(...nested(1, text(1, value), text(2, name), text(4, 'Identity')));
    this.#pieces.push(...nested(12, text(1, name), nested(2, nested(1, int(1, FLOAT)))));
  }

  constant(values: Values, shape: number[] = [values.length]): string {
    const name = `w${this.#count++}`;
    const type = values instanceof Float32Array ? FLOAT : values instanceof Int8Array ? INT8 : INT64;
    const raw = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#pieces.push(
      ...nested(5, ...shape.map((size) => int(1, size)), int(2, type), text(8, name), nested(9, [raw])),
    );
    return name;
  }

  /** A standard operator. An empty name skips an optional input. */
  node(operator: string, inputs: string[], attributes: Attributes = {}, domain = ''): string {
    const name = `v${this.#count++}`;
    const settings = Object.entries(attributes).map(([key, value]) =>
      nested(5, text(1, key), ...typed(value)),
    );
    const wires = [...inputs.map((input) => text(1, input)), text(2, name)];
    this.#pieces.push(...nested(1, ...wires, text(4, operator), ...settings, text(7, domain)));
    return name;
  }

  /** One of ONNX Runtime's own fused operators. */
  fused(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.node(operator, inputs, attributes, CONTRIB);
  }

  encode(): Pieces {
    const operatorSets = [nested(8, text(1, ''), int(2, 17)), nested(8, text(1, CONTRIB), int(2, 1))];
    return [int(1, 8), ...operatorSets, nested(7, this.#pieces)].flat();
  }
}
