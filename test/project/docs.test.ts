import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { remark } from 'remark';
import { expect, test } from 'vitest';
import { program } from '../../src/cli/program.js';
import { machine } from '../support/command.js';

const read = (file) => readFileSync(file, 'utf8');
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim().split('\n');
const PAGES = git('ls-files', '-co', '--exclude-standard', 'README*.md', 'docs/*.md', 'training/*.md');
const SCRIPTS = JSON.parse(read('package.json')).scripts;

const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
const nodesOf = (text, ...types) => flat(remark().parse(text)).filter(({ type }) => types.includes(type));
const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];
const flagsOf = (command) => command.options.map(({ long }) => long);
const flagsIn = (text) => text.match(/(?<![\w>…-])--[a-z][a-z-]*/g) ?? [];

const anchorsOf = (text) =>
  nodesOf(text, 'heading').map((heading) =>
    flat(heading)
      .map(({ value }) => value ?? '')
      .join('')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function deadLinks(page, text) {
  return nodesOf(text, 'link', 'image', 'definition')
    .map(({ url }) => url)
    .filter((url) => {
      if (/^[a-z]+:/.test(url)) return false;
      const [path, anchor] = decodeURI(url).split('#');
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(read(file)).includes(anchor));
    });
}

/** Whether `keepsake` and these words name a command, and only flags that it has. */
function isCommand(words) {
  const child = (parent, word) =>
    parent.commands.find((one) => [one.name(), ...one.aliases()].includes(word));
  const [first, second] = words.filter((word) => !word.startsWith('-'));
  let command = first ? child(program, first) : program;
  if (!command) return false;
  if (first && command.commands.length > 0) {
    const named = child(command, second);
    const fallback = child(command, command._defaultCommandName);
    // `keepsake diary bookshop` searches, but a group whose default takes no words has only its subcommands.
    if (!named && second && !fallback?.registeredArguments.length) return false;
    command = named ?? fallback ?? command;
  }
  const known = ['--help', ...flagsOf(program), ...flagsOf(command)];
  return flagsIn(words.join(' ')).every((flag) => known.includes(flag));
}

/** Those of the command, and those that the scripts and benchmarks read. */
const FLAGS = new Set([
  ...everyCommand(program).flatMap(flagsOf),
  ...git('grep', '-l', 'parseArgs', 'scripts', 'test/bench', 'training/*.js').flatMap((file) => {
    const options = /options: \{(.*?)\}\);/s.exec(read(file))?.[1] ?? '';
    return [...options.matchAll(/([\w-]+)'?: (?:\{|\w+\()/g)].map(([, name]) => `--${name}`);
  }),
]);

const codeIn = (text) =>
  nodesOf(text, 'inlineCode', 'code')
    .filter(({ type, lang }) => type === 'inlineCode' || lang === 'sh')
    .flatMap(({ value }) => value.split('\n'));

const callsIn = (line) =>
  [
    ...line.replace(/"[^"]*"|'[^']*'/g, 'TEXT').matchAll(/(?:^|&& |\$\(|: |npx )keepsake ([^#&|)<,，]*)/g),
  ].map(([, rest]) => rest.trim().split(/\s+/));

const unknownCommands = (text) =>
  codeIn(text).filter(
    (line) =>
      !callsIn(line).every(isCommand) ||
      [...line.matchAll(/npm run ([\w:-]+)/g)].some(([, name]) => !SCRIPTS[name]) ||
      [...line.matchAll(/\bnode ([\w/-]+\.js)/g)].some(([, file]) => !existsSync(file)) ||
      (line.startsWith('--') && flagsIn(line).some((flag) => !FLAGS.has(flag))),
  );

test.each(PAGES)('%s has no dead link, and no command or flag that does not exist', (page) => {
  expect([...deadLinks(page, read(page)), ...unknownCommands(read(page))]).toEqual([]);
});

test('the check finds each kind of fault', () => {
  expect(
    deadLinks('README.md', '[a](docs/gone.md) [b](docs/sync.md#gone) [c](docs/sync.md#merging)'),
  ).toEqual(['docs/gone.md', 'docs/sync.md#gone']);
  const wrong = [
    'keepsake memorise it',
    'keepsake sync --archive',
    'keepsake favorite flush',
    'git pull && keepsake about end ID --until today',
    'npm run gone',
    'node scripts/gone.js',
    '--gone',
  ];
  const right = ['keepsake about Amy', 'keepsake remember "use --gone" --vault DIR', '--encrypt'];
  expect(unknownCommands([...wrong, ...right].map((line) => `\`${line}\``).join(' '))).toEqual(wrong);
});

test('every page that the code names exists, and every page is linked to', () => {
  const named = git('grep', '-ohE', 'docs/[a-z/.-]+\\.md', 'src', 'scripts', 'test/bench', 'data/*.yaml');
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
  const linked = PAGES.flatMap((page) =>
    nodesOf(read(page), 'link').map(({ url }) => join(dirname(page), url.split('#')[0])),
  );
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
});

test.each([
  ['README.md', 'en'],
  ['README.zh.md', 'zh'],
])('the example that opens %s is what its commands give', async (page, language) => {
  const { ok } = machine();
  await ok('config', 'language', language);
  const text = read(page);
  for (const [, content] of text.matchAll(/^keepsake remember "(.+)"/gm)) await ok('remember', content);
  const question = /^keepsake recall "(.+)"/m.exec(text)![1];
  const { cards } = JSON.parse(await ok('recall', question, '--json'));
  const undated = (words) => words.replace(/\d{4}-\d\d-\d\d/g, 'DATE');
  expect(undated(nodesOf(text, 'code')[0].value)).toContain(
    undated(`${cards[0].text} (${cards[0].outdated})`),
  );
  expect(await ok('recall', question, '--agent')).not.toContain(cards[0].outdated);
});
