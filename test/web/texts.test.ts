import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import en from '../../data/web/en.json';
import serverEn from '../../data/web/server-en.json';
import serverZh from '../../data/web/server-zh.json';
import zh from '../../data/web/zh.json';
import { KIND_NAMES } from '../../src/vault/kinds.js';
import { settingsSchema } from '../../src/vault/settings/schema.js';
import { absenceOf } from '../../src/vault/writer.js';
import { rephraser } from '../../web/src/text/rephrase.js';
import { startKeepsake } from '../support/keepsake.js';
import { scratch } from '../support/scratch.js';

const inChinese = rephraser(serverZh);

const sourceIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');

it('has every text in both languages with the same blanks, and none that is unused', () => {
  const blanks = (texts) =>
    Object.entries(texts).map(([key, text]) => [key, [...new Set(text.match(/(?<=\{)\w+/g))].sort()]);
  expect(blanks(zh)).toEqual(blanks(en));
  const source = sourceIn('web/src');
  expect(Object.keys(en).filter((key) => !key.startsWith('word.') && !source.includes(`'${key}'`))).toEqual(
    [],
  );
});

it('has a name for every kind and switch', () => {
  const names = [
    ...KIND_NAMES,
    ...Object.keys(settingsSchema.parse({}).features).map((name) => `feature.${name}`),
  ];
  expect(names.filter((name) => !(`word.${name}` in en))).toEqual([]);
});

it('translates only phrases that the server or the page still says', () => {
  const source = (sourceIn('src') + sourceIn('web/src')).replaceAll("\\'", "'");
  const longestPart = (phrase) =>
    phrase
      .split(/{\w*}/)
      .sort((a, b) => b.length - a.length)[0]
      .trim();
  // The library that checks input words these; the next test meets them.
  const own = Object.keys({ ...serverZh, ...serverEn }).filter(
    (phrase) => !/^(Too (small|big)|Invalid input):/.test(phrase),
  );
  expect(own.filter((phrase) => !source.includes(longestPart(phrase)))).toEqual([]);
});

it('says in Chinese why the server refused', async () => {
  const keepsake = await startKeepsake();
  const refusals = [
    ['config_set', { key: 'time_zone', value: 'Mars' }, '请填写像 Asia/Shanghai 这样的时区名。'],
    ['config_set', { key: 'recall.max_cards', value: 'many' }, '请填写数字。'],
    ['config_set', { key: 'recall.max_cards', value: 1.5 }, '请填写整数。'],
    ['config_set', { key: 'recall.admit_threshold', value: 7 }, '不能大于 1。'],
    ['config_set', { key: 'recall.admit_threshold', value: -1 }, '不能小于 0。'],
    ['password_set', { password: 'short' }, '至少需要 8 个字符。'],
    [
      'write_scene',
      { content: 'A walk.', date: '03/04/2026' },
      '是日在前还是月在前。请写成 2026-12-20 这样。',
    ],
    ['import_path', { path: join(keepsake.root, 'nothing') }, '这个位置没有文件或文件夹。'],
  ];
  for (const [name, input, chinese] of refusals)
    expect(await keepsake.call(name, input).catch(({ message }) => inChinese(message))).toContain(chinese);
});

it('says in Chinese that the vault is gone, and what to do', () => {
  const root = join(scratch(), 'moved');
  expect(inChinese(absenceOf(root))).toBe(
    `记忆库的文件夹 ${root} 不见了。请连上它所在的磁盘；如果移动过它，请运行“keepsake serve --vault 新路径”。`,
  );
});

it.each([
  [
    'The embedder is not available. hub.example answered HTTP 503.',
    '向量模型不可用。hub.example 返回了 HTTP 503。',
  ],
  [
    'a.md cannot be read. Line 2: Invalid YAML: Tabs are bad. Indent with spaces.',
    'a.md 读不出来。第 2 行：YAML 的写法有误：Tabs are bad. 请用空格缩进。',
  ],
  ['title: Required; date: Required', 'title: 必须填写。; date: 必须填写。'],
  ['It is archived.', '它的状态是“已归档”。'],
  ['It is nothing that is known. Check the key.', 'It is nothing that is known. 请检查密钥。'],
])('rewords each known part of: %s', (english, chinese) => {
  expect(inChinese(english)).toBe(chinese);
});

it('reaches the wording of every phrase, whatever else is in the table', () => {
  for (const table of [serverZh, serverEn]) {
    const rephrase = rephraser(table);
    for (const [phrase, wording] of Object.entries(table)) {
      let n = 0;
      expect(rephrase(phrase.replace(/{\w*}/g, () => `x${++n}`))).toBe(wording.replaceAll('$', 'x'));
    }
  }
});

it("leaves a person's own words in a message as they are", () => {
  const title = fc.oneof(fc.string(), fc.constantFrom('embedder', '$1 $&', 'Mr. Sousa', 'Check the key.'));
  fc.assert(
    fc.property(title, (own) => {
      expect(inChinese(`The Scene "${own}" was deleted.`)).toBe(`Scene“${own}”已被删除。`);
    }),
  );
});
