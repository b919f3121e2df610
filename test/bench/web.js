// Times the web app on a large vault: node test/bench/web.js [RECORDS] [CHROMIUM]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { resolvePlaces } from '../../dist/base/places.js';
import { dispatch } from '../../dist/operations/dispatch.js';
import { startOwner } from '../../dist/server/owner.js';
import { createVault } from '../../dist/vault/create-vault.js';

const [records = 100_000, executablePath = '/usr/bin/chromium'] = process.argv.slice(2);
const DOMAINS = ['relationship', 'intimacy', 'inner', 'life', 'tech', 'project', 'general'];
const WORDS =
  'river lemon ticket chapter harbour kettle 车票 雨天 游泳 桂花 翻译 海边 winter letter garden'.split(' ');
const RECORDS_A_DAY = 27;

const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const env = {
  KEEPSAKE_VAULT: join(root, 'vault'),
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODELS: 'off',
  PATH: '',
};
const places = resolvePlaces(env);
await createVault(places.vault, { user: 'Bench', language: 'en' });
for (let i = 0; i < Number(records); i++) {
  const date = new Date(Date.now() - Math.floor(i / RECORDS_A_DAY) * 86_400_000).toISOString().slice(0, 10);
  const words = (count) =>
    Array.from({ length: count }, (_, n) => WORDS[(i * (n + 3) + (i >> n)) % WORDS.length]).join(' ');
  const folder = join(places.vault, i % 3 ? 'events' : 'scenes', date.slice(0, 7));
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, `${i}.md`),
    `---\nid: m${i}\ntitle: ${words(3)} n${i}\ndate: ${date}\ndomain: ${DOMAINS[i % 7]}\n---\n${words(25)}\n`,
  );
}
const owner = await startOwner({ places, env, mode: 'serve', port: 0 });
await owner.ready;

async function time(name, work, runs = 9) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  console.log(
    `${name}: first ${Math.round(times[0])} ms, median ${Math.round(times.sort((a, b) => a - b)[runs >> 1])} ms`,
  );
}

const OPERATIONS = [
  ['memory_browse', { kinds: ['scene', 'event'] }],
  ['memory_browse', { offset: Math.floor(records / 20), domain: 'life' }],
  ['memory_browse', { query: 'lemon 车票' }],
  ['memory_list', { kind: 'event' }],
  ['list_event_mailbox', { limit: 10 }],
  ...['app_overview', 'vault_status', 'memory_titles', 'garden_list'].map((name) => [name, {}]),
];
for (const [name, input] of OPERATIONS)
  await time(`${name} ${JSON.stringify(input)}`, () =>
    dispatch(owner.services, { role: 'owner' }, name, input),
  );

const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
const page = await browser.newPage({ baseURL: owner.url, viewport: { width: 1280, height: 800 } });
await page.goto(owner.services.signIn.newLink());
await page.locator('.memory-row').first().waitFor();
await time(
  'Loading Memories, to its first row',
  () => page.goto('/memories').then(() => page.locator('.memory-row').first().waitFor()),
  5,
);
await time(
  'The next page of it',
  async (run) => {
    await page
      .locator('.memory-row')
      .last()
      .evaluate((row) => row.scrollIntoView());
    await page
      .locator('.memory-row')
      .nth(40 * (run + 1))
      .waitFor({ state: 'attached' });
  },
  5,
);

await page.addInitScript(() => {
  const frame = requestAnimationFrame;
  const { fenceSync } = WebGL2RenderingContext.prototype;
  let painted = false;
  WebGL2RenderingContext.prototype.fenceSync = function (...given) {
    painted = true;
    return fenceSync.apply(this, given);
  };
  window.drawn = [];
  window.requestAnimationFrame = (draw) =>
    frame((now) => {
      const started = performance.now();
      draw(now);
      if (painted) window.drawn.push([now, performance.now() - started]);
      painted = false;
    });
});
await page.goto('/garden');
await page.locator('[data-painter=living]').waitFor();
await page.mouse.move(700, 500);
await page.waitForFunction(() => window.drawn.length > 14, undefined, { polling: 500, timeout: 300_000 });
const { frames, renderer } = await page.evaluate(() => {
  const gl = document.querySelector('canvas').getContext('webgl2');
  return {
    frames: window.drawn.slice(4),
    renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
  };
});
const script = frames.map(([, ms]) => ms).sort((a, b) => a - b)[frames.length >> 1];
const rate = (1000 * (frames.length - 1)) / (frames.at(-1)[0] - frames[0][0]);
console.log(
  `Garden: ${script.toFixed(1)} ms of script a frame, ${rate.toFixed(1)} frames a second on ${renderer}`,
);
await browser.close();
await owner.stop();
