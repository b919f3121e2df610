import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { fillDemo } from '../../scripts/demo/fill.js';
import { onFileFinished } from './file-end.js';
import { startKeepsake } from './keepsake.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** `KEEPSAKE_TEST_CHROMIUM`, or the first on the path. */
const CHROMIUM = (process.env.KEEPSAKE_TEST_CHROMIUM ? [process.env.KEEPSAKE_TEST_CHROMIUM] : onPath).find(
  existsSync,
);
const MISSING = 'Chromium was not found. Install it, or name it in KEEPSAKE_TEST_CHROMIUM.';

if (!CHROMIUM && process.env.KEEPSAKE_TEST_NO_SKIP) throw new Error(MISSING);
if (!CHROMIUM) process.stderr.write(`Skipped the browser tests: ${MISSING}\n`);

/** `it`, for a test that needs Chromium. */
export const inBrowser = it.skipIf(!CHROMIUM);

export const PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };

const { DELAY_SEED } = process.env;
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
let browser: Promise<Browser> | undefined;

/** One for each test file, with WebGL in software for machines with no GPU. */
function sharedBrowser() {
  if (!browser) {
    browser = chromium.launch({
      executablePath: CHROMIUM,
      args: ['--enable-unsafe-swiftshader', '--disable-quic'],
    });
    onFileFinished(async () => {
      const used = browser;
      browser = undefined;
      await (await used)?.close();
    });
  }
  return browser;
}

type Keepsake = Awaited<ReturnType<typeof startKeepsake>>;

/** Waits until the thing is on the page. */
export const seen = (locator: Locator) => locator.first().waitFor();
export const gone = (locator: Locator) => locator.first().waitFor({ state: 'detached' });

/** With `DELAY_SEED`, requests and answers each take up to 300 ms longer, which brings out races. */
async function delayAtRandom(context: BrowserContext) {
  await context.addInitScript((seed) => {
    const pause = () => {
      seed = (seed * 48271) % 0x7fffffff;
      return new Promise((done) => setTimeout(done, 300 * (seed / 0x7fffffff) ** 3));
    };
    const send = window.fetch;
    window.fetch = (...request) => pause().then(() => send(...request).finally(pause));
  }, Number(DELAY_SEED));
}

async function seriousFindings(page: Page) {
  await gone(page.locator('.loading'));
  await page.evaluate(`typeof axe === 'undefined' && (0, function () { ${AXE} }).call(window)`);
  // Colours are judged once everything has faded in.
  await page.waitForFunction(() => document.getAnimations().length === 0);
  return page.evaluate(`axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => id + ': ' + html.slice(0, 160) + ' ' + failureSummary)))`);
}

/**
 * A new browser profile, not yet signed in. The test fails on any console error that `expectError` has not
 * announced, and on any request to another origin.
 */
export async function newVisitor(url: string, options: BrowserContextOptions = {}) {
  const context = await (await sharedBrowser()).newContext({
    ...{ baseURL: url, locale: 'en-GB', timezoneId: 'UTC', reducedMotion: 'reduce' },
    ...options,
  });
  context.setDefaultTimeout(30_000);
  if (DELAY_SEED) await delayAtRandom(context);
  const page = await context.newPage();
  const [faults, expected]: [string[], RegExp[]] = [[], []];
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on(
    'console',
    (message) => message.type() === 'error' && faults.push(`${message.text()} ${message.location().url}`),
  );
  page.on(
    'request',
    (request) =>
      request
        .url()
        .replace(/^blob:/, '')
        .startsWith(url) || faults.push(`Fetched ${request.url()}`),
  );
  onTestFinished(async () => {
    const unexpected = faults.filter((fault) => !expected.some((pattern) => pattern.test(fault)));
    await context.close();
    expect(unexpected).toEqual([]);
  });
  const named =
    (role: Parameters<Page['getByRole']>[0]) =>
    (name: string | RegExp, within: Page | Locator = page) =>
      within.getByRole(role, { name, exact: true });
  return {
    page,
    dialog: page.getByRole('dialog'),
    button: named('button'),
    link: named('link'),
    heading: named('heading'),
    field: (label: string, within: Page | Locator = page) => within.getByLabel(label, { exact: true }),
    sees: (text: string | RegExp, within: Page | Locator = page) =>
      seen(within.getByText(text).filter({ visible: true })),
    expectError: (pattern: RegExp) => void expected.push(pattern),
    /** Fails the test on a serious or critical finding of axe. */
    accessible: async () => expect(await seriousFindings(page), page.url()).toEqual([]),
  };
}

/** A browser that has come in by a one-time link. */
export async function visit(keepsake: Keepsake, path = '/', options: BrowserContextOptions = {}) {
  const visitor = await newVisitor(keepsake.url, options);
  await visitor.page.goto(path + (await keepsake.call('sign_in_link', {})).path.slice(1));
  await seen(visitor.page.locator('.shell'));
  return visitor;
}

/** An owner that holds the demo's memories. */
export async function startDemo(language = 'en') {
  const keepsake = await startKeepsake();
  await fillDemo(keepsake.call, language);
  return keepsake;
}
