import { expect } from 'vitest';
import { gone, inBrowser, seen, startDemo, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';
import { scriptedServer } from '../support/scripted-server.js';

inBrowser(
  'today leads to review: suggestions, relations, the mailbox, a conflict and a broken file',
  async () => {
    const keepsake = await startDemo();
    const { page, button, link, field, sees, accessible } = await visit(keepsake);
    for (const text of [
      'You finish things quietly',
      'I am learning when to be quiet',
      'The first frost on the balcony',
      /^Overdue since/,
    ])
      await sees(text);
    await link(/^Suggestions/).click();
    const spelling = page.getByRole('article').filter({ hasText: 'corrected it three times' });
    await button('Reword', spelling).click();
    await field('In your words').fill('Use British spelling everywhere.');
    await button('Approve', spelling).click();
    await gone(spelling);
    expect((await keepsake.call('memory_context', {})).text).toContain('Use British spelling everywhere.');

    await link(/^Relations/).click();
    await button('Accept').click();
    await sees('No relations are proposed');
    expect((await keepsake.call('relation_list', { states: ['accepted'] })).total).toBe(6);

    await link(/^Event mailbox/).click();
    const letter = page.getByRole('article').filter({ hasText: 'Mending the backup script' });
    await button('Make it a Scene', letter).click();
    await field('Title').fill('One space in a name');
    await accessible();
    await button('Keep it as a Scene').click();
    await gone(letter);
    expect(
      (await keepsake.call('memory_search', { query: 'quoted path', kinds: ['scene'] })).hits[0].title,
    ).toBe('One space in a name');

    await link(/^Sync conflicts/).click();
    await sees('twelve lengths', page.getByRole('region', { name: 'In use now' }));
    await button('Keep this one', page.getByRole('region', { name: 'The other version' })).click();
    await sees('Your machines agree');
    expect((await keepsake.call('read_memory', { identifier: 'scene_12' })).body).toContain('fourteen');

    await link(/^Files with problems/).click();
    await sees('notes/memory/packing.md');
    keepsake.write('notes/memory/packing.md', 'Goggles.');
    await sees('Every file reads well');
  },
);

inBrowser('todos, the resume packet and health', async () => {
  const keepsake = await startDemo();
  keepsake.write('projects/almanac/project.md', '# almanac');
  const { page, dialog, button, link, field, sees } = await visit(keepsake, '/todos');
  const todos = async (target) => (await keepsake.call('memory_todo', { action: 'list', target })).todos;
  await field('Done: 买回家的车票').click();
  await expect
    .poll(() => todos('life'))
    .toContainEqual(expect.objectContaining({ content: '买回家的车票', status: 'done' }));
  for (const [list, target] of [
    ['Life', 'life'],
    ['Work', 'work'],
    ['Daily', 'daily'],
    ['Projects', 'project'],
  ]) {
    await link(list).click();
    await seen(page.locator('.tabs .active', { hasText: list }));
    if (target === 'project') await field('Project').selectOption('almanac');
    await field('A new todo').fill(`Something for ${list}`);
    await page.keyboard.press('Enter');
    await seen(field(`Done: Something for ${list}`));
    expect(await todos(target)).toContainEqual(expect.objectContaining({ content: `Something for ${list}` }));
  }
  await button(/^Something for Projects/).click();
  await field('Weight').selectOption('Important and urgent');
  await button('Save').click();
  await link('Pressing').click();
  await sees('Important and urgent');

  await link('Resume').click();
  await seen(link('The ticket she kept'));
  await field('Favourite Scenes').click();
  await gone(link('The ticket she kept'));
  await button('Pick memories').click();
  await dialog.getByRole('checkbox', { name: 'Twelve lengths' }).check();
  await button('Add', dialog).click();
  await sees('Picked by you');
  const titles = (await keepsake.call('resume', {})).items.map(({ title }) => title);
  expect([titles.includes('Twelve lengths'), titles.includes('The ticket she kept')]).toEqual([true, false]);

  await link('Health').click();
  await sees(String((await keepsake.call('memory_health', {})).overall), page.locator('.overall'));
});

inBrowser('recall lab: stages, two sets of thresholds, routing examples and deliveries', async () => {
  const keepsake = await startDemo();
  // The thresholds govern cards, and a fact line would break the silence.
  await keepsake.set('facts.lines', 0);
  const { page, button, link, field, sees, accessible } = await visit(keepsake, '/lab');
  const [now, other] = ['As it is now', 'With other thresholds'].map((title) =>
    page.locator('section', { hasText: title }),
  );
  const query = 'Where is my spare key?';
  await field('A message, as you would type it in a chat').fill(query);
  await button('Try it').click();
  await seen(link('The spare key is with the baker', now.locator('.recalled')));
  await sees('Admission', now);
  await seen(now.locator('.verdict .gauge').filter({ visible: true }));

  await button('Useful here', now.locator('.verdict', { hasText: 'the baker' })).click();
  await seen(now.locator('.marks [aria-pressed=true]'));

  await button('Compare').click();
  await other.getByRole('slider', { name: 'To become a card' }).fill('1');
  await sees('Keepsake stays silent.', other);
  await seen(now.locator('.recalled'));
  expect(await keepsake.recalledIds(query)).toContain('scene_9');
  await accessible();
  await button('Save these thresholds').click();
  await sees('Keepsake stays silent.', now);
  expect((await keepsake.call('config_get', { key: 'recall.admit_threshold' })).value).toBe(1);

  await keepsake.set('recall.admit_threshold', undefined);
  await link('Routing examples').click();
  await field('An example to skip').fill(query);
  await page.keyboard.press('Enter');
  await seen(button(`Remove ${query}`));
  expect(await keepsake.recalledIds(query)).toEqual([]);

  await link('Calibrate').click();
  await button('Calibrate').click();
  await sees('With 1 mark of yours.');

  await link('What was delivered').click();
  await seen(link('The spare key is with the baker'));
  await page.getByText('Who has my spare key?').click();
  await sees('Nomination');
});

inBrowser("shows the pipeline's state, and retries a conversation that has paused", async () => {
  const upstream = await scriptedServer((_request, response) => response.writeHead(500).end());
  const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
  await keepsake.set('events.automatic', false);
  await keepsake.set('upstreams.home', { url: `${upstream.url}/v1` });
  await keepsake.set('chat_models.default', 'home/model');
  await keepsake.importChat('boat', [
    'I bought a small wooden boat on Saturday.',
    'What will you name the boat?',
    'The boat is called Thimble, and I will paint her green.',
    'Green suits a wooden boat.',
  ]);
  const { button, sees, accessible } = await visit(keepsake, '/conversations?view=pipeline');
  await button('Make Events').click();
  await sees('Model calls, about');
  await button('Begin').click();
  await sees('Queued.');
  await button('Settle now').click();
  await seen(button('Retry'));
  await accessible();

  await keepsake.set('chat_models.default', 'off');
  await button('Retry').click();
  await gone(button('Retry'));
  await button('Settle now').click();
  await sees('Settled 1');
  expect((await keepsake.call('memory_list', { kind: 'event' })).total).toBeGreaterThan(0);
});
