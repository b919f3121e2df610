// Times the web app on a large vault, and prints a Markdown table: node test/bench/web.js [RECORDS] [CHROMIUM]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { resolvePlaces } from '../../dist/base/places.js';
import { dispatch } from '../../dist/features/dispatch.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { createVault } from '../../dist/vault/create-vault.js';
import { measureGarden } from './web-garden.js';
import { addChatsAndArc, writeRecords } from './web-vault.js';

const [records = 100_000, executablePath = '/usr/bin/chromium'] = process.argv.slice(2);
const RUNS = 5;
const VIEWS = `/ /memories /memories?q=lemon+车票 /memories/m3 /conversations /conversations?q=harbour
  /conversations?view=pipeline /arcs /arcs/lemon /diary /diary/dreams /review/mailbox /todos/life /resume
  /lab?q=the+lemon+by+the+river /health`.split(/\s+/);

const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const env = {
  KEEPSAKE_VAULT: join(root, 'vault'),
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODELS: 'off',
  PATH: process.env.PATH,
  HOME: root,
};
const places = resolvePlaces(env);
await createVault(places.vault, { user: 'Bench', language: 'en' });
writeRecords(places.vault, Number(records));
const owner = await startDaemon({ places, env, mode: 'serve', port: 0 });
await owner.ready;
const call = (name, input) => dispatch(owner.services, { role: 'owner' }, name, input);
await addChatsAndArc(call, root, Number(records));
await call('events_run', {});
await call('sync', {});
await call('vault_status', { wait: true });

const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
const page = await browser.newPage({
  baseURL: owner.url,
  viewport: { width: 1280, height: 800 },
  reducedMotion: 'reduce',
});
page.setDefaultTimeout(120_000);

const shown = (ms) => (ms === undefined ? '' : `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`);
const report = (name, median, first, slowest = '') =>
  console.log(`| ${name} | ${shown(median)} | ${shown(first)} | ${slowest} |`);
const until = (condition, argument) => page.waitForFunction(condition, argument);

async function time(name, work, prepare) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await prepare?.(run);
    await page.evaluate(() => performance.clearResourceTimings());
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  const slowest = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter((request) => request.name.includes('/api/ops/'))
      .sort((a, b) => b.duration - a.duration)
      .slice(0, 1)
      .map((request) => `${request.name.split('/').at(-1)}, ${Math.round(request.duration)} ms`),
  );
  report(name, times.toSorted((a, b) => a - b)[RUNS >> 1], times[0], slowest);
}

/** A whole load of the page, with nothing kept from the view before. */
async function load(path) {
  await page.goto(path, { waitUntil: 'commit' });
  await until(
    () => document.querySelector('.shell main :is(h1, .failure)') && !document.querySelector('.loading'),
  );
  const [failure] = await page.locator('.failure').allInnerTexts();
  if (failure) throw new Error(`${path} failed to load: ${failure}`);
}

console.log('| What | Median | First | Slowest request of the last run |\n| --- | --: | --: | --- |');
await load(owner.services.signIn.newLink());
for (const path of VIEWS) await time(`Loading \`${path}\``, () => load(path));

await load('/memories');
await time('Memories, from the End key to the next page', async (run) => {
  await page.keyboard.press('End');
  await until((rows) => document.querySelectorAll('.memory-row').length > rows, 40 * (run + 1));
});

const offered = (word) =>
  until(
    (end) =>
      [...document.querySelectorAll('[role=option] > span:first-of-type')].some(({ textContent }) =>
        textContent.endsWith(end),
      ),
    word,
  );
const typeInPalette = async (word) => {
  await page.getByRole('dialog').getByRole('combobox').fill(word);
  await offered(` ${word}`);
};
await time(
  'Palette, from opening to a recent title',
  () => page.keyboard.press('Control+k').then(() => typeInPalette('n30')),
  () => load('/settings'),
);
await page.waitForTimeout(2000);
await time('Palette, another recent title', (run) => typeInPalette(`n${300 + run}`));
await time('Palette, one of the oldest titles', (run) => typeInPalette(`n${records - 1 - run}`));

await measureGarden(page, report);
await browser.close();
await owner.stop();
