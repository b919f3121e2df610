import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { mergeFile } from '../../src/sync/merge/file.js';
import { mergeMarked } from '../../src/sync/merge/markers.js';
import { mergeChanges } from '../../src/sync/merge/tree.js';
import { readFrontMatter } from '../../src/vault/front-matter.js';
import { note } from '../support/git.js';

/** Merges from both sides, which must agree. */
function merge(base: string | undefined, ours: string, theirs: string, path = 'scenes/a.md') {
  const [o, a, b] = [
    base === undefined ? undefined : Buffer.from(base),
    Buffer.from(ours),
    Buffer.from(theirs),
  ];
  const merged = mergeFile(path, o, a, b);
  expect(mergeFile(path, o, b, a)).toEqual(merged);
  return {
    text: String(merged.bytes),
    conflicts: Object.fromEntries([...merged.conflicts].map(([name, bytes]) => [name, String(bytes)])),
  };
}

describe('bodies', () => {
  it.each([
    ['different paragraphs', 'One.\n\nTwo.\n', 'Uno.\n\nTwo.\n', 'One.\n\nDos.\n', 'Uno.\n\nDos.\n'],
    [
      'neighbouring sentences',
      'We met. It rained. We ran.\n',
      'We met at six. It rained. We ran.\n',
      'We met. It snowed. We ran.\n',
      'We met at six. It snowed. We ran.\n',
    ],
    [
      'Chinese sentences',
      '我们见面了。下雨了！她说：“走吧。”我笑了。\n',
      '我们六点见面了。下雨了！她说：“走吧。”我哭了。\n',
      '我们见面了。下雨了！她说：“再等等。”我笑了。\n',
      '我们六点见面了。下雨了！她说：“再等等。”我哭了。\n',
    ],
    ['two added paragraphs', 'One.\n', 'One.\n\nB.\n', 'One.\n\nA.\n', 'One.\n\nA.\n\nB.\n'],
    [
      'a sentence and a paragraph, both at the end',
      'One.\n',
      'One. More.\n',
      'One.\n\nA.\n',
      'One. More.\n\nA.\n',
    ],
    ['an edit and an addition after it', 'One.', 'Uno.', 'One. Two.', 'Uno. Two.'],
    [
      'an edit and an addition before it',
      'X.\n\nOne.\n',
      'X.\n\nUno.\n',
      'X.\n\nZero. One.\n',
      'X.\n\nZero. Uno.\n',
    ],
    [
      'list items, with removals respected',
      '- a\n- b\n- c\n',
      '- c\n',
      '- a\n- new\n- b\n- c\n',
      '- new\n- c\n',
    ],
    ['neighbouring numbered items', '1. a\n2. b\n', '1. A\n2. b\n', '1. a\n2. B\n', '1. A\n2. B\n'],
    [
      'an edited sentence of a deleted paragraph',
      'Keep.\n\nOne. Two.\n',
      'Keep.\n',
      'Keep.\n\nOne. Dos.\n',
      'Keep.\n\nDos.\n',
    ],
    ['the same edit, and more', 'One.\n', 'Uno.\n', 'Uno. Dos.\n', 'Uno. Dos.\n'],
    ['the same addition, and more', 'One.\n', 'One.\n\nA.\n', 'One.\n\nA.\n\nB.\n', 'One.\n\nA.\n\nB.\n'],
    ['line ends changed on one side', 'One.\nTwo.\n', 'One.\r\nTwo.\r\n', 'One.\nDos.\n', 'One.\r\nDos.\r\n'],
    ['trimmed spaces and an edit', 'One. \nTwo.\n', 'One.\nTwo.\n', 'Uno. \nTwo.\n', 'Uno. \nTwo.\n'],
    ['an emptied file and an edit', 'One. Two.\n', '', 'One. Dos.\n', 'One. Dos.\n'],
    ['additions to an empty body', '', 'B.\n', 'A.\n', 'A.\n\nB.\n'],
  ])('merge silently: %s', (_name, base, ours, theirs, text) => {
    expect(merge(base, ours, theirs)).toEqual({ text, conflicts: {} });
  });

  it('keep both texts of a clash, each with the changes that did not clash', () => {
    const { text, conflicts } = merge(
      note('s1', 'On Monday. Bring tea.'),
      note('s1', 'On Friday. Bring cake.'),
      note('s1', 'On Sunday. Bring tea.', 'tags: [plan]\n'),
    );
    const [[path, other]] = Object.entries(conflicts);
    expect(path).toMatch(/^scenes\/a--conflict-\w{6}\.md$/);
    expect([text, other].map((file) => readFrontMatter(file).body).sort()).toEqual([
      'On Friday. Bring cake.\n',
      'On Sunday. Bring cake.\n',
    ]);
    expect(readFrontMatter(text).values).toEqual({ id: 's1', tags: ['plan'] });
    expect(readFrontMatter(other).values).toEqual({
      id: expect.stringMatching(/^scene_\w{20}$/),
      tags: ['plan'],
      conflict_of: '[[scenes/a|s1]]',
    });
  });

  it('keep their encoding', () => {
    const [base, ours, theirs] = [
      '今天下雨了。我们在家。',
      '今天下雪了。我们在家。',
      '今天下雨了。我们在学校。',
    ].map((text) => iconv.encode(text, 'gb18030'));
    expect(iconv.decode(mergeFile('scenes/a.md', base, ours, theirs).bytes, 'gb18030')).toBe(
      '今天下雪了。我们在学校。',
    );
  });

  it('never lose a new sentence, and never bring back a removed one', () => {
    const edit = fc.record({ at: fc.nat(), action: fc.constantFrom('insert', 'replace', 'remove') });
    const gap = fc.constantFrom('. ', '。', '.\n', '.\n\n', '！\n\n');
    fc.assert(
      fc.property(
        fc.array(gap, { minLength: 1, maxLength: 8 }),
        fc.array(edit, { maxLength: 4 }),
        fc.array(edit, { maxLength: 4 }),
        (gaps, ...sides) => {
          const base = gaps.map((end, index) => `old${index}x${end}`);
          const [a, b] = sides.map((edits, side) => {
            const parts = [...base];
            for (const [index, { at, action }] of edits.entries())
              parts.splice(
                at % (parts.length + 1),
                action === 'insert' ? 0 : 1,
                ...(action === 'remove' ? [] : [`new${side}${index}x${gaps[at % gaps.length]}`]),
              );
            return parts.join('');
          });
          const { text, conflicts } = merge(note('s', base.join('')), note('s', a), note('s', b));
          const words = (source: string): string[] => source.match(/(old|new)\d+x/g) ?? [];
          const all = words(text + Object.values(conflicts).join());
          for (const word of words(a + b))
            if (word.startsWith('new') || (a.includes(word) && b.includes(word))) expect(all).toContain(word);
          expect(words(text)).toEqual([...new Set(words(text))]);
          if (Object.keys(conflicts).length === 0)
            expect(
              words(text).filter((word) => word.startsWith('old') && !(a.includes(word) && b.includes(word))),
            ).toEqual([]);
        },
      ),
      { numRuns: 1500 },
    );
  });
});

describe('front matter', () => {
  const keys = (base: string, ours: string, theirs: string) => {
    const { text, conflicts } = merge(
      ...([base, ours, theirs].map((yaml) => `---\n${yaml}\n---\nBody.\n`) as [string, string, string]),
    );
    return { yaml: text.slice(4, -11), clash: Object.keys(conflicts).length > 0 };
  };

  it.each([
    [
      'neighbouring keys and comments',
      '# mine\na: 1\nb: "x"',
      '# my own\na: 2\nb: "x"',
      '# mine\na: 1\nb: "y" # why',
      '# my own\na: 2\nb: "y" # why',
    ],
    ['lists as sets', 'cues: [a, b, c]', 'cues: [a, c, d]', 'cues: [b, c, e]', 'cues: [c, d, e]'],
    [
      'block lists',
      'tags:\n  - a # first\n  - b',
      'tags:\n  - a # first\n  - c',
      'tags:\n  - a # first\n  - b\n  - d',
      'tags:\n  - a # first\n  - d\n  - c',
    ],
    ['a list typed with commas', 'cues: a, b', 'cues: a, b, c', 'cues: b', 'cues: [b, c]'],
    [
      'a removed list that the other side added to',
      'x: 1\ncues: [a]',
      'x: 1',
      'x: 1\ncues: [a, b]',
      'x: 1\ncues: [b]',
    ],
    ['a removed key', 'a: 1\nb: 1', 'a: 2\nb: 1', 'a: 1', 'a: 2'],
    ['one new key in two places', 'a: 1\nb: 1', 'c: 1\na: 1\nb: 1', 'a: 1\nb: 2\nc: 1', 'a: 1\nb: 2\nc: 1'],
    ['stamps', 'updated: 2026-01-01', 'updated: 2026-01-03', 'updated: 2026-01-02', 'updated: 2026-01-03'],
    [
      'remarks',
      'annotations:\n  - {id: a, text: x}',
      'annotations:\n  - {id: a, text: y}',
      'annotations:\n  - {id: a, text: x}\n  - {id: b, text: z}',
      'annotations:\n  - {id: a, text: y}\n  - {id: b, text: z}',
    ],
  ])('merges silently: %s', (_name, base, ours, theirs, yaml) => {
    expect(keys(base, ours, theirs)).toEqual({ yaml, clash: false });
  });

  it('clashes on two values for one key', () => {
    expect(keys('title: a', 'title: b', 'title: c')).toEqual({ yaml: 'title: b', clash: true });
  });

  it('lets an edit beat a delete, and an archive go along with an edit', () => {
    const statusAfter = (status: string, edited: string) =>
      readFrontMatter(merge(note('s', 'Old.'), note('s', 'Old.', `status: ${status}\n`), edited).text).values
        .status;
    expect(statusAfter('deleted', note('s', 'New.'))).toBeUndefined();
    expect(statusAfter('deleted', note('s', 'Old.', 'entities: [Mei]\n'))).toBe('deleted');
    expect(statusAfter('archived', note('s', 'New.'))).toBe('archived');
  });

  it('merges the settings key by key, nested ones too', () => {
    const settings = (cards: number, pool: number) =>
      `format: 1\nrecall: {max_cards: ${cards}, pool: ${pool}}\n`;
    expect(merge(settings(2, 20), settings(3, 20), settings(2, 30), 'keepsake.yaml')).toEqual({
      text: settings(3, 30),
      conflicts: {},
    });
  });

  it('keeps both sides when one cannot be parsed, and makes no second record of them', () => {
    const { text, conflicts } = merge(
      note('s', 'B.', 'title: a\n'),
      note('s', 'B.', 'title: 计划: 周末\n'),
      note('s', 'B.', 'title: c\n'),
    );
    expect(Object.keys(conflicts).map((path) => path.replace(/-\w{6}\./, '.'))).toEqual([
      'scenes/a--conflict.md.txt',
      'scenes/a--conflict.md.txt.md',
    ]);
    expect(text + Object.values(conflicts)[0]).toMatch(/title: c[\s\S]*计划: 周末/);
  });
});

describe('whole trees', () => {
  type Side = Record<string, string | null>;
  async function mergeTrees(base: Record<string, string>, ours: Side, theirs: Side) {
    const files = (side: Side) =>
      new Map(
        Object.entries(side).map(([path, text]) => [
          `scenes/${path}`,
          (text === null ? null : Buffer.from(text)) as Buffer,
        ]),
      );
    const merged = await mergeChanges(files(base), files(ours), files(theirs));
    expect(await mergeChanges(files(base), files(theirs), files(ours))).toEqual(merged);
    return Object.fromEntries([...merged].map(([path, bytes]) => [path.slice(7), String(bytes)]));
  }
  const old = note('s', 'One. Two.');

  it('follow a rename by id, however much the text changed', async () => {
    expect(
      await mergeTrees(
        { 'a.md': old },
        { 'a.md': null, 'b.md': note('s', 'All new.') },
        { 'a.md': note('s', 'One. Two.', 'favorite: true\n') },
      ),
    ).toEqual({ 'b.md': note('s', 'All new.', 'favorite: true\n') });
  });

  it('make one file of two renames', async () => {
    expect(
      await mergeTrees(
        { 'a.md': old },
        { 'a.md': null, 'c.md': note('s', 'Uno. Two.') },
        { 'a.md': null, 'b.md': note('s', 'One. Dos.') },
      ),
    ).toEqual({ 'b.md': note('s', 'Uno. Dos.') });
  });

  it('follow two records that swapped names', async () => {
    const other = note('t', 'Other.');
    expect(
      await mergeTrees(
        { 'a.md': old, 'b.md': other },
        { 'a.md': other, 'b.md': old },
        { 'a.md': note('s', 'Uno. Two.') },
      ),
    ).toEqual({ 'a.md': other, 'b.md': note('s', 'Uno. Two.') });
  });

  it('follow the rename of a file with no id', async () => {
    expect(
      await mergeTrees(
        { 'a.md': 'One. Two. Three.\n' },
        { 'a.md': null, 'b.md': 'Uno. Two. Three.\n' },
        { 'a.md': 'One. Two. Tres.\n' },
      ),
    ).toEqual({ 'b.md': 'Uno. Two. Tres.\n' });
  });

  it('let an edit beat a delete, and an untouched delete through', async () => {
    expect(
      await mergeTrees(
        { 'a.md': old, 'b.md': 'B.' },
        { 'a.md': null, 'b.md': null },
        { 'a.md': note('s', 'Uno.') },
      ),
    ).toEqual({ 'a.md': note('s', 'Uno.') });
  });

  it('join a record that both sides derived, and keep two records of one name apart', async () => {
    const merged = await mergeTrees(
      {},
      { 'x.md': note('d', 'Same.', 'date: 2026-01-02\n'), 'a.md': note('p', 'P.') },
      { 'y.md': note('d', 'Same.', 'date: 2026-01-01\n'), 'a.md': note('q', 'Q.') },
    );
    expect(Object.values(merged).sort()).toEqual([
      note('d', 'Same.', 'date: 2026-01-01\n'),
      note('p', 'P.'),
      note('q', 'Q.'),
    ]);
  });

  it('keep a file that has the name of a folder', async () => {
    expect(Object.values(await mergeTrees({}, { trip: 'File.' }, { 'trip/a.md': 'Inner.' })).sort()).toEqual([
      'File.',
      'Inner.',
    ]);
  });
});

it('finishes a merge that git left marked, and leaves an example in a fence alone', () => {
  const marked = '<<<<<<< HEAD\nFriday.\n=======\nSunday.\n>>>>>>> other\n';
  const merged = mergeMarked('scenes/a.md', Buffer.from(note('s', marked)))!;
  expect(
    [merged.bytes, ...merged.conflicts.values()].map((bytes) => readFrontMatter(String(bytes)).body.trim()),
  ).toEqual(['Friday.', 'Sunday.']);
  expect(mergeMarked('scenes/a.md', Buffer.from(`\`\`\`\n${marked}\`\`\`\n`))).toBeUndefined();
});
