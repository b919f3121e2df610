import { expect } from 'vitest';
import { gone, inBrowser, seen, visit } from '../support/browser.js';
import { allObjects, bareRemote, syncing } from '../support/git.js';

inBrowser(
  'encrypts the remote, filters a word, and forgets by a memory, a request and words, with a purge',
  async () => {
    const [keepsake, remote] = [await syncing(), await bareRemote()];
    const [said] = await keepsake.importChat('house', [
      'I hid the garnet in the well.',
      'Good.',
      'The zircon is mine.',
      'Yes.',
      'Tea is ready.',
    ]);
    const scene = await keepsake.call('write_scene', { content: 'Her garnet.', evidence: [said.id] });
    await keepsake.join(remote.url);
    const { page, dialog, button, link, field, sees, accessible, expectError } = await visit(
      keepsake,
      '/settings/sync',
    );
    const toggle = (name) => page.getByRole('switch', { name }).click();

    expectError(/Failed to load.*api\/ops\/(sync_remote|read_memory|relation_list|find_arc|history)$/);
    await field('Another remote').fill(remote.url);
    await toggle('Encrypt it');
    await button('Set it and sync').click();
    await sees(/stays exposed/);
    await toggle('Replace its plain history');
    await button('Set it and sync').click();
    await sees(/AGE-SECRET-KEY-1/, dialog);
    await page.keyboard.press('Escape');
    await expect
      .poll(() => keepsake.call('sync_status', {}))
      .toMatchObject({ state: 'synced', encrypted: true });

    await link('Redaction').click();
    await field('Also filter this').fill('+351912345678');
    await page.keyboard.press('Enter');
    await seen(button('Remove +351912345678'));
    expect(keepsake.read('keepsake.yaml')).not.toContain('912345678');

    await page.goto(`${keepsake.url}/memories/${scene.id}`);
    await button('Forget').click();
    await sees('Its sources, which stay', dialog);
    await toggle('Also forget the messages behind it');
    await sees('Messages that go', dialog);
    await accessible();
    await button('Forget', dialog).click();
    await sees('Forgotten.');

    await keepsake.call('memory_forget', { query: 'tea' });
    await page.goto(`${keepsake.url}/review/forget`);
    await sees(/Tea is ready/);
    await button('Restore').click();
    await sees('Nothing is set aside');
    await field('Words to forget').fill('zircon');
    await button('Show what matches').click();
    await sees(/The zircon is mine/, dialog);
    await toggle('Also purge it from git history');
    await sees(/cannot be undone/, dialog);
    await button('Forget and purge', dialog).click();
    await gone(dialog);
    expect(await allObjects(keepsake)).not.toMatch(/zircon|garnet/);
    expect((await keepsake.call('source_message_search', {})).hits.map(({ text }) => text)).toEqual([
      'Tea is ready.',
    ]);
  },
);
