import { expect } from 'vitest';
import { inBrowser, PHONE, seen, startDemo, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';

const words = (text) => text.trim().split(/\s+/);
const LISTS =
  words(`/ /memories /conversations /conversations?view=pipeline /arcs /diary /diary/dreams /diary/memos /diary/mood
  /review /review/relations /review/mailbox /review/conflicts /review/problems /todos /resume /lab/delivered /garden`);
const OTHERS =
  words(`/about /memories/scene_13 /arcs/学游泳 /lab?q=spare+key /lab/routing /lab/calibration /health /settings /settings/models /settings/switches
  /settings/spaces /settings/redaction /settings/connections /settings/sync /settings/transfer`);

async function open(page, path) {
  await page.goto(path);
  await seen(page.locator('.shell main h1'));
}

inBrowser.each([
  ['a desktop, light, in English', 'en', { colorScheme: 'light' }],
  ['a phone, dark, in Chinese', 'zh', { colorScheme: 'dark', ...PHONE }],
])(
  'every view fits the screen and has no serious accessibility finding on %s',

  async (_name, language, options) => {
    const { page, accessible } = await visit(await startDemo(language), '/', options);
    for (const path of [...LISTS, ...OTHERS]) {
      await open(page, path);
      await accessible();
      const { overflow, lang } = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth - visualViewport.width * visualViewport.scale,
        lang: document.documentElement.lang,
      }));
      expect(Math.round(overflow), path).toBeLessThanOrEqual(0);
      expect(lang.slice(0, 2)).toBe(language);
    }
  },
);

inBrowser('every list has an empty state', async () => {
  const { page } = await visit(await startKeepsake({ profile: { user: 'Mei' } }));
  for (const path of LISTS) {
    await open(page, path);
    await seen(page.locator('.state .sprig'));
    expect(await page.getByRole('alert').count(), path).toBe(0);
  }
});

inBrowser('shows loading, a failure that can be retried, and a server that is away', async () => {
  const keepsake = await startKeepsake({ profile: { user: 'Mei' }, files: { 'scenes/a.md': '# A walk' } });
  const { page, link, button, sees, accessible, expectError } = await visit(keepsake, '/todos');
  expectError(/Failed to load resource/);
  const held = [];
  await page.route('**/memory_browse', (route) => held.push(route));
  await link('Memories').click();
  await seen(page.locator('search ~ .loading'));
  await page.route('**/memory_browse', (route) => route.abort());
  await Promise.all(held.map((route) => route.abort()));
  await sees('That is out of reach just now');
  await accessible();
  await page.unrouteAll();
  await button('Try again').click();
  await sees('A walk');

  await page.goto('/memories/nothing');
  await sees('That is not here');
  await link('Memories').click();
  await sees('A walk');
  await keepsake.stop();
  await sees('Keepsake is not answering.');
  expect(await link(/^A walk/).count()).toBe(1);
});

inBrowser('changes language and theme at once, and remembers them', async () => {
  const { page, button, heading } = await visit(
    await startKeepsake({ profile: { user: 'Mei' } }),
    '/memories',
    PHONE,
  );
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await button('More').click();
  await button('Dark theme').click();
  await button('中文').click();
  await button('关闭').click();
  await seen(heading('记忆'));
  await page.reload();
  await seen(heading('记忆'));
  expect(await paper()).not.toBe(light);
});

inBrowser('the End key brings the next page of a list, on a narrow screen too', async () => {
  const note = (i) => [
    `scenes/${i}.md`,
    `# ${'A long walk by the river '.repeat(3)}\n\n${'And back. '.repeat(20)}`,
  ];
  const files = Object.fromEntries(Array.from({ length: 100 }, (_, i) => note(i)));
  const { page } = await visit(await startKeepsake({ profile: { user: 'Mei' }, files }), '/memories', {
    viewport: PHONE.viewport,
  });
  const rows = page.locator('.memory-row');
  await expect.poll(() => rows.count()).toBe(40);
  // A key that is pressed while the page still glides from the last one may be dropped.
  const afterEnd = () => page.keyboard.press('End').then(() => rows.count());
  await expect.poll(afterEnd, { interval: 500 }).toBe(100);
});
