import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';

async function host() {
  const keepsake = await startKeepsake();
  const { token } = await keepsake.agent();
  const report = (receipt_id, user_message, assistant_message, more = {}) =>
    fetch(`${keepsake.url}/v1/host/turns`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({
        receipt_id,
        window_id: 'w',
        delivered_ids: [],
        user_message,
        assistant_message,
        ...more,
      }),
    });
  const texts = () =>
    [...keepsake.services.vault.archive.conversations()].flatMap(({ messages }) =>
      messages.map(({ text }) => text),
    );
  return { ...keepsake, report, texts };
}

it('archives a turn once, however often and however concurrently it is reported', async () => {
  const { report, texts, call } = await host();
  const answers = await Promise.all([1, 2, 3].map(() => report('r1', ' 我在青禾书店上班\n', 'Noted.')));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  await report('r2', ' 我在青禾书店上班\n', 'Noted.');
  expect(texts()).toEqual([' 我在青禾书店上班\n', 'Noted.', ' 我在青禾书店上班\n', 'Noted.']);
  expect((await call('delivery_list', {})).items).toHaveLength(2);
});

it('refuses other text under an old receipt', async () => {
  const { report, texts } = await host();
  await report('r1', 'One', 'Two');
  expect((await report('r1', 'One', 'Three')).status).toBe(409);
  expect(texts()).toEqual(['One', 'Two']);
});

it('supersedes the turn that a host replaces, and a late retry does not bring it back', async () => {
  const { report, texts } = await host();
  await report('r0', 'Before', 'Yes');
  await report('r1', 'Name my cat', 'Tom');
  await report('r2', 'Name my cat', 'Miso', { replaces: 'r1' });
  await report('r3', 'Name my cat', 'Bean', { replaces: 'r2' });
  await report('r1', 'Name my cat', 'Tom');
  await report('r2', 'Name my cat', 'Miso', { replaces: 'r1' });
  expect(texts()).toEqual(['Before', 'Yes', 'Name my cat', 'Bean']);
  await report('r4', 'Name my dog', 'Rex', { replaces: 'r3' });
  expect(texts()).toEqual(['Before', 'Yes', 'Name my dog', 'Rex']);
});

it('takes a new reply to a message id that it knows for a regeneration', async () => {
  const { report, texts } = await host();
  await report('r1', { id: 'u1', content: 'Name my cat' }, { id: 'a1', content: 'Tom' });
  await report('r2', { id: 'u1', content: 'Name my cat' }, { id: 'a2', content: 'Miso' });
  expect(texts()).toEqual(['Name my cat', 'Miso']);
});

it('leaves out injected context, heartbeats and secrets, and stores attachments by hash', async () => {
  const { report, texts, places } = await host();
  const attachments = [
    { name: 'a.png', type: 'image/png', base64: Buffer.from([137, 80, 78, 71, 0, 1]).toString('base64') },
  ];
  const content = '<keepsake_context>old card</keepsake_context>\nMy key is sk-proj-4fQ9x7Lm2Zt8Vb1Nc6Hd3Kw5';
  await report('r1', { content, attachments: [...attachments, ...attachments] }, 'Careful.');
  await report('r2', 'HEARTBEAT', 'HEARTBEAT_OK');
  expect(texts()).toEqual([expect.stringMatching(/^My key is \[Filtered:/), 'Careful.']);
  expect(Object.keys(everyFile(places.vault)).filter((path) => path.endsWith('.png'))).toHaveLength(1);
});
