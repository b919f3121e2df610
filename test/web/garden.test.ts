import { expect } from 'vitest';
import { lensOf, planGarden, project } from '../../web/src/views/garden/plan.js';
import { inBrowser, PHONE, seen, startDemo, visit } from '../support/browser.js';

const MOVING = { reducedMotion: 'no-preference', viewport: { width: 1280, height: 520 } };

/** Where a memory's bloom is on the page when the garden has just been opened. */
async function spotOf(keepsake, page, title) {
  const plants = planGarden((await keepsake.call('garden_list', {})).flowers, '2000-01-01');
  const box = await page.locator('canvas').boundingBox();
  const { x, height, z } = plants.find((plant) => plant.title === title);
  const spot = project({ ...box, x: 0, z: plants.at(-1).z + lensOf(box).standBack }, x, height, z);
  return { x: box.x + spot.x, y: box.y + spot.y };
}

/** The mean brightness around a spot, from 0 to 255. */
async function brightness(page, { x, y }, radius = 14) {
  const png = await page.screenshot({
    clip: { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius },
  });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const colours = pen.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 < 3);
      return colours.reduce((sum, value) => sum + value, 0) / colours.length;
    },
    [...png],
  );
}

inBrowser('loads lazily, opens flowers under the rain, shows a text and lights its relations', async () => {
  const keepsake = await startDemo();
  const { page, link, button, sees } = await visit(keepsake, '/', MOVING);
  const fetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('living-painter')),
    );
  expect(await fetched()).toBe(false);
  await link('Garden').click();
  await seen(page.locator('[data-painter=living]'));
  expect(await fetched()).toBe(true);

  const bud = await spotOf(keepsake, page, 'Slow is not the same as late');
  const dry = await brightness(page, bud);
  await page.mouse.move(bud.x, bud.y);
  await sees('Slow is not the same as late');
  await expect.poll(() => brightness(page, bud)).toBeGreaterThan(dry + 20);

  const [frost, flowered] = [
    await spotOf(keepsake, page, 'The first frost on the balcony'),
    await spotOf(keepsake, page, 'The lemon tree flowered'),
  ];
  const unlit = await brightness(page, flowered, 8);
  await page.mouse.click(frost.x, frost.y);
  await sees('carried the lemon tree indoors');
  await seen(button('The lemon tree flowered'));
  await expect.poll(() => brightness(page, flowered, 8)).toBeGreaterThan(unlit + 20);
});

inBrowser('stands still for reduced motion, and can be walked by touch or keyboard', async () => {
  const keepsake = await startDemo();
  const { page, button, sees, accessible } = await visit(keepsake, '/garden', PHONE);
  await seen(page.locator('[data-painter=still]'));
  const spot = await spotOf(keepsake, page, '雨停之前');
  await expect.poll(() => brightness(page, spot, 6)).toBeGreaterThan(120);
  await page.touchscreen.tap(spot.x, spot.y);
  await sees('其实带了伞');
  await accessible();
  await page.getByRole('slider').press('Home');
  await button('Close').press('Enter');
  await button('Later flower').press('Enter');
  await sees(/Good night in two languages|Moving in/);
});

inBrowser('falls back to the still garden without WebGL', async () => {
  const { page, link } = await visit(await startDemo(), '/', MOVING);
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  });
  await link('Garden').click();
  await seen(page.locator('[data-painter=still]'));
  expect(await page.locator('canvas').count()).toBe(1);
});
