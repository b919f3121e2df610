import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createRedactor } from '../../src/vault/redaction/redactor.js';
import { startKeepsake } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';

const { redact } = createRedactor();
// Invented, and assembled here so that no scanner takes this file for a leak.
const RUN = 'q7Lm2Xv9Rt4Bn8Kd3Wf6Hs1Jp5Zc0Ya2';
const HEX = '9f8e7d6c5b4a39281706f5e4d3c2b1a0';

const SECRETS = [
  ['my key is #.', `sk-${RUN}`, 'API key'],
  ['密钥是#，别告诉别人', `sk-ant-api03-${RUN}`, 'API key'],
  ['use #', `sk-${HEX.slice(0, 12)}.${RUN}`, 'API key'],
  ['智谱的 # 可以用', `${HEX}.${RUN.slice(0, 16)}`, 'API key'],
  ['export DASHSCOPE_API_KEY=#', HEX, 'API key'],
  ['export ARK_KEY="#"', '3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c', 'API key'],
  ['{"access_token": "#"}', RUN, 'API key'],
  ['火山的密钥：#', '3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c', 'API key'],
  ['#', `AIza${RUN}abc`, 'API key'],
  ['#', `LTAI${RUN.slice(0, 20)}`, 'API key'],
  ['aws_secret_access_key = #', `${RUN}/AbCd+Ef`, 'API key'],
  ['# is for CI', `ghp_${RUN}abcd`, 'GitHub token'],
  ['#', `AKIA${'IOSF0DNN7QWERTYU'}`, 'AWS key'],
  ['#', `xoxb-${'1234567890'}-${RUN}`, 'Slack token'],
  ['#', `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${RUN}`, 'JWT'],
  ['Authorization: Bearer #', RUN, 'token'],
  [
    'here\n#\nthere',
    `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${RUN}\n${RUN}==\n-----END RSA PRIVATE KEY-----`,
    'private key',
  ],
  ['#\nthe rest was cut off', `-----BEGIN ${'PRIVATE'} KEY-----\n${RUN}`, 'private key'],
  ['postgres://app:#@db.example/x', 'p@ss-word', 'password'],
  ['my password is #, ok?', 'hunter2', 'password'],
  ['the password for the router is #.', 'Blue#Door9', 'password'],
  ['password: #', 'swordfish', 'password'],
  ['My password is #.', 'swordfish', 'password'],
  ['the wifi password is # by the way', 'correct-horse-battery', 'password'],
  ['我的 key 是 #', HEX, 'API key'],
  ['try # instead', RUN, 'API key'],
  ['DB_PASSWORD="#"', 'correct horse', 'password'],
  ['我的密码是#，记一下', 'abc12345', 'password'],
  ['wifi密码#', '88886666', 'password'],
  ['身份证#号', '11010519491231002X', 'ID number'],
  ['card # expires', '4111 1111 1111 1111', 'card number'],
  ['卡号#', '6200000000000005', 'card number'],
];

it.each(SECRETS)('filters the secret in "%s"', (frame, secret, label) => {
  expect(redact(frame.replace('#', secret))).toBe(frame.replace('#', `[Filtered:${label}]`));
});

it.each([
  'task-management and risk-assessment-framework',
  'use sk-learn-compatible estimators',
  `commit ${HEX}01234567 and md5 ${HEX}`,
  'id 3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c',
  'I forgot my password again',
  'My password is too short, and the password was wrong.',
  'One rule about the password: never share it.',
  'password: string; token = process.env.GITHUB_TOKEN',
  'export OPENAI_API_KEY=$OPENAI_API_KEY',
  'the bearer instrument matures in May',
  '我又忘记密码了，密码是什么来着',
  'order 4111111111111112, ID 110105194912310021',
  'timestamp 1797730200000, pi 3.4111111111111111',
  'call 13812345678',
  'https://example.com:8080/a@b',
  'the primary_key is user_id',
  'Her password was compromised. My password is terrible!',
  `cache key: ${HEX}, https://example.com/d/${RUN}/edit`,
  'AbstractSingletonProxyFactoryBeanForOAuth2Clients',
])('leaves "%s" intact', (text) => expect(redact(text)).toBe(text));

it("follows the switch for phone numbers, and the person's own patterns and exceptions", () => {
  const own = createRedactor({
    phone_numbers: true,
    patterns: [{ label: 'badge', pattern: 'EMP-\\d+|Filtered|(a+)+$' }],
    exceptions: ['13900000000'],
  });
  const result = own.redact(
    '电话13812345678, +44 20 7946 0958, 13900000000, 😀 EMP-42 on 2026-12-20T09:30:00+08:00',
  );
  expect(result).toBe(
    '电话[Filtered:phone number], [Filtered:phone number], 13900000000, 😀 [Filtered:badge] on 2026-12-20T09:30:00+08:00',
  );
  expect(own.redact(result)).toBe(result);
  expect(own.redact(`${'a'.repeat(5000)}!`)).toHaveLength(5001);
});

it('is idempotent, and keeps no secret whatever surrounds it', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...SECRETS.map(([frame, secret]) => frame.replace('#', secret)),
      'password',
      ':',
      '"',
      '密码',
    ),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom(' ', '\n', ''), (pieces, glue) => {
      const once = redact(pieces.join(glue));
      expect(redact(once)).toBe(once);
      if (glue) expect(once).not.toContain(RUN);
    }),
    { numRuns: 500 },
  );
});

it('keeps secrets out of every file, by every route', async () => {
  const keepsake = await startKeepsake();
  const secret = `sk-${RUN}`;
  const [message] = await keepsake.importChat('chat', [`here is ${secret} for the demo`]);
  const { id, rev } = await keepsake.call('write_scene', {
    content: `${secret} opens the demo`,
    cues: [secret],
    quotes: [`is ${secret} for`],
    operation_id: 'a',
  });
  await keepsake.call('edit_memory', { identifier: id, rev, title: `About ${secret}` });
  await keepsake.call('annotate', { memory_id: id, content: `rotated ${secret}` });
  await keepsake.recalledIds(`do you remember ${secret}?`);
  const memory = await keepsake.call('read_memory', { identifier: id, with_evidence: true });
  expect(memory).toMatchObject({
    body: '[Filtered:API key] opens the demo',
    evidence: [{ id: message!.id }],
  });
  expect(
    JSON.stringify([everyFile(keepsake.places.vault), everyFile(keepsake.places.home)]).toLowerCase(),
  ).not.toContain(RUN.slice(0, 12).toLowerCase());
  expect((await keepsake.settle()).problems).toEqual([]);
});

it.each([`sk-${RUN}`, `export OPENAI_API_KEY=sk-${RUN}`, 'password: hunter2', '密码：abc12345'])(
  'refuses %s as a memory',
  async (content) => {
    const keepsake = await startKeepsake();
    await expect(keepsake.call('write_scene', { content })).rejects.toThrow('content filtered');
  },
);

it('reports a secret typed by hand, serves it filtered and leaves the file alone', async () => {
  const note = `---\ntitle: Key sk-${RUN}\n---\nThe demo uses sk-${RUN}\n`;
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': note } });
  const answers = [
    await keepsake.settle(),
    await keepsake.call('read_memory', { identifier: 'scenes/a.md' }),
    await keepsake.call('memory_search', { query: 'demo' }),
  ];
  expect(answers).toMatchObject([
    { problems: [{ code: 'secret', line: 2 }] },
    { body: 'The demo uses [Filtered:API key]' },
    { hits: [{}] },
  ]);
  expect(JSON.stringify(answers)).not.toContain(RUN);
  expect(await keepsake.searchIds(RUN)).toEqual([]);
  expect(keepsake.read('scenes/a.md')).toBe(note);
  await keepsake.set('redaction.exceptions', [`sk-${RUN}`]);
  expect((await keepsake.settle()).problems).toEqual([]);
});
