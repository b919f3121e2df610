import { expect } from 'vitest';
import { gone, inBrowser, PHONE, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';

inBrowser(
  'shows what is known and the words behind it, and corrects, pins, ends and removes a fact',
  async () => {
    const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
    await keepsake.importChat('old', ['I live in Glasgow.', 'Nice.']);
    const start = new Date(Date.now() - 600_000).toISOString();
    await keepsake.importChat('new', ['We moved to Cardiff.', 'Oh!', 'My sister Amy is a vet.', 'Nice.'], {
      start,
    });
    await keepsake.settle();
    const texts = async () => (await keepsake.call('fact_list', {})).facts.map(({ text }) => text);
    const { page, button, link, heading, field, sees, dialog, accessible } = await visit(
      keepsake,
      '/',
      PHONE,
    );
    await heading('Newly learnt').waitFor();
    await link('About you', page.getByRole('main')).click();
    await heading('What the model is told').waitFor();
    await link('Amy').waitFor();
    await accessible();

    const row = (text) => page.locator('.fact').filter({ hasText: text });
    await button(/^We moved to Cardiff/).click();
    await sees('No longer holds', dialog);
    await link(/I live in Glasgow/, dialog).waitFor();
    await button('Close').click();

    await button('Correct', row('Amy is a vet')).click();
    await field('What is true').fill('My sister Amy is a dentist.');
    await button('Save').click();
    await button('Pin to the profile', row('Amy is a dentist')).click();
    await sees('Amy is a dentist', page.locator('.profile'));
    await button('No longer true', row('Amy is a dentist')).click();
    await gone(row('Amy is a dentist'));
    await button('Remove', row('Cardiff')).click();
    await row('Glasgow').waitFor();
    expect(await texts()).toEqual(['I live in Glasgow.']);
    await button('Undo').click();
    await row('Cardiff').waitFor();
    expect(await texts()).toEqual(['We moved to Cardiff.']);

    await page.getByText('Ended and removed facts').click();
    await button(/^My sister Amy is a dentist/).click();
    await button('Restore', dialog).click();
    await sees('Amy is a dentist', page.locator('.profile'));
    await link('Amy').click();
    await heading('Amy').waitFor();
    await row('Amy is a dentist').waitFor();

    await page.goto('/lab?q=where+do+I+live%3F');
    await link('We moved to Cardiff.').waitFor();
    expect(await page.getByText('Keepsake stays silent.').count()).toBe(0);
    await page.goto('/memories?q=cardiff');
    await link('1 fact in About you matches.').click();
    await row('Cardiff').waitFor();
  },
);
