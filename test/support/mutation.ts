import fc from 'fast-check';

const ODD = [
  ...[undefined, null, true, 0, -1, 1.5, 1e21, 253402300800000, [], [null], [[]], {}, { toString: 1 }],
  ...[
    '',
    ' ',
    '0',
    'root',
    '__proto__',
    'constructor',
    '../../x',
    '\0',
    '\ud83d',
    '---\nid: x',
    'x'.repeat(5000),
  ],
];

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [
    [key],
    ...pathsIn(item).map((path) => [key, ...path]),
  ]);
}

const valueAt = (root: unknown, path: string[]) => path.reduce((value, key) => value?.[key], root);

/** The sample as JSON, with up to three of its values dropped, made odd, or replaced by another of its own. */
export function damaged<T>(sample: T): fc.Arbitrary<T> {
  const path = fc.constantFrom(...pathsIn(sample));
  const value = fc.oneof(
    fc.constantFrom(...ODD),
    path.map((other) => valueAt(sample, other)),
  );
  return fc
    .array(fc.tuple(fc.noBias(path), fc.noBias(value)), { minLength: 1, maxLength: 3 })
    .map((changes) => {
      const copy = structuredClone(sample);
      for (const [where, what] of changes) {
        const holder = valueAt(copy, where.slice(0, -1));
        if (
          typeof holder === 'object' &&
          holder !== null &&
          (!Array.isArray(holder) || where.at(-1)! in holder)
        )
          holder[where.at(-1)!] = structuredClone(what);
      }
      return JSON.parse(JSON.stringify(copy));
    });
}

/** The bytes cut short, or with a few of them changed. */
export function torn(bytes: Buffer): fc.Arbitrary<Buffer> {
  const place = fc.noBias(fc.nat(bytes.length - 1));
  return fc.oneof(
    place.map((end) => bytes.subarray(0, end)),
    fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 }).map((changes) => {
      const copy = Buffer.from(bytes);
      for (const [at, byte] of changes) copy[at] = byte;
      return copy;
    }),
  );
}
