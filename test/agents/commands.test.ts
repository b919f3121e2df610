import { chmodSync } from 'node:fs';
import { expect, it } from 'vitest';
import { machine } from '../support/command.js';
import { startKeepsake } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { filesIn } from '../support/scratch.js';

async function start() {
  const keepsake = await startKeepsake();
  const { run } = machine(keepsake.env);
  const cwd = await repository(keepsake.root, 'shop');
  const tried = (...args: string[]) => run(args, { cwd });
  return { ...keepsake, cwd, tried, said: async (...args: string[]) => (await tried(...args)).stdout };
}

it('reviews a suggestion by the end of its id, and shows the result in the context', async () => {
  const { call, cwd, said } = await start();
  const { id } = await call('memory_suggest', {
    target: 'key',
    content: 'Squash commits.',
    reason: 'Asked twice.',
    cwd,
  });
  expect(await said('review')).toMatch(
    new RegExp(`^${id.slice(-6)}  key · shop-.*\n  Squash commits.\n  Why: Asked twice.`),
  );
  expect(await said('review', 'approve', id.slice(-6), '--content', 'Always squash.')).toContain('Approved');
  await said('remember', '--track', 'key', 'Sign tags.');
  expect(await said('context')).toContain('- Sign tags.\n- Always squash.');
  expect(await said('context', '--health')).toMatch(/judgment +10 +\(1 of 1\)/);
});

it('adds, lists and finishes todos', async () => {
  const { said, tried } = await start();
  const [id] = (await said('todo', 'add', '交', '房租', '--due', '2020-01-01')).split(' ');
  await said('todo', 'add', 'Someday');
  expect(await said('todo')).toBe(
    `${id}  交 房租  (work, was due 2020-01-01)\n1 other open todo: keepsake todo --all\n`,
  );
  expect(JSON.parse(await said('todo', 'done', id!, '--json')).todos).toMatchObject([{ status: 'done' }]);
  expect((await tried('todo', 'done')).status).toBe(2);
});

it('reports no Codex thread unless the history went in, and deletes the empty one', async () => {
  const { tried, call, root } = await start();
  const program = filesIn(root).write(
    'codex.cjs',
    `#!${process.execPath}
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      require('fs').appendFileSync(__dirname + '/methods', method + ' ');
      const answer = method.endsWith('inject_items') ? { error: { message: 'No room.' } } : { result: { thread: { id: 't-123' } } };
      if (id) console.log(JSON.stringify({ id, ...answer }));
    });`,
  );
  chmodSync(program, 0o755);
  const fails = async (command: string, cause: RegExp) =>
    expect(await tried('resume', '--codex', '--codex-command', command)).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  await fails(program, /nothing to carry over/);
  await call('write_scene', { content: 'The ticket.', favorite: true });
  await fails(`${program}.absent`, /could not be run/);
  await fails(program, /inject_items. No room./);
  expect(filesIn(root).read('methods')).toBe(
    'initialize initialized thread/start thread/inject_items thread/delete ',
  );
});

it('says what it makes of an adopted folder, and opts folders in to recall', async () => {
  const { write, read, run, ok } = machine();
  write('Daily/2026-12-20.md', 'A journal.');
  write('Recipes/Loaf.md', 'Rye. #bread');
  expect(await run(['init', '--recall', 'Recipe'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no folder "Recipe"'),
  });
  const said = await ok('init', '--recall', 'recipes/');
  expect(said).toContain('Daily/  1 document; Keepsake will keep its own daily records');
  expect(said).toContain('Recipes/  1 document\n');
  expect(read('keepsake.yaml')).toMatch(/folders:.*recipes/s);
  expect(await ok('search', '--tag', 'bread')).toContain('Loaf');
});
