import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeText, encodeText } from '../../src/vault/encoding.js';
import { proseOf, readMarkdown } from '../../src/vault/markdown.js';

it.each([
  ['gb18030', '我对花生过敏'],
  ['gb18030', '# Meeting notes\nWe talked with 张伟 about the roadmap and agreed to ship next week.'],
  ['gb18030', '表情😀和生僻字𠮷都在这里'],
  ['euc-kr', '---\ntitle: 기차표\n---\n그녀는 기차표를 간직했다.'],
  ['euc-kr', '땅콩 알레르기가 있어요'],
  ['big5', '我對花生過敏，請不要推薦'],
  ['windows-1252', 'She said “hello” — naïve café in Zürich, 5 €'],
  ['windows-1252', 'São João não é ação'],
  ['windows-1252', 'I paid £5'],
  ['utf-16le', '她把车票收了起来。\n'],
  ['utf-16be', '---\ntitle: 车票\n---\n她把车票收了起来'],
  ['utf-16be', '\ufeff车票'],
])('reads %s, and saves an edit in it: %j', (encoding, text) => {
  const decoded = decodeText(iconv.encode(text, encoding));
  expect(decoded.text).toBe(text.replace('\ufeff', ''));
  expect(encodeText({ ...decoded, text: `${decoded.text} ok` })).toEqual(
    iconv.encode(`${text} ok`, encoding),
  );
});

it('refuses damaged UTF-8 rather than read it as something else', () => {
  const bytes = Buffer.from('她把车票收了起来，为了记住我们第一次一起出发。'.repeat(3));
  bytes[10] = 0xff;
  expect(() => decodeText(bytes)).toThrow(/damaged/);
});

it('tells prose from quotations, code, images and comments, and loses no character', () => {
  const text =
    'Mine.\n\n> Theirs.\n\n```\n%% code\n```\n\n![a](data:x) %% a\n\nb %% <!-- c --> 100%% mine too.';
  expect(proseOf(text).split(/\s+/)).toEqual(['Mine.', '100%%', 'mine', 'too.']);
  const piece = fc.constantFrom(
    '> ',
    '```',
    '\n',
    '\n\n',
    '%%',
    '![a](b)',
    '<!--',
    '-->',
    '    ',
    'word ',
    '字',
    '- ',
    '\r\n',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      expect(
        readMarkdown(pieces.join(''))
          .map(({ text }) => text)
          .join(''),
      ).toBe(pieces.join(''));
    }),
  );
});
