import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRedactor } from '../../src/vault/redaction/redactor.js';
import { withSecretsKept } from '../../src/vault/redaction/restore.js';
import { startGateway } from '../support/gateway.js';
import { startKeepsake } from '../support/keepsake.js';
import { scratch } from '../support/scratch.js';

const SAID =
  'We hid the spare Quillon key under the blue heron statue by the boathouse, and told only Marta.';
const QUERY = 'Where did we hide the spare Quillon key?';
const user = (content: string) => ({ role: 'user', content });

async function withEvent() {
  const keepsake = await startKeepsake();
  await keepsake.importChat('keys', [SAID, 'That is a good place for the Quillon key.']);
  await keepsake.call('events_release', { confirm: true });
  await keepsake.call('events_run', { include_recent: true });
  const [event] = (await keepsake.call('memory_list', { kind: 'event' })).items;
  expect(await keepsake.recalledIds(QUERY)).toEqual([event.id]);
  return { keepsake, record: event };
}

async function withScene() {
  const keepsake = await startGateway();
  await keepsake.openai.chat.completions.create({ model: 'm', messages: [user(`/remember ${SAID}`)] });
  const [scene] = (await keepsake.call('memory_list', { kind: 'scene' })).items;
  expect(await keepsake.recalledIds(QUERY)).toEqual([scene.id]);
  return { keepsake, record: scene };
}

describe.each([
  ['an Event', withEvent],
  ['a /remember Scene', withScene],
])('the words behind %s', (_name, prepare) => {
  it.each(['forgotten', 'removed', 'removed while no owner runs', 'deleted'])(
    'stay away once it is %s, on any machine',
    async (how) => {
      let { keepsake, record } = await prepare();
      if (how === 'forgotten') await keepsake.call('forget', { identifiers: [record.id], write: true });
      else if (how === 'deleted') {
        const { rev } = await keepsake.call('read_memory', { identifier: record.id });
        await keepsake.call('edit_memory', { identifier: record.id, rev, status: 'deleted' });
      } else if (how === 'removed') rmSync(join(keepsake.places.vault, record.path));
      else {
        await keepsake.stop();
        rmSync(join(keepsake.places.vault, record.path));
        keepsake = await startKeepsake({ root: keepsake.root });
      }
      await keepsake.settle();
      await keepsake.call('events_run', { include_recent: true });
      expect(await keepsake.recalledIds(QUERY)).toEqual([]);
      expect((await keepsake.call('memory_list', { kind: 'event' })).items).toEqual([]);
      await keepsake.stop();
      const other = await startKeepsake({ root: keepsake.root, env: { KEEPSAKE_HOME: scratch() } });
      expect(await other.recalledIds(QUERY)).toEqual([]);
    },
  );
});

it('does not revive an Event when the Scene made from it is archived', async () => {
  const { keepsake, record } = await withEvent();
  const { id, rev } = await keepsake.call('promote_event_to_scene', { candidate_id: record.id });
  await keepsake.call('edit_memory', { identifier: id, rev, status: 'archived' });
  expect(await keepsake.recalledIds(QUERY)).toEqual([]);
});

it('does not archive a forgotten import again when the app goes on with it', async () => {
  const gateway = await startGateway();
  const old = [SAID, 'A good place.', 'And the boat is called Wren.', 'A fine name.'];
  await gateway.importChat('keys', old);
  await gateway.call('forget', { conversation: 'keys', write: true });
  const history = old.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));
  gateway.upstream.script.push('Sunny.');
  await gateway.openai.chat.completions.create({
    model: 'm',
    messages: [...history, user('How is the weather?')],
  });
  const { hits } = await gateway.call('source_message_search', {});
  expect(hits.map(({ text }) => text)).toEqual(['Sunny.', 'How is the weather?']);
});

it('brings back no half of a forgotten one-turn chat whose opening is sent again', async () => {
  const gateway = await startGateway();
  const send = () => gateway.openai.chat.completions.create({ model: 'm', messages: [user(SAID)] });
  gateway.upstream.script.push('A good place.', 'Under the heron, then.');
  await send();
  const [{ conversation }] = (await gateway.call('source_message_search', {})).hits;
  await gateway.call('forget', { conversation, write: true });
  await send();
  expect((await gateway.call('source_message_search', {})).hits).toEqual([]);
});

it("refuses an agent's edit of another project's note", async () => {
  const keepsake = await startKeepsake();
  const [{ call }, here, there] = [await keepsake.agent(), scratch(), scratch()];
  const { id, rev } = await call('memory_add', {
    target: 'project',
    content: 'Invoices live in Postgres.',
    cwd: there,
  });
  const edit = { identifier: id, rev, status: 'deleted' };
  await expect(call('edit_memory', { ...edit, cwd: here })).rejects.toMatchObject({ code: 'forbidden' });
  expect(await call('edit_memory', { ...edit, cwd: there })).toMatchObject({ id });
});

it.each([
  ['My counsellor thinks that my stutter began at school.', 'When did my stutter begin?'],
  ['今天做心理咨询，聊到我的口吃是上学时开始的。', '我的口吃是什么时候开始的？'],
  ['我的諮商師說我的口吃是上學時開始的。', '我的口吃是什麼時候開始的？'],
])('keeps talk of therapy from recall while "inner" is excluded: %s', async (said, query) => {
  const { call, importChat, set, settle } = await startKeepsake();
  await importChat('chat', [said, 'Mm.']);
  await settle();
  const told = async () => (await call('hook_recall', { query, simulation: true })).additional_context;
  expect(await told()).toContain(said);
  await set('domain_policies.inner', 'excluded');
  expect(await told()).toBe('');
});

describe('a fault in keepsake.yaml', () => {
  const GOOD = 'format: 1\ndomain_policies:\n  inner: excluded\nredaction:\n  patterns: [Marta]\n';
  const files = { 'keepsake.yaml': GOOD, 'scenes/key.md': `---\ndomain: inner\n---\n${SAID}` };
  const FAULTS = [GOOD.replace('  inner', '\tinner'), GOOD.replace('excluded', 'exclude')];

  it.each(FAULTS)('leaves the last good settings in force after a restart: %j', async (broken) => {
    const { root, stop } = await startKeepsake({ files });
    await stop();
    const keepsake = await startKeepsake({ root, files: { 'keepsake.yaml': broken } });
    expect(await keepsake.recalledIds(QUERY)).toEqual([]);
    expect((await keepsake.call('read_memory', { identifier: 'scenes/key.md' })).body).not.toContain('Marta');
    expect((await keepsake.settle()).problems).toContainEqual(
      expect.objectContaining({ path: 'keepsake.yaml' }),
    );
  });

  it('closes the gate and names the line when there are no good settings, until it is mended', async () => {
    const keepsake = await startKeepsake({ files: { ...files, 'keepsake.yaml': FAULTS[0] } });
    await expect(keepsake.recalledIds(QUERY)).rejects.toThrow(/keepsake\.yaml.*Line 3/);
    await expect(keepsake.call('write_scene', { content: 'Marta called.' })).rejects.toThrow(/Line 3/);
    keepsake.write('keepsake.yaml', 'format: 1\n');
    await keepsake.settle();
    expect(await keepsake.recalledIds(QUERY)).toHaveLength(1);
  });
});

describe('an edit of a file that is served filtered', () => {
  const KEYS = ['sk-Ab3dEf6hIj9kLm2nOp5qRs8tUv1wXy4z', 'sk-Zy9xWv6uTs3rQp0oNm7lKj4iHg1fEd8c'];

  it('changes only what was edited, in the body and in the front matter', async () => {
    const text = `---\nid: sheet\ntitle: Sheet ${KEYS[1]}\ncues: [${KEYS[1]}]\n---\nThe budget is in ${KEYS[0]}, on tab two.\n`;
    const keepsake = await startKeepsake({ files: { 'scenes/sheet.md': text } });
    const { rev, body, title, cues } = await keepsake.call('read_memory', { identifier: 'sheet' });
    expect(body).toContain('[Filtered:');
    await keepsake.call('edit_memory', {
      identifier: 'sheet',
      rev,
      content: body.replace('two', 'three'),
      title: `Old ${title}`,
      cues,
    });
    expect(keepsake.read('scenes/sheet.md')).toBe(
      text.replace('two', 'three').replace('title: ', 'title: Old '),
    );
  });

  it('keeps each secret with its own line, and filters one that the edit adds', () => {
    const redactor = createRedactor();
    const written = `first ${KEYS[0]} here\nsecond ${KEYS[1]} there`;
    const [, second] = redactor.redact(written).split('\n');
    expect(withSecretsKept(written, second, redactor)).toBe(`second ${KEYS[1]} there`);
    expect(
      withSecretsKept(`old ${KEYS[0]}`, `new ${KEYS[1]}\n${redactor.redact(`old ${KEYS[0]}`)}`, redactor),
    ).toMatch(new RegExp(`^new \\[Filtered:[^\\]]+\\]\\nold ${KEYS[0]}$`));
  });
});
