import { expect, it } from 'vitest';
import { assistant, startGateway, system, user } from '../support/gateway.js';
import { everyFile } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const THINGS = ['violin', 'passport', 'telescope', 'bicycle', 'typewriter'];
const files = Object.fromEntries(
  THINGS.map((thing) => [
    `scenes/${thing}.md`,
    `---\nid: ${thing}\ncues: [${thing}]\n---\nThe ${thing} is in locker${thing}.`,
  ]),
);

it('recalls in one window what was said in another, and in no other space', async () => {
  const { window, asked, agent, send } = await startGateway();
  await window().say('My sister Ilse breeds alpacas.');
  await send([user('Which sister breeds alpacas?')], {
    authorization: `Bearer ${(await agent('work')).token}`,
  });
  expect(asked()).not.toContain('Ilse');
  await window().say('Which sister breeds alpacas?');
  expect(asked()).toMatch(/<keepsake_context>.*Ilse.*<\/keepsake_context>/);
});

it('sends earlier turns byte for byte across a restart, under a frozen profile', async () => {
  const notes = {
    'notes/user/a.md': 'Mei is left-handed.',
    'notes/key/b.md': '---\nspace: all\n---\nNever book early flights.',
    'notes/user/c.md': '---\nspace: work\n---\nOTHER SPACE',
    'projects/p/key/d.md': 'PROJECT KEY',
  };
  let gateway = await startGateway({
    files: { ...files, ...notes },
    settings: { 'gateway.current_time': true },
  });
  const history = [system('Be kind')];
  for (const thing of THINGS) {
    await gateway.window({ history }).say(`Where is my ${thing}?`);
    expect(gateway.asked()).toContain(`locker${thing}`);
    if (thing !== 'passport') continue;
    await gateway.call('memory_add', { target: 'user', content: 'Mei now drinks tea.' });
    await gateway.stop();
    gateway = await startGateway({ root: gateway.root, upstream: gateway.upstream });
  }
  const sent = gateway.upstream.requests.map(({ body }) => JSON.stringify(body.messages).slice(0, -1));
  for (const earlier of sent) expect(sent.at(-1)!.slice(0, earlier.length)).toBe(earlier);
  expect(sent[0]).toMatch(/Be kind.*left-handed.*early flights/);
  expect(sent.at(-1)).not.toMatch(/OTHER SPACE|PROJECT KEY|drinks tea/);
  await gateway.window().say('Hello');
  expect(gateway.upstream.last().raw).toContain('drinks tea');
});

it('drops the oldest blocks in one step over the budget', async () => {
  const { window, upstream } = await startGateway({ files, settings: { 'gateway.replay_chars': 220 } });
  const chat = window();
  for (const thing of THINGS) await chat.say(`Where is my ${thing}?`);
  expect(upstream.requests.map(({ raw }) => raw.match(/locker/g)?.length)).toEqual([1, 2, 3, 1, 2]);
});

it('drops the block of a deleted memory, and erases that of a forgotten one', async () => {
  const { window, upstream, call, places } = await startGateway({ files });
  const chat = window();
  for (const thing of THINGS.slice(0, 3)) await chat.say(`Where is my ${thing}?`);
  await call('edit_memory', {
    identifier: 'violin',
    rev: (await call('read_memory', { identifier: 'violin' })).rev,
    status: 'deleted',
  });
  await call('forget', { identifiers: ['passport'], write: true });
  const stored = JSON.stringify(everyFile(`${places.state}/windows`));
  expect(stored.match(/locker\w+/g)).toEqual(['lockertelescope']);
  expect(stored).not.toContain('Where is my');
  await chat.say('Thanks');
  expect(upstream.last().raw.match(/locker\w+/g)).toEqual(['lockertelescope']);
});

it('repeats no card that is in the request, but gives it again to an edited turn', async () => {
  const { window, send, asked } = await startGateway({ files, settings: { 'recall.cooldown_turns': 1 } });
  const chat = window();
  for (const text of ['Hello', 'Where is my violin?', 'Fine', 'Is the violin safe?']) await chat.say(text);
  expect(asked()).not.toContain('locker');
  await chat.say('Where is my passport?');
  await send([...chat.history.slice(0, -2), user('Where did I put my passport?')]);
  expect(asked()).toContain('lockerpassport');
});

it("offers an Arc's menu once in a window, and takes it back with a material that is deleted", async () => {
  const { window, call, asked, upstream } = await startGateway();
  const write = async (title, content) => (await call('write_scene', { title, content, cues: [title] })).id;
  const materials = [
    await write('flat deposit', 'We paid the deposit for the flat.'),
    await write('packing boxes', 'We packed forty boxes.'),
    await write('yellow tram', 'We rode the yellow tram.'),
  ];
  await call('arc_create', { title: 'Lisbon', materials });
  const chat = window();
  await chat.say('How much was our flat deposit?');
  expect(asked()).toMatch(/Lisbon.*3 materials.*yellow tram/);
  await chat.say('Do you remember packing boxes?');
  expect(asked()).toMatch(/forty boxes.*Lisbon/);
  expect(asked()).not.toContain('3 materials');
  await window().say('Do you remember packing boxes?');
  expect(asked()).toContain('3 materials');
  const { rev } = await call('read_memory', { identifier: materials[2] });
  await call('edit_memory', { identifier: materials[2], rev, status: 'deleted' });
  await chat.say('Thanks');
  expect(upstream.last().raw).not.toContain('yellow tram');
});

it('recalls what a 5,000-turn chat has trimmed away, and nothing that it still sends', async () => {
  const { window, importChat, asked, conversations } = await startGateway();
  const texts = Array.from({ length: 10_000 }, (_, at) => (at % 2 ? `Noted ${at}` : `Remark ${at}`));
  texts[100] = 'My sister Ilse breeds alpacas.';
  await importChat('long', texts);
  const chat = window({ keep: 20, history: texts.map((text, at) => (at % 2 ? assistant : user)(text)) });
  await chat.say('My uncle Bruno restores harpsichords.');
  await chat.say('Which uncle restores harpsichords?');
  expect(asked()).not.toMatch(/Bruno|\[excerpt/);
  await chat.say('Which sister breeds alpacas?');
  expect(asked()).toContain('Ilse');
  for (let turn = 0; turn < 10; turn++) await chat.say(`Filler ${turn}`);
  await chat.say('Bruno restores harpsichords?');
  expect(asked()).toContain('My uncle Bruno');
  expect(conversations().map(({ messages }) => messages.length)).toEqual([10_028]);
});

it('goes on without cards when recall fails or never ends', async () => {
  const { send, services, asked, archived } = await startGateway({
    files,
    settings: { 'recall.deadline_ms': 50 },
  });
  for (const [at, run] of [
    () => new Promise(() => undefined),
    () => Promise.reject(new Error('broken')),
  ].entries()) {
    services.recall.run = run;
    await send([user(`Where is my violin ${at}?`)]);
    expect(asked()).toBe(`"Where is my violin ${at}?"`);
  }
  expect(archived()).toHaveLength(2);
});

async function withVision(images: string) {
  const vision = await scriptedServer(() => ({ choices: [{ message: { content: 'Text: Platform nine' } }] }));
  const settings = {
    'upstreams.eyes': { url: vision.url },
    'chat_models.vision': 'eyes/v',
    'gateway.images': images,
  };
  return { ...(await startGateway({ settings })), vision };
}
const photo = (text: string) => [
  { type: 'text', text },
  { type: 'image_url', image_url: { url: 'data:image/png;base64,iVBORwAAAA==' } },
];

it('shows a text-only model what the eyes read, once for each image, also after a restart', async () => {
  const first = await withVision('eyes');
  const chat = first.window();
  await chat.say(photo('Where is this?'));
  await chat.say('Thanks');
  await first.stop();
  const { window, upstream, conversations } = await startGateway({
    root: first.root,
    upstream: first.upstream,
  });
  await window().say(photo('And this?'));
  expect(upstream.requests.map(({ raw }) => [raw.includes('Platform nine'), raw.includes('base64')])).toEqual(
    Array(3).fill([true, false]),
  );
  expect(first.vision.requests).toHaveLength(1);
  expect(conversations().map(({ messages }) => messages[0]!.attachments![0]!.transcription)).toEqual(
    Array(2).fill('Text: Platform nine'),
  );
});

it('forwards an image and transcribes it in the background', async () => {
  const { window, asked, call } = await withVision('background');
  await window().say(photo('Look'));
  expect(asked()).toContain('base64');
  await expect
    .poll(async () => (await call('source_message_search', { query: 'platform' })).hits[0]?.text)
    .toBe('Look');
});

it('chats on when the eyes have no model, and says so', async () => {
  const { window, asked, call } = await startGateway({ settings: { 'gateway.images': 'eyes' } });
  await window().say(photo('Look'));
  expect(asked()).toContain('could not be read');
  expect((await call('vault_status', {})).missing.join()).toContain('chat_models.vision');
});
