import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { gone, inBrowser, PHONE, seen, visit } from '../support/browser.js';
import { startKeepsake } from '../support/keepsake.js';
import { scriptedServer } from '../support/scripted-server.js';

const start = (files = {}) => startKeepsake({ profile: { user: 'Mei' }, files });
const note = (id, body, more = 'date: 2026-03-01\n') => `---\nid: ${id}\ntitle: ${id}\n${more}---\n${body}\n`;

inBrowser('what can be made can be opened, removed and brought back', async () => {
  const keepsake = await start({
    'scenes/b.md': note('b', 'We rowed home.'),
    'diary/d.md': note('d', 'A calm day.'),
  });
  const { call } = keepsake;
  const messages = await keepsake.importChat(
    'river',
    Array.from({ length: 40 }, (_, i) => `Remark ${i}.`),
  );
  const { id } = await call('write_scene', { content: 'We rowed out.', evidence: [messages[30].id] });
  const relation = await call('relation_propose', {
    type: 'echoes',
    from: id,
    to: 'b',
    from_quote: 'rowed out',
    to_quote: 'rowed home',
  });
  await call('relation_review', { id: relation.id, decision: 'accept' });
  await call('annotate', { memory_id: 'd', content: 'A remark.' });
  await call('comment_diary', { diary_id: 'd', content: 'A comment.' });
  await call('memo_create', { content: 'Ask about oars' });
  await call('memory_suggest', { target: 'user', content: 'Likes rowing.', reason: 'Said so.' });
  await call('memory_todo', { action: 'add', target: 'daily', content: 'Dry the oars', date: '2026-03-01' });
  const photo = await call('upload_file', {
    name: 'dot.gif',
    base64: 'R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=',
  });
  const arc = await call('arc_create', { title: 'Rowing', materials: [photo.id] });
  const { page, dialog, button, link, field, sees } = await visit(keepsake, `/memories/${id}`);
  async function undone(action, thing) {
    await action.click();
    await gone(thing);
    await button('Undo').click();
    await seen(thing);
  }
  await undone(button('Remove b'), link('b'));
  await undone(button('Remove Remark 30.'), link(/Remark 30/));
  for (const _visit of ['first', 'from the cache']) {
    await link(/Remark 30/).click();
    await expect
      .poll(() =>
        page
          .locator('.message[aria-current]')
          .evaluate((one) => Math.abs(one.getBoundingClientRect().top / innerHeight - 0.5)),
      )
      .toBeLessThan(0.4);
    await link('Back').click();
  }

  await link('Diary').click();
  await undone(button('Remove A remark.'), page.getByText('A remark.'));
  await undone(button('Remove A comment.'), page.getByText('A comment.'));
  await link('Memos').click();
  await undone(button('Done: Ask about oars'), page.locator('.memo'));
  await undone(button('Remove Ask about oars'), page.locator('.memo'));
  await link(/^Review/).click();
  await undone(button('Reject'), page.getByText('Likes rowing.'));

  await link('Todos').click();
  await button(/^Dry the oars.*Left from/).click();
  await undone(button('Remove'), button(/^Dry the oars/));
  await button(/^Dry the oars/).click();
  await field('List').selectOption('Projects');
  await field('Project').selectOption('A new project…');
  await field('Its name').fill('Boathouse');
  await button('Make it').click();
  await expect.poll(() => field('Project').inputValue()).toMatch(/^boathouse-/);
  await button('Save', dialog).click();
  await link('Projects').click();
  await seen(button('Dry the oars Boathouse'));
  await link('Boathouse').click();
  await button('Edit').click();
  await field('Title').fill('Boat shed');
  await button('Save').click();
  await link('Back').click();
  await seen(button('Dry the oars Boat shed'));

  await page.goto(`/arcs/${arc.id}`);
  await undone(button('Delete'), button('Delete'));
  await link('dot.gif').click();
  await expect.poll(() => page.locator('article img').evaluate(({ naturalWidth }) => naturalWidth)).toBe(1);
  const [download] = await Promise.all([page.waitForEvent('download'), link('Download dot.gif').click()]);
  expect(download.suggestedFilename()).toBe('dot.gif');

  await call('edit_memory', { identifier: 'b', rev: keepsake.view.get('b').rev, status: 'archived' });
  await link('Memories').click();
  await field('Search memories').fill('home');
  await sees('1 archived memory matches.');
  await button('Show the archived').click();
  await sees('We rowed home.');
});

inBrowser(
  'shows only what is so: a trial of an upstream, a token, the packet, the Lab and an import',
  async () => {
    const upstream = await scriptedServer(() => ({ data: [{ id: 'small' }] }));
    const keepsake = await start({
      'projects/alpha-g3h548/project.md': '# Alpha',
      'projects/alpha-g3h548/notes/port.md': note('port', 'The staging database listens on port 6543.'),
      'scenes/long.md': note('long', 'Rain again. '.repeat(14_000), 'favorite: true\n'),
    });
    await keepsake.set('upstreams.home', { url: `${upstream.url}/v1` });
    const { page, dialog, button, link, field, sees } = await visit(keepsake, '/settings/models');
    await button('Test').click();
    await sees('Connected.');
    await keepsake.set('upstreams.home.url', `${upstream.url}/broken`);
    await gone(page.getByText('Connected.'));
    await link('Connections').click();
    await button('Make its token').click();
    await seen(button('Copy: API key'));
    await button('Revoke').last().click();
    await button('Revoke', dialog).click();
    await gone(button('Copy: API key'));
    await link('Models').click();
    await button('Test').click();
    await sees('Connected.');
    await button('Edit home').click();
    await field('API key', dialog).fill('another');
    await button('Save').click();
    await gone(page.getByText('Connected.'));

    await link('Resume').click();
    await sees(/characters too long, so \/resume would be refused/);

    await page.goto('/lab?memory=port&q=Which+port+does+the+staging+database+listen+on%3F');
    await sees('It comes up only within its own project.');
    await field('Project').selectOption('Alpha');
    await sees('The memory that you ask about came up.');
    expect(await page.locator('.recalled').innerText()).toContain('6543');

    await keepsake.set('spaces.work', { names: {} });
    await link('Settings').click();
    await link('Import, export').click();
    const buffer = Buffer.from(
      JSON.stringify({ conversation: 'c', role: 'user', time: '2026-03-01T10:00:00Z', text: 'Hello.' }),
    );
    await page.locator('input[type=file]').setInputFiles({ name: 'c.jsonl', mimeType: 'text/plain', buffer });
    await sees('Into the space “main”');
    await field('Into the space').selectOption('work');
    await sees('Into the space “work”');
    await button('Import').click();
    await sees('Imported.');
    expect((await keepsake.call('conversation_list', {})).items).toMatchObject([{ space: 'work' }]);
  },
);

inBrowser(
  'a second machine joins the vault as it is, and the first steps change only what is typed',
  async () => {
    const first = await startKeepsake({
      profile: { user: 'Mei', assistant: 'Juniper' },
      files: { 'scenes/a.md': note('a', 'A walk.') },
    });
    const remote = join(first.root, 'remote.git');
    execFileSync('git', ['init', '-q', '--bare', remote], { env: first.env });
    await first.call('sync_remote', { url: remote });
    await first.call('sync', {});
    const second = await startKeepsake({ profile: { language: 'zh', timeZone: 'Asia/Tokyo' } });
    const { page, button, link, field, sees } = await visit(second, '/', { timezoneId: 'Asia/Tokyo' });
    await link('I already have a vault').click();
    await field('Address of a private git repository').fill(remote);
    await button('Set it and sync').click();
    await sees('Your vault is here.');
    await first.call('sync', {});
    const kept = { language: 'en', time_zone: 'UTC', names: { user: 'Mei', assistant: 'Juniper' } };
    for (const { view } of [first, second]) expect(view.settings).toMatchObject(kept);

    await page.goto('/welcome');
    await field('Your name').fill('May');
    await button('中文').click();
    await page.locator('[href="/welcome/connect"]').click();
    await page.waitForURL('**/connect');
    expect(second.view.settings).toMatchObject({ ...kept, names: { user: 'May', assistant: 'Juniper' } });
  },
);

inBrowser('on a phone: a restart, a mistyped address, and the way back to a flower', async () => {
  const scene = (month) => [`scenes/${month}.md`, note(`m${month}`, 'A walk.', `date: 2025-0${month}-15\n`)];
  const keepsake = await start({
    ...Object.fromEntries([1, 2, 3, 4, 5].map(scene)),
    'diary/d.md': note('d', 'A calm day.'),
  });
  const { page, button, link, heading, sees, expectError } = await visit(keepsake, '/garden', PHONE);
  expectError(/Failed to (load|fetch)/);
  for (const _step of [5, 4, 3]) await button('Earlier flower').click();
  await link('Open this memory').click();
  await link('Back').click();
  await seen(heading('m3'));
  await button('Let it rain').click();
  await seen(page.locator('[data-painter]'));
  await button('Hold still').click();
  await sees('March 2025', page.locator('.stroll'));

  const away = (route) => route.abort();
  await page.route(/\/(api|assets)\//, away);
  await link('Diary').click();
  await seen(page.locator('.failure'));
  await page.unrouteAll();
  await sees('A calm day.');
  expect((await page.locator('.entry').boundingBox()).y).toBeLessThan(PHONE.viewport.height / 2);

  await page.route('**/api/**', away);
  await page.goto('/memoreis');
  await page.unrouteAll();
  await sees('This path leads nowhere.');
});
