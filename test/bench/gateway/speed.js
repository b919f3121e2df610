// What the gateway adds before the first token. Usage: npm run bench:gateway -- [RECORDS] [TURNS] [ANOTHER CHECKOUT]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { withGateway } from './served.js';

const [records = 10_000, turns = 200] = process.argv.slice(2, 4).map(Number);
const CHUNKS = 5;
const WARM_UP_TURNS = 10;

let seed = 4;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
/** Zipf-like over 20,000 words, of which every third is two Chinese characters. */
function word() {
  const rank = Math.floor(20_000 ** random());
  return rank % 3
    ? `w${rank.toString(36)}`
    : String.fromCharCode(0x4e00 + (rank % 3000), 0x5e00 + (rank >> 4));
}
const words = (count) => Array.from({ length: count }, word).join(' ');

// The upstream sends each chunk only once the client has the one before, so a gateway that buffered would stall.
let received = () => undefined;
const upstream = createServer(async (request, response) => {
  await text(request);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (let sent = 0; sent < CHUNKS; sent++)
    await new Promise((resolve) => {
      received = resolve;
      response.write(
        `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: `${words(12)} ` } }] })}\n\n`,
      );
    });
  response.end('data: [DONE]\n\n');
});
await once(upstream.listen(0, '127.0.0.1'), 'listening');
const direct = `http://127.0.0.1:${upstream.address().port}`;

async function ask(url, apiKey, messages) {
  const body = JSON.stringify({ model: 'm', stream: true, messages });
  const started = performance.now();
  const headers = { authorization: `Bearer ${apiKey}` };
  const response = await fetch(`${url}/v1/chat/completions`, {
    method: 'POST',
    headers,
    body,
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw new Error(await response.text());
  let [firstMs, content] = [undefined, ''];
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    firstMs ??= performance.now() - started;
    content += /"content":"([^"]*)"/.exec(chunk)?.[1] ?? '';
    received();
  }
  return { firstMs, content };
}

const quantile = (values, share) =>
  Number(values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))].toFixed(1));

async function measure({ url, apiKey }, { history, keep }) {
  const messages = Array.from({ length: history }, (_, at) =>
    at % 2 ? { role: 'assistant', content: words(60) } : { role: 'user', content: words(12) },
  );
  const [plain, added] = [[], []];
  for (let turn = -WARM_UP_TURNS; turn < turns; turn++) {
    messages.push({ role: 'user', content: words(12) });
    const sent = turn === -WARM_UP_TURNS ? messages : messages.slice(-keep);
    const without = await ask(direct, '', sent);
    const { firstMs, content } = await ask(url, apiKey, sent);
    messages.push({ role: 'assistant', content });
    if (turn < 0) continue;
    plain.push(without.firstMs);
    added.push(firstMs - without.firstMs);
  }
  return {
    'direct p50 ms': quantile(plain, 0.5),
    'added p50 ms': quantile(added, 0.5),
    'added p95 ms': quantile(added, 0.95),
  };
}

const scenes = Array.from({ length: records }, (_, at) => [`scenes/${at % 100}/${at}.md`, words(60)]);
await withGateway(
  `${direct}/v1`,
  Object.fromEntries(scenes),
  async (gateway) => {
    console.log(
      `${records} records, ${turns} turns a row, no models. No chunk was buffered if the table appears.`,
    );
    console.table({
      'a new chat, last 20 sent': await measure(gateway, { history: 0, keep: 20 }),
      'a new chat, all sent': await measure(gateway, { history: 0, keep: Number.POSITIVE_INFINITY }),
      '5,000 turns, last 20 sent': await measure(gateway, { history: 10_000, keep: 20 }),
    });
  },
  process.argv[4],
);
upstream.close();
upstream.closeAllConnections();
