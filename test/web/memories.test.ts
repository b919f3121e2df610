import { expect } from 'vitest';
import { gone, inBrowser, seen, startDemo, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';

inBrowser(
  'memories: search, filter, read beside evidence, relate, favourite, archive, restore, add and jump',
  async () => {
    const keepsake = await startDemo();
    const { page, dialog, button, link, heading, field, sees, accessible } = await visit(
      keepsake,
      '/memories',
    );
    const ticket = () => keepsake.call('read_memory', { identifier: 'scene_13' });
    await field('Search memories').fill('柠檬 lemon');
    await sees(/^3 memories$/);
    await field('Search memories').fill('');
    await button('Favourites only').click();
    await sees(/^4 memories$/);
    await link(/^The ticket she kept/).click();
    await sees('It was the first time we set out together');
    await seen(link('What the fog was like'));

    await button('Add to an Arc').click();
    await field('Arc', dialog).fill('The lemon tree');
    await button('Add', dialog).click();
    await seen(link('The lemon tree'));
    await button('Relate it to another Scene').click();
    await field('Search memories', dialog).fill('雨停');
    await dialog.getByRole('checkbox', { name: '雨停之前' }).check();
    await expect.poll(() => field('Words from “雨停之前”').inputValue()).toContain('公交站');
    await accessible();
    await button('Relate them').click();
    await seen(link('雨停之前'));

    await button('Favourite').click();
    await expect.poll(ticket).toMatchObject({ favorite: false });
    await button('Archive').click();
    await seen(button('Restore'));
    expect(await ticket()).toMatchObject({ status: 'archived' });
    await button('Restore').click();
    await expect.poll(ticket).toMatchObject({ status: 'active' });
    await link('Back').click();
    await sees(/^3 memories$/);

    await button('New memory').click();
    await field('Title').fill('海边的下午');
    await field('Text').fill('We counted eleven boats.');
    await accessible();
    await page.reload();
    await sees('eleven boats', dialog);
    await button('Keep it').click();
    await seen(heading('海边的下午'));
    expect(await keepsake.searchIds('boats')).toHaveLength(1);

    await page.keyboard.press('Control+k');
    await page.keyboard.type('spare bakre');
    await seen(page.getByRole('option', { name: 'The spare key is with the baker' }));
    await accessible();
    await page.keyboard.press('Enter');
    await seen(heading('The spare key is with the baker'));
    await page.keyboard.press('Control+k');
    await page.keyboard.type('redac');
    await page.keyboard.press('Enter');
    await seen(heading('Secrets'));
  },
);

inBrowser(
  'follows a file live, shows both texts when it changes during an edit, and brings back a version',
  async () => {
    const file = (body, title = 'The walk') => `---\nid: walk\ntitle: ${title}\n---\n${body}\n`;
    const keepsake = await startKeepsake({ files: { 'scenes/walk.md': file('We walked to the river.') } });
    await keepsake.call('sync', {});
    const { page, dialog, button, heading, field, sees, accessible } = await visit(
      keepsake,
      '/memories/walk',
    );
    await sees('to the river');
    keepsake.write('scenes/walk.md', file('We walked to the bridge.'));
    await sees('to the bridge');

    await button('Edit').click();
    await field('Text').fill('We walked to the sea.');
    keepsake.write('scenes/walk.md', file('We cycled to the bridge.', 'The ride'));
    await sees('We cycled to the bridge.', page.getByRole('region', { name: 'In the file now' }));
    await sees('We walked to the sea.', page.getByRole('region', { name: 'Yours' }));
    expect(await button('Save').isDisabled()).toBe(true);
    await accessible();
    await button('Keep mine').click();
    await button('Save').click();
    await seen(button('Edit'));
    expect(keepsake.read('scenes/walk.md')).toBe(file('We walked to the sea.', 'The ride'));

    await button(/^Written/).click();
    await sees('to the river', dialog);
    await button('Bring this version back').click();
    await seen(heading('The walk'));
    expect(keepsake.read('scenes/walk.md')).toContain('to the river');
  },
);

inBrowser('shows stored markup as text, and loads no remote image', async () => {
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
  const body = `${markup}\n\n![a pixel](http://127.0.0.1:1/pixel.png) ![](//127.0.0.1:1/a.png) ![own](attachments/ab/dot.gif) [press](javascript:window.ran=1) [[scenes/other|the other]]`;
  const dot = Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
  const keepsake = await startKeepsake({
    files: {
      'scenes/odd.md': `---\nid: "odd/50% #1?"\ntitle: '${markup}'\n---\n${body}`,
      'scenes/other.md': '# Another',
      'attachments/ab/dot.gif': dot,
    },
  });
  const { page, link, heading, sees } = await visit(keepsake, '/memories');
  await link(/onerror/).click();
  await seen(heading(markup));
  await sees(markup, page.locator('.prose'));
  await seen(link(/a pixel.*127\.0\.0\.1:1/));
  await expect
    .poll(() =>
      page.locator('img').evaluateAll((images) => images.map(({ alt, naturalWidth }) => [alt, naturalWidth])),
    )
    .toEqual([['own', 1]]);
  expect([await link('press').count(), await page.evaluate('window.ran')]).toEqual([0, undefined]);
  await link('the other').click();
  await seen(heading('Another'));
});

inBrowser(
  'conversations: find by words, day and speaker, read around, and keep messages as evidence',
  async () => {
    const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
    const texts = Array.from({ length: 70 }, (_, i) =>
      i === 30 ? 'I saw a kingfisher.' : `Remark number ${i}.`,
    );
    const messages = await keepsake.importChat('river', texts);
    await keepsake.importChat('later', ['A heron, this time.', 'Where was it?'], {
      start: '2026-04-02T10:00:00Z',
    });
    const { page, button, link, heading, field, sees, accessible } = await visit(keepsake, '/conversations');
    await field('Day').fill('2026-04-02');
    await sees(/^2 messages$/, page.locator('.hits'));
    await field('Speaker').fill(messages[0].speaker);
    await sees(/^1 message$/);
    await field('Day').fill('');
    await field('Find a message').fill('kingfisher');
    await link(/kingfisher/).click();
    await sees('Remark number 29.');
    await button('22 earlier').click();
    await sees('Remark number 0.');

    await page.getByRole('checkbox', { name: 'number 31.' }).check();
    await page.getByRole('checkbox', { name: 'kingfisher' }).check();
    await accessible();
    await button('Write a Scene').click();
    await field('Text').fill('The blue flash on the river.');
    await button('Keep it').click();
    await seen(heading('The blue flash on the river'));
    const { evidence } = await keepsake.call('read_memory', {
      identifier: page.url().split('/').at(-1),
      with_evidence: true,
    });
    expect(evidence.map(({ id }) => id)).toEqual([messages[30].id, messages[31].id]);
  },
);

inBrowser(
  'arcs: collect materials, read the volume beside its timeline, and preview a revision',
  async () => {
    const keepsake = await startDemo();
    const { page, dialog, button, link, field, sees, accessible } = await visit(keepsake, '/arcs');
    const volume = () => keepsake.call('volume_read', { identifier: 'Translating The Salt Almanac' });
    await link(/^Translating The Salt Almanac/).click();
    await sees('It began with a missed bus.');
    await button('Collect materials').click();
    await field('Search memories').fill('author lighthouse');
    await dialog.getByRole('checkbox', { name: 'A question for the author' }).check();
    await button('Add', dialog).click();
    await seen(link('A question for the author', page.locator('.materials')));
    const before = await volume();

    await button('Preview a revision').click();
    await seen(dialog.locator('ins'));
    expect((await dialog.locator('ins').allTextContents()).join('')).toContain('lighthouse');
    expect(await volume()).toEqual(before);
    await accessible();
    await button('Save this revision').click();
    await gone(dialog);
    await sees('Up to date');
    expect((await volume()).body).toContain('lighthouse');
  },
);

inBrowser('diary: the calendar, a comment, a sealed entry, dreams, memos and mood', async () => {
  const keepsake = await startDemo();
  await keepsake.call('write_diary', { title: 'Leap', content: 'An extra day.', date: '2024-02-29' });
  const { page, dialog, button, link, field, sees, accessible } = await visit(
    keepsake,
    '/diary?day=2024-01-10',
  );
  await sees('A blank page');
  await button('The month after').click();
  await button(/29 February 2024, with an entry$/).click();
  await sees('An extra day.');
  await button('Comment').click();
  await field('Comment').fill('And we used it well.');
  await button('Add').click();
  await sees('And we used it well.', page.locator('.entry .inset'));

  await button('Write').click();
  await field('Text').fill('Words for a distant day.');
  await field('Seal it until').fill('2099-05-04');
  await accessible();
  await button('Seal it').click();
  await sees(/^Opens 4 May 2099/);
  await gone(dialog);
  expect((await page.content()) + (await page.evaluate(() => JSON.stringify(sessionStorage)))).not.toContain(
    'distant day',
  );

  await link('Dreams').click();
  await sees('The library at low tide');
  await link('Memos').click();
  await button('Leave a memo').click();
  await dialog.getByRole('textbox').first().fill('Ask about the boats.');
  await button('Save').click();
  await button('Done: Ask about the boats').click();
  await expect
    .poll(async () => (await keepsake.call('memo_list', { status: 'done' })).memos)
    .toMatchObject([{ content: 'Ask about the boats.', repeat_rule: 'daily' }]);
  await link('Mood').click();
  await button(/^Longing/).click();
  const curves = await page
    .locator('.chart path[stroke]')
    .evaluateAll((paths) => paths.map((path) => path.getAttribute('d').split('C').length));
  expect(curves).toEqual([16, 16, 16, 16]);
});

inBrowser('offers an old title typed exactly before recent ones that are spelled alike', async () => {
  const scene = (title, date) => [
    `scenes/${title}.md`,
    `---\ntitle: ${title}\ndate: ${date}\n---\nA stay.\n`,
  ];
  const recent = Array.from({ length: 9 }, (_, i) => scene(`Room 410${i + 1}`, '2024-05-01'));
  const files = Object.fromEntries([...recent, scene('Room 4100', '2015-05-01')]);
  const { page, heading } = await visit(await startKeepsake({ files }), '/memories');
  await page.route('**/memory_titles', (route) => route.continue({ postData: { limit: recent.length } }));
  await seen(heading('Memories'));
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('4100');
  await seen(page.getByRole('option', { name: 'Room 4101' }));
  await expect.poll(() => page.getByRole('option').first().innerText()).toContain('Room 4100');
});
