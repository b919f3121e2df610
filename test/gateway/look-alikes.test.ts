import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assistant, startGateway, user } from '../support/gateway.js';
import { wireFormOf } from '../support/upstream.js';

const runs = Number(process.env.INTERLEAVINGS ?? 18);

/** A step either sends a chat's next message or lets its answer through, so turns overlap in every way. */
const interleavings = fc.record({
  sameReplies: fc.boolean(),
  opening: fc.constantFrom(['Good morning'], ['Good morning', 'ok'], ['/private', '/private off']),
  steps: fc.array(fc.record({ chat: fc.nat(2), whole: fc.boolean() }), { minLength: 14, maxLength: 20 }),
});

it('supersedes nothing typed in chats that open alike, however they interleave', async () => {
  const { send, upstream, archived } = await startGateway();
  let count = 0;
  for (const [run, { sameReplies, opening, steps }] of fc
    .sample(interleavings, { seed: 23, numRuns: runs })
    .entries()) {
    const chats = [0, 1, 2].map(() => ({ history: [], typed: [], finish: undefined }));
    async function begin(chat) {
      const shared = opening[chat.history.length / 2];
      const text = shared?.startsWith('/') ? shared : shared ? `${shared} ${run}` : `Message ${count++}`;
      if (!shared) chat.typed.push(text);
      chat.history.push(user(text));
      let release = () => {};
      const arrived = new Promise<void>((resolve) => {
        if (text.startsWith('/')) return resolve();
        upstream.script.push((request, response) => {
          const { whole } = wireFormOf(request.url, { text: sameReplies ? 'Go on' : `Reply ${count++}` });
          release = () => response.setHeader('content-type', 'application/json').end(JSON.stringify(whole));
          resolve();
        });
      });
      const reply = send(chat.history);
      await (text.startsWith('/') ? reply : arrived);
      chat.finish = async () => {
        release();
        chat.history.push(assistant(await reply));
        chat.finish = undefined;
      };
    }
    for (const { chat, whole } of steps) {
      const waiting = chats[chat].finish;
      if (!waiting) await begin(chats[chat]);
      if (waiting || whole) await chats[chat].finish();
      // At every moment, and not only once each chat has gone on again.
      const answered = chats.flatMap(({ typed, finish }) => (finish ? typed.slice(0, -1) : typed));
      expect(archived().flat(), `run ${run}`).toEqual(expect.arrayContaining(answered));
    }
    for (const chat of chats) await chat.finish?.();
    for (const { typed } of chats.filter(({ typed }) => typed.length > 0)) {
      const holding = archived().filter((texts) => texts.some((text) => typed.includes(text)));
      expect(
        holding.map((texts) => texts.filter((text) => text.startsWith('Message'))),
        `run ${run}`,
      ).toEqual([typed]);
    }
  }
});

it('keeps apart two chats that open alike and go on by response id', async () => {
  const { openai, upstream, archived } = await startGateway();
  const ids = {};
  for (const [chat, input] of [0, 1, 2].flatMap((turn) =>
    ['a', 'b'].map((chat) => [chat, turn ? chat + turn : 'Good morning']),
  )) {
    upstream.script.push('Go on');
    ids[chat] = (await openai.responses.create({ model: 'm', input, previous_response_id: ids[chat] })).id;
  }
  expect(archived().map((texts) => texts.filter((text) => text !== 'Go on'))).toEqual([
    ['Good morning', 'a1', 'a2'],
    ['Good morning', 'b1', 'b2'],
  ]);
});
