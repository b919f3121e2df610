// Runs the background prompts through a real OpenAI-compatible server, and prints each answer and what came of them.
// Usage: npm run check:prompts -- URL MODEL [CHAT,…] [JOB,…]
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { fetchRemote } from '../../dist/models/http.js';
import { withGateway } from './gateway/served.js';

const ALL = parse(readFileSync(new URL('prompts-chats.yaml', import.meta.url), 'utf8'));
const [upstream, model, names = Object.keys(ALL).join(), given = 'router,curator,writer,facts'] =
  process.argv.slice(2);
if (!model) throw new Error('Usage: npm run check:prompts -- URL MODEL [CHAT,…] [JOB,…]');
const [chats, jobs] = [names.split(',').map((name) => ALL[name]), given.split(',')];
const runs = [
  jobs.some((job) => job !== 'facts') && {
    call: ['events_run', { include_recent: true }],
    list: ['memory_list', { kind: 'event' }],
  },
  jobs.includes('facts') && { call: ['facts_run', { history: true }], list: ['fact_list', {}] },
].filter(Boolean);

/** Each job asks for a model of its own name, so that its answers can be told apart. */
const relay = createServer(async (request, response) => {
  const body = JSON.parse(await text(request));
  const answer = await fetchRemote(`${upstream}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...body, model }),
  });
  const json = await answer.json();
  const again = body.messages[1].content.includes('"rejected_answer"') ? ', sent back' : '';
  console.log(
    `${body.model}${again}: ${(json.choices?.[0].message.content ?? JSON.stringify(json)).replace(/\s+/g, ' ')}`,
  );
  response.writeHead(answer.status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
});
await once(relay.listen(0, '127.0.0.1'), 'listening');

await withGateway(upstream, {}, async ({ url, keepsake, root }) => {
  const headers = {
    authorization: `Bearer ${keepsake('token', '--role', 'owner')}`,
    'content-type': 'application/json',
  };
  const call = async (name, input) =>
    (
      await fetchRemote(`${url}/api/ops/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
    ).json();
  const lines = chats.flatMap((chat, number) =>
    chat.map((text, at) => ({
      conversation: `chat ${number}`,
      ...(at % 2 ? { role: 'assistant', speaker: 'Ash' } : { role: 'user', speaker: 'Mei' }),
      time: new Date(Date.UTC(2026, 2, 2 + 7 * number, 10, at)).toISOString(),
      text,
    })),
  );
  const path = join(root, 'chats.jsonl');
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  if (/\p{sc=Han}/u.test(chats[0][0])) keepsake('config', 'language', 'zh');
  keepsake('config', 'events.automatic', 'false');
  keepsake('config', 'chat_timeout_seconds', '3000');
  keepsake('config', 'upstreams.relay.url', `http://127.0.0.1:${relay.address().port}/v1`);
  for (const job of jobs) keepsake('config', `chat_models.${job}`, `relay/${job}`);
  await call('import_path', { path, write: true, events: true });
  for (const run of runs) {
    console.log(`${run.call[0]}:`, JSON.stringify(await call(...run.call)));
    const { items, facts } = await call(...run.list);
    for (const { id } of items ?? facts) {
      const { title, date, body, evidence } = await call('read_memory', {
        identifier: id,
        with_evidence: true,
      });
      console.log(`  ${date} ${title} (${evidence.length} messages): ${body}`);
    }
  }
});
relay.close();
