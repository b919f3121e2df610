import { expect } from 'vitest';
import { gone, inBrowser, seen, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';

const start = (files = {}) => startKeepsake({ profile: { user: 'Mei' }, files });
const note = (id, body, more = '') => `---\nid: ${id}\ntitle: ${id}\ndate: 2026-03-01\n${more}---\n${body}\n`;

inBrowser('a form never writes over newer text: a memory, a todo and a setting', async () => {
  const keepsake = await start({ 'scenes/walk.md': note('walk', 'One.\n\nTwo.') });
  const [{ id }] = (
    await keepsake.call('memory_todo', { action: 'add', target: 'life', content: 'Buy tape' })
  ).todos;
  const { page, dialog, button, link, field, sees, expectError } = await visit(keepsake, '/memories/walk');
  await button('Edit').click();
  await field('Text').click();
  keepsake.write('scenes/walk.md', note('walk', 'One.\n\nTwo.\n\nThree.'));
  await sees('Three.');
  await page.keyboard.press('Control+Home');
  await page.keyboard.type('Zero. ');
  keepsake.write('scenes/walk.md', note('walk', 'One.\n\nTwo.\n\nThree.\n\nFour.'));
  await button('Keep both changes').click();
  await field('When it happened').fill('');
  await button('Save').click();
  await seen(button('Edit'));
  expect(await keepsake.call('read_memory', { identifier: 'walk' })).toMatchObject({
    body: 'Zero. One.\n\nTwo.\n\nThree.\n\nFour.',
    date: null,
  });

  await page.goto('/todos/life');
  await button(/^Buy tape/).click();
  await field('Due', dialog).fill('2031-02-03');
  await keepsake.call('memory_todo', { action: 'update', id, content: 'Buy red tape', status: 'done' });
  await expect.poll(() => field('What is to be done').inputValue()).toBe('Buy red tape');
  await button('Save').click();
  await gone(dialog);
  expect(await keepsake.call('todo_read', { id })).toMatchObject({
    content: 'Buy red tape',
    status: 'done',
    due: '2031-02-03',
  });

  await link('Settings').click();
  const name = async () => (await keepsake.call('config_get', { key: 'names.user' })).value;
  await field('Your name').fill('May');
  await field('Time zone').click();
  await expect.poll(name).toBe('May');
  await keepsake.set('names.user', 'Mei');
  await expect.poll(() => field('Your name').inputValue()).toBe('Mei');
  await field('Your name').click();
  await field('Time zone').click();

  // The page has not heard of this change yet.
  expectError(/409.*config_set/);
  await page.route(
    '**/config_set',
    async (route) => {
      await keepsake.set('names.user', 'Lin');
      await route.continue();
    },
    { times: 1 },
  );
  await field('Your name').fill('Meilin');
  await page.keyboard.press('Enter');
  await sees('Lin', page.getByRole('region', { name: 'In the file now' }));
  expect(await name()).toBe('Lin');
  await button('Keep mine').click();
  await field('Your name').press('Enter');
  await expect.poll(name).toBe('Meilin');
});

inBrowser('a draft belongs to one thing in one space, announces itself, and can be discarded', async () => {
  const keepsake = await start({
    'arcs/boat.md': note('boat', 'She floats.'),
    'scenes/w.md': note('w', 'At work.', 'space: work\n'),
  });
  const [[first], [second]] = [
    await keepsake.importChat('one', ['A heron.']),
    await keepsake.importChat('two', ['A crane.']),
  ];
  const { page, dialog, button, field, sees, heading } = await visit(keepsake, '/arcs/boat');
  const announced = page.getByText('These are your unsaved changes');
  await button('Edit').click();
  await field('Title').fill('The ark');
  await field('Text').fill('She sank.');
  await button('Preview').click();
  await button('Close').click();
  await keepsake.call('edit_memory', {
    identifier: 'boat',
    rev: keepsake.view.get('boat').rev,
    content: 'She sails.',
  });
  await page.reload();
  await seen(announced);
  await sees('She sails.', page.getByRole('region', { name: 'In the file now' }));
  await button('Discard changes').click();
  await seen(heading('boat'));
  expect(keepsake.view.get('boat')).toMatchObject({ title: 'boat', body: 'She sails.' });

  const sceneFrom = async ({ id }) => {
    await page.goto(`/conversations/${id}`);
    await page.getByRole('checkbox').check();
    await button('Write a Scene').click();
    return field('Title').inputValue();
  };
  await sceneFrom(first);
  await field('Title').fill('The heron');
  expect([await sceneFrom(second), await sceneFrom(first)]).toEqual(['', 'The heron']);

  await page.goto('/diary?day=2026-03-04&new=1');
  await field('Text').fill('A grey day.');
  await field('Seal it until').fill('2099-01-01');
  await button('Close').click();
  const reopened = async () => {
    await button('Write').click();
    const values = [
      await field('Day', dialog).inputValue(),
      await field('Seal it until').inputValue(),
      await announced.count(),
    ];
    await button('Close').click();
    return values;
  };
  await field('Space').selectOption('work');
  expect(await reopened()).toEqual(['2026-03-04', '', 0]);
  await field('Space').selectOption('main');
  await button(/, 5 March 2026$|y 5 March 2026$/).click();
  expect(await reopened()).toEqual(['2026-03-05', '', 0]);
  await button(/, 4 March 2026$|y 4 March 2026$/).click();
  expect(await reopened()).toEqual(['2026-03-04', '2099-01-01', 1]);
  await button('Write').click();
  await button('Discard the draft').click();
  await field('Text').fill('Only once.');
  await button('Keep it').dblclick();
  await sees('Only once.', page.locator('.entry'));
  expect((await keepsake.call('read_diary', {})).entries).toMatchObject([
    { date: '2026-03-04', unlock_at: null },
  ]);
});

inBrowser("a refusal stands at its field, in the page's language", async () => {
  const keepsake = await startKeepsake({
    profile: { user: '梅', language: 'zh' },
    files: { 'scenes/a.md': note('a', '晴。我们去了海边。'), 'scenes/b.md': note('b', '雨。\n\n在家读书。') },
  });
  await keepsake.set('upstreams.mock', { url: `${keepsake.url}/v1`, key: 'its-key' });
  await keepsake.set('spaces.side project.names.assistant', 'Ash');
  const { page, dialog, button, link, field, expectError } = await visit(keepsake, '/memories/a');
  expectError(/40[09]/);
  async function refused(control, text, cause) {
    await control.fill(text);
    await control.press('Enter');
    const fault = control.locator('xpath=following-sibling::*[@role="alert"]');
    await expect.poll(() => fault.innerText()).toMatch(cause);
    expect(await fault.innerText()).not.toMatch(/_|\w\.\w|[a-z]+ [a-z]+ [a-z]+/);
    expect(await control.inputValue()).toBe(text);
  }
  const named = (name) => page.locator(`[data-name="${name}"] :is(input, textarea)`);

  await page.locator('.margin header button').first().click();
  await dialog.getByRole('checkbox').check();
  await expect.poll(() => named('to_quote').inputValue()).toContain('读书');
  const quote = await named('from_quote').inputValue();
  await named('from_quote').fill('没有说过的话');
  await dialog.locator('[type=submit]').click();
  await seen(page.locator('[data-name=from_quote] .fault', { hasText: '不完全一致' }));
  await named('from_quote').fill(quote);
  await dialog.locator('[type=submit]').click();
  await seen(link('b'));

  await page.goto('/settings/switches');
  await refused(named('events.daily_tokens'), '很多', /数字/);
  await page.locator('[href="/settings/redaction"]').click();
  await refused(named('redaction.patterns'), '(a', /正则|括号/);
  await page.locator('[href="/settings/spaces"]').click();
  await refused(named('spaces'), 'side-project', /side project/);
  await refused(named('spaces'), 'a/b', /只能用文字/);
  await page.locator('[href="/settings/models"]').click();
  await refused(named('chat_models.default'), 'nowhere/m', /mock\//);
  await button('添加上游').click();
  await field('地址', dialog).fill(`${keepsake.url}/other`);
  await refused(field('名称', dialog), 'Mock', /mock/);
  expect(keepsake.services.local.current).toMatchObject({
    upstreams: { mock: { key: 'its-key' } },
    chat_models: {},
  });
});
