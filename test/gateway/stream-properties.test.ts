import { setImmediate as tick } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startGateway, user } from '../support/gateway.js';
import { damaged } from '../support/mutation.js';
import { everyFile } from '../support/scratch.js';
import { startStream, wireFormOf } from '../support/upstream.js';

const RUNS = { numRuns: Number(process.env.PROPERTY_RUNS ?? 25) };
const chatText = (event) => event.choices?.[0]?.delta.content;
/** Each way through the gateway: its route, its model, and the text that an event shows. */
const WAYS = [
  ['/v1/chat/completions', 'm', chatText],
  ['/v1/chat/completions', 'claude/m', chatText],
  ['/v1/messages', 'claude/m', (event) => event.delta?.text],
  ['/v1/responses', 'm', (event) => (event.type === 'response.output_text.delta' ? event.delta : '')],
] as const;

const awkward = fc.constantFrom(
  '海',
  '😀',
  '\n',
  '\n\n',
  '\r',
  '\u2028',
  'data: [DONE]',
  ': ',
  '"',
  '\\',
  'a',
);
const reply = fc.array(awkward, { maxLength: 12 }).map((pieces) => `<${pieces.join('')}>`);
const answer = fc.record({ text: reply, thinking: fc.option(fc.constant('Hmm.'), { nil: undefined }) });

async function start(route: string, model: string) {
  const gateway = await startGateway();
  let asked = 0;
  /** Streams one turn of a new window from an upstream that `send` plays. */
  async function ask(send: Parameters<typeof gateway.upstream.script.push>[0]) {
    const question = `Question ${++asked}`;
    gateway.upstream.script.push(send);
    const history = { [route.endsWith('responses') ? 'input' : 'messages']: [user(question)] };
    const response = await gateway.post(
      route,
      { model, stream: true, max_tokens: 9, ...history },
      { headers: { 'x-keepsake-window-id': question } },
    );
    const data: string[] = [];
    createParser({ onEvent: (event) => data.push(event.data) }).feed(await response.text());
    const archived = gateway.archived().find(([first]) => first === question)?.[1];
    return { status: response.status, data, archived };
  }
  return { ask, log: () => everyFile(gateway.places.state)['owner.log'] ?? '' };
}

it.each(WAYS)(
  '%s for %s gives one answer however its stream is cut and spelled',
  async (route, model, textOf) => {
    const { ask } = await start(route, model);
    const spelling = fc.record({
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      bom: fc.constantFrom('', '\ufeff'),
      between: fc.constantFrom('', ': ping\n\n', '\n', 'id: 7\nretry: 10\n\n'),
      space: fc.constantFrom(' ', ''),
      sizes: fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 }),
    });
    await fc.assert(
      fc.asyncProperty(answer, spelling, async (given, { lineEnd, bom, between, space, sizes }) => {
        const { data, archived } = await ask(async ({ url }, response) => {
          const frames = wireFormOf(url, given).frames.map((frame) =>
            frame.replace(/^data: /m, `data:${space}`),
          );
          const bytes = Buffer.from(bom + frames.join(between).replaceAll('\n', lineEnd));
          startStream(response, []);
          for (let [at, n] = [0, 0]; at < bytes.length; await tick()) {
            const size = sizes[n++ % sizes.length]!;
            response.write(bytes.subarray(at, at + size));
            at += size;
          }
          return response.end();
        });
        const shown = data
          .filter((event) => event !== '[DONE]')
          .map((event) => textOf(JSON.parse(event)) ?? '');
        expect([shown.join(''), archived]).toEqual([given.text, given.text]);
      }),
      RUNS,
    );
  },
);

it.each(WAYS)(
  '%s for %s archives all of an answer that breaks off, or says that it did',
  async (route, model) => {
    const { ask } = await start(route, model);
    await fc.assert(
      fc.asyncProperty(answer, fc.nat(999), async (given, thousandths) => {
        const { data, archived } = await ask(({ url }, response) => {
          const bytes = Buffer.from(wireFormOf(url, given).frames.join(''));
          return startStream(response, []).end(bytes.subarray(0, (bytes.length * thousandths) / 1000));
        });
        if (archived === undefined) expect(data.at(-1)).toContain('broke off');
        else expect(archived).toBe(given.text);
      }),
      RUNS,
    );
  },
);

it.each(WAYS)('%s for %s ends its stream whatever the events hold', async (route, model) => {
  const { ask, log } = await start(route, model);
  const upstreamRoute = model === 'm' ? route : '/v1/messages';
  const calls = [{ id: 'c', name: 'weather', input: { city: '青岛' } }];
  const events = wireFormOf(upstreamRoute, { text: 'Sunny.', thinking: 'Hmm.', calls })
    .frames.map((frame) => /^data: (.*)/m.exec(frame)![1]!)
    .map((data) => (data === '[DONE]' ? data : JSON.parse(data)));
  await fc.assert(
    fc.asyncProperty(damaged(events), async (sent) => {
      const frames = [sent]
        .flat()
        .map((event) => `data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`);
      const { status, data } = await ask((_request, response) => startStream(response, frames).end());
      expect([status, data.length > 0]).toEqual([200, true]);
      expect(data.at(-1)).not.toMatch(/Cannot (read|convert)|is not (a function|iterable)/);
      expect(log()).not.toContain('warn');
    }),
    RUNS,
  );
});
