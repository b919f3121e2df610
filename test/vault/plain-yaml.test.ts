import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mappingValues, parseMapping } from '../../src/vault/front-matter.js';
import { readPlainYaml } from '../../src/vault/plain-yaml.js';
import { renderYaml } from '../../src/vault/yaml-patch.js';

const WORDS =
  'a plum 花生 0 12 007 1.5 1.10 1e3 1e+21 0x1f 0o7 .inf 2026-01-02 12:30 true True FALSE null Null no';
const SIGNS = [...' ,:#-?"\'[]{}\\&*!|>%@`~<=.\t\u0085\u00a0\u2028\u3000\ufeff😀', ', ', ': ', ' #', '--- '];
const piece = fc.oneof(
  { arbitrary: fc.constantFrom(...WORDS.split(' ')), weight: 3 },
  fc.constantFrom(...SIGNS),
);
const plain = fc
  .array(piece, { minLength: 1, maxLength: 4, size: 'xsmall' })
  .map((pieces) => pieces.join(''));
const scalar = fc.oneof(
  plain,
  plain,
  plain.map((text) => `"${text}"`),
);
const key = fc.constantFrom('id', 'title', 'cues', 'a_1', 'x', 'null', 'true', 'constructor', 'Up', 'a b');
const line = fc.oneof(
  fc.tuple(key, scalar).map(([name, value]) => `${name}: ${value}\n`),
  fc
    .tuple(key, fc.array(scalar, { maxLength: 2 }))
    .map(([name, items]) => `${name}: [${items.join(', ')}]\n`),
  fc
    .tuple(key, fc.array(scalar, { maxLength: 2 }))
    .map(([name, items]) => `${name}:\n${items.map((item) => `  - ${item}\n`).join('')}`),
  scalar.map((item) => `  - ${item}\n`),
);

it('reads simple front matter exactly as the full parser does, or not at all', () => {
  let read = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
      const values = readPlainYaml(lines.join(''));
      if (!values) return;
      read++;
      expect(values).toEqual(mappingValues(parseMapping(lines.join(''))));
    }),
    { numRuns: 30_000 },
  );
  expect(read).toBeGreaterThan(2000);
});

it('takes on the front matter that Keepsake writes for a Scene', () => {
  const values = {
    id: 'scene_k3x9qa',
    title: "She said, 留着吧…it's ours",
    created: '2026-12-20T09:30:00+08:00',
    cues: ['first trip', '车票'],
    favorite: true,
    evidence: ['[[transcripts/2026/12/trip#^msg-1]]'],
  };
  expect(readPlainYaml(renderYaml(values))).toEqual(values);
});
