import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFrontMatter } from '../../src/vault/front-matter.js';
import { cleanBody, patchRecord, renderRecord } from '../../src/vault/record-text.js';
import { patchYaml } from '../../src/vault/yaml-patch.js';

const NOTE = [
  '---',
  '# mine',
  'Title: "Old"   # keep me',
  "tags: ['a', 'b']",
  'cues:',
  '  - one # first',
  '  - two',
  '',
  'odd:   {x: 1}',
  'long: |',
  '  text',
  'empty:',
  '---',
  'Body',
  '',
].join('\r\n');

it.each([
  [{ title: 'New' }, 'Title: "Old"', 'Title: "New"'],
  [{ tags: ['a', 'c'] }, "['a', 'b']", "['a', 'c']"],
  [{ cues: ['one', 'three'] }, '  - two', '  - three'],
  [{ cues: undefined }, 'cues:\r\n  - one # first\r\n  - two\r\n', ''],
  [{ long: 'a\nb' }, 'long: |\r\n  text', 'long: "a\\nb"'],
  [{ empty: 'x' }, 'empty:', 'empty: x'],
  [{ status: 'archived' }, 'empty:\r\n', 'empty:\r\nstatus: archived\r\n'],
  [{ title: 'Old', absent: undefined }, '', ''],
])('changes only the lines of %j', (fields, from, to) => {
  expect(patchRecord(NOTE, fields)).toBe(NOTE.replace(from, to));
});

it('sets nested keys, also below an empty or flow mapping', () => {
  expect(patchYaml('a:\n  b: 1 # c\nz: 2\n', ['a', 'd'], true)).toBe('a:\n  b: 1 # c\n  d: true\nz: 2\n');
  expect(patchYaml('a:\nz: 2', ['a', 'b', 'c'], 1)).toBe('a:\n  b:\n    c: 1\nz: 2');
  expect(patchYaml('a: {b: 1}\n', ['a', 'c'], 2)).toBe('a: {b: 1, c: 2}\n');
  expect(patchYaml('z: 2', ['y'], 1)).toBe('z: 2\ny: 1\n');
});

it('keeps numbers as they were typed', () => {
  expect(readFrontMatter('---\nid: 0123\ntitle: 1.10\nn: 7\n---\n').values).toEqual({
    id: '0123',
    title: '1.10',
    n: 7,
  });
});

const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc
    .array(
      fc.constantFrom(
        '---',
        '\n',
        '\r',
        ': ',
        '#',
        '"',
        "'",
        '- ',
        '[[a|b]]',
        'null',
        '1e3',
        ' ',
        '\t',
        '...',
        '*x',
        '\\',
        ',',
      ),
    )
    .map((parts) => parts.join('')),
);
const value = fc.oneof(
  text,
  fc.boolean(),
  fc.integer(),
  fc.array(text),
  fc.array(fc.record({ text, id: text }, { noNullPrototype: true }), { minLength: 1 }),
);

it('writes any values and body so that they read back, and neither can inject a key', () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.constantFrom('title', 'cues', 'x'), value, { noNullPrototype: true }),
      text,
      (fields, body) => {
        const matter = readFrontMatter(renderRecord(fields, body));
        expect(matter.values).toEqual(fields);
        expect(cleanBody(matter.body)).toBe(cleanBody(body));
      },
    ),
    { numRuns: 500 },
  );
});

it('leaves every other key as it was through any series of edits', () => {
  const edit = fc.tuple(
    fc.constantFrom('title', 'tags', 'cues', 'odd', 'long', 'empty', 'new'),
    fc.option(value, { nil: undefined }),
  );
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      let [note, expected] = [NOTE, readFrontMatter(NOTE).values];
      for (const [key, next] of edits)
        [note, expected] = [patchRecord(note, { [key]: next }), { ...expected, [key]: next }];
      expect(readFrontMatter(note)).toMatchObject({ body: 'Body\n' });
      expect(readFrontMatter(note).values).toEqual(expected);
      expect(note).toContain('# mine\r\n');
      expect(note).not.toMatch(/(?<!\r)\n/);
    }),
    { numRuns: 500 },
  );
});
