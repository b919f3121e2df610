import { expect } from 'vitest';
import { gone, inBrowser, seen, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';

/** While `steps` run, the server gets the page's requests, and the page gets no answer to those that match. */
async function unanswered(page, pattern, steps) {
  let release = () => {};
  const released = new Promise((done) => {
    release = done;
  });
  await page.route(pattern, async (route) => {
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  await steps();
  release();
}

inBrowser('each quick action builds on the one before, though the page has not caught up', async () => {
  const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
  const { call } = keepsake;
  await call('fact_write', { text: 'Amy is a vet.' });
  const { id } = await call('write_scene', { title: 'The walk', content: 'We walked.' });
  for (const content of ['One.', 'Two.', 'Three.']) await call('annotate', { memory_id: id, content });
  await keepsake.set('redaction.exceptions', ['one', 'two']);
  const { page, button, field, dialog, sees } = await visit(keepsake, '/about');
  const open = async (path) => {
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.goto(path);
  };

  await button('Correct').click();
  await field('What is true').fill('Amy is a dentist.');
  await unanswered(page, '**/about_read', async () => {
    await Promise.all([page.waitForRequest('**/about_read'), button('Save').click()]);
    await button('Close', dialog).click();
    await button('Pin to the profile').click();
  });
  await seen(button('Unpin'));
  await sees('Amy is a dentist', page.locator('.profile'));

  await open(`/memories/${id}`);
  await seen(button('Remove One.'));
  await unanswered(page, '**/api/ops/*', async () => {
    await button('Favourite').click();
    await field('May come up by itself').click();
    await button('Remove One.').click();
    await button('Remove Three.').click();
  });
  await gone(button('Remove Three.'));
  expect(await call('read_memory', { identifier: id })).toMatchObject({
    favorite: true,
    surface: false,
    annotations: [{ text: 'Two.' }],
  });

  await open('/settings/redaction');
  await field('Never filter this').fill('three');
  await unanswered(page, '**/api/ops/*', async () => {
    await page.keyboard.press('Enter');
    await button('Remove one').click();
  });
  await gone(button('Remove one'));
  expect((await call('config_get', { key: 'redaction.exceptions' })).value).toEqual(['two', 'three']);

  await open('/settings');
  await field('Your name').fill('May');
  await unanswered(page, '**/config_set', async () => {
    await page.keyboard.press('Enter');
    await field('Your name').fill('Maya');
    await page.keyboard.press('Tab');
  });
  await expect.poll(async () => (await call('config_get', { key: 'names.user' })).value).toBe('Maya');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
