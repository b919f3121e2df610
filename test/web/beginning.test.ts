import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { gone, inBrowser, newVisitor, seen, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';
import { jsonl, machineEnv, scratch } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

inBrowser('first run: names and zone, an import, progress, a token and a remote', async () => {
  const keepsake = await startKeepsake();
  const { page, button, link, field, sees, heading, accessible, expectError } = await visit(keepsake, '/', {
    timezoneId: 'Asia/Shanghai',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  expect(await field('Time zone').inputValue()).toBe('Asia/Shanghai');
  await field('Your name').fill('Mei');
  await field('Your assistant’s name').fill('Juniper');
  await accessible();
  await button('Continue').click();

  const chat = jsonl([
    { conversation: 'trip', role: 'user', time: '2026-03-01T10:00:00Z', text: 'I kept the ticket.' },
  ]);
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '聊天.jsonl', mimeType: 'text/plain', buffer: Buffer.from(chat) });
  await sees('Nothing is written yet');
  expect((await keepsake.settle()).messages).toBe(0);
  await accessible();
  await button('Import').click();
  await sees('Imported.');
  expect((await keepsake.settle()).messages).toBe(1);

  const download = keepsake.services.activities.start('Downloading the embedder (a model)', 'bytes');
  download.update(25e6, 100e6);
  keepsake.services.models.embedder.load(() => new Promise(() => undefined));
  await link('Continue').click();
  await sees('25 MB / 100 MB');
  await sees('waits for the model');
  download.update(75e6, 100e6);
  await sees('75 MB / 100 MB');
  download.finish();
  await gone(page.locator('progress'));
  await sees('on its way');
  expect(await page.locator('.notice').count()).toBe(0);
  keepsake.services.models.embedder.clear('The embedder is not available. Its process ended.');
  await sees('The embedding model is not available.');
  await accessible();

  await link('Continue').click();
  await button('Make its token').click();
  await button('Copy: API key').click();
  await seen(button('Copied'));
  const agent = createClient({
    url: keepsake.url,
    token: await page.evaluate(() => navigator.clipboard.readText()),
  });
  expect((await agent.call('source_message_search', { query: 'ticket' })).hits).toHaveLength(1);
  await accessible();

  await link('Continue').click();
  const remote = join(keepsake.root, 'remote.git');
  const git = (...args) => String(execFileSync('git', args, { env: keepsake.env }));
  expectError(/Failed to load.*api\/ops\/sync$/);
  await field('Address of a private git repository').fill(remote);
  await button('Set it and sync').click();
  await seen(page.getByRole('alert'));
  await page.reload();
  await sees("There is no repository at the remote's address.");
  git('init', '-q', '--bare', remote);
  await button('Sync now').click();
  await sees('In sync');
  expect(git('-C', remote, 'log', '--all', '--name-only')).toContain('transcripts/');
  await accessible();
  await link('Open my memory').click();
  await seen(heading(/, Mei$/));
  expect((await keepsake.call('config_get', {})).shared).toMatchObject({
    time_zone: 'Asia/Shanghai',
    names: { user: 'Mei', assistant: 'Juniper' },
  });
});

inBrowser('signs in by link and by password, and out again', async () => {
  const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
  const { page, button, field, sees, accessible, expectError } = await newVisitor(keepsake.url);
  expectError(/401.*api\/session$/);
  await page.goto('/#sign-in=stale');
  await sees('This link has been used');
  await accessible();
  await page.goto((await keepsake.call('sign_in_link', {})).path);
  await seen(page.locator('.shell'));
  expect([page.url(), await page.evaluate(() => document.cookie)]).toEqual([`${keepsake.url}/`, '']);

  await page.goto('/settings');
  await field('New password').fill('a long password');
  await button('Set the password').click();
  await sees('The password is set.');
  // A refresh may still be on its way when the session ends.
  expectError(/401.*api\/ops/);
  await button('Sign out').click();
  await field('Password').fill('not the password');
  await button('Sign in').click();
  await sees('That is not the password.');
  await field('Password').fill('a long password');
  await page.keyboard.press('Enter');
  await sees('You and your vault');
});

inBrowser(
  'settings: an upstream whose key never comes back, jobs, switches, spaces, redaction, tokens and export',
  async () => {
    const key = 'upstream-key-of-this-test';
    const upstream = await scriptedServer(() => ({ data: [{ id: 'small' }, { id: 'large' }] }));
    const keepsake = await startKeepsake({ profile: { user: 'Mei' } });
    const agent = await keepsake.agent();
    const { page, dialog, button, link, field, sees, accessible } = await visit(keepsake, '/settings/models');
    const answers = [];
    page.on(
      'response',
      (response) => response.url().includes('/api/ops/') && answers.push(response.text().catch(() => '')),
    );
    const setting = (name) =>
      expect.poll(async () => (await keepsake.call('config_get', { key: name })).value);
    const enter = async (label, text) => {
      await field(label).fill(text);
      await page.keyboard.press('Enter');
    };

    await button('Add an upstream').click();
    await field('Name', dialog).fill('home');
    await field('Address', dialog).fill(`${upstream.url}/old`);
    await field('API key', dialog).fill(key);
    await accessible();
    await button('Save').click();
    await button('Edit home').click();
    await field('Address', dialog).fill(`${upstream.url}/v1`);
    await button('Save').click();
    await button('Test').click();
    await sees('It offers 2 models.');
    expect(upstream.requests.at(-1)).toMatchObject({
      url: '/v1/models',
      headers: { authorization: `Bearer ${key}` },
    });
    await page.getByText('Another model for some jobs').click();
    await enter('Writing volumes', 'home/large');
    await setting('chat_models.volumes').toBe('home/large');
    await accessible();

    await link('Switches').click();
    await field('Read and write the diary').click();
    await setting('features.diary').toBe(true);
    await enter('Cards in a turn, at most', '3');
    await setting('recall.max_cards').toBe(3);

    await link('Spaces').click();
    await enter('A new space', 'Work');
    await field('Your assistant’s name', page.getByRole('group', { name: 'work' })).fill('Ash');
    await enter('A new domain', '旅行');
    await field('Recall of 旅行').selectOption('Only when named');
    await setting('domain_policies').toEqual({ 旅行: 'explicit_only' });
    await setting('spaces').toEqual({ work: { names: { assistant: 'Ash' } } });

    await link('Redaction').click();
    await enter('Filter by a pattern', 'ACME-\\d+');
    await seen(button('Remove ACME-\\d+'));
    expect(
      keepsake.read(
        (await keepsake.call('write_scene', { content: 'The order that I placed today is ACME-12.' })).path,
      ),
    ).not.toContain('ACME');

    await link('Connections').click();
    await button('Revoke').last().click();
    await button('Revoke', dialog).click();
    await sees('Revoked.');
    await expect(agent.call('vault_status', {})).rejects.toMatchObject({ code: 'unauthorized' });

    await link('Import, export').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button('Download the vault').click(),
    ]);
    const zip = join(keepsake.root, download.suggestedFilename());
    await download.saveAs(zip);
    expect((await keepsake.call('import_path', { path: zip })).records).toBe(1);
    const received = (await Promise.all(answers)).join();
    expect(received).toContain('(hidden)');
    expect(received).not.toContain(key);
  },
);

inBrowser('the demo serves invented memories in both languages, and leaves nothing behind', async () => {
  const env = machineEnv(scratch());
  const demo = spawn(process.execPath, ['scripts/demo/serve.js'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(demo, 'close');
  onTestFinished(() => void demo.kill());
  const [, vault, url, link] = /serving (.+) at (\S+)\n.*link: (\S+)/.exec(
    String(await Promise.race([once(demo.stdout, 'data'), exited])),
  );
  const { page, sees } = await newVisitor(url);
  await page.goto(link);
  await sees('The first frost on the balcony');
  await sees('雨停之前');
  await page.close();
  demo.kill('SIGINT');
  await exited;
  expect([existsSync(vault), existsSync(env.KEEPSAKE_VAULT), existsSync(env.KEEPSAKE_HOME)]).toEqual([
    false,
    false,
    false,
  ]);
});
