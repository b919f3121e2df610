// Gateway streams while the owner imports and syncs, and a soak.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { queries, record, sitting } from './speed-corpus.js';
import { megabytesIn, startAndAsk } from './speed-daily.js';
import { figure, quantile, report, spread, timed } from './speed-measure.js';
import { generateVault, recordFile, write } from './speed-vault.js';

const STREAMS = 50;
const CHUNKS = 100;
const CHUNK_GAP_MS = 30;
const IMPORTED_MESSAGES = 50_000;
const PULLED_RECORDS = 2000;

/** An owner with a git remote, in front of an upstream whose every chunk says when it was sent. */
async function withChats(options, chunks, use) {
  const upstream = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    await text(request);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (choice) =>
      response.write(
        `data: ${JSON.stringify({ sent: performance.now(), choices: [{ index: 0, ...choice }] })}\n\n`,
      );
    for (let chunk = 0; chunk < chunks; chunk++, await delay(CHUNK_GAP_MS))
      send({ delta: { content: `word${chunk} ` } });
    send({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  }).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  const [vault, remote] = [join(options.scratch, 'vault'), join(options.scratch, 'remote.git')];
  await generateVault(vault, options);
  const { owner } = await startAndAsk(options, vault, {
    KEEPSAKE_UPSTREAM_URL: `http://127.0.0.1:${upstream.address().port}/v1`,
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], {
      env: owner.env,
    });
  git('init', '-q', '--bare', '-b', 'main', remote);
  await owner.call('sync_remote', { url: remote });
  await owner.call('sync', {});
  const { token } = await owner.call('token_create', { role: 'agent' });
  let turns = 0;

  /** How long the first chunk took, and how late each was. */
  async function chat(window) {
    const messages = [{ role: 'user', content: queries(1, 100 + turns++)[0].question }];
    const [started, lags] = [performance.now(), []];
    const response = await fetch(`${owner.url}/v1/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'x-keepsake-window-id': `window ${window}` },
      body: JSON.stringify({ model: 'bench', stream: true, messages }),
    });
    let [first, rest] = [undefined, ''];
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      first ??= performance.now() - started;
      const events = (rest + piece).split('\n\n');
      rest = events.pop();
      for (const event of events)
        if (event.startsWith('data: {')) lags.push(performance.now() - JSON.parse(event.slice(6)).sent);
    }
    if (lags.length !== chunks + 1) throw new Error(`A stream ended after ${lags.length} chunks. ${rest}`);
    return { first, lags };
  }
  await use({ owner, vault, remote, git, chat });
  await owner.stop();
  upstream.close();
}

export function loadRow(options) {
  return withChats(options, CHUNKS, async ({ owner, remote, git, chat }) => {
    const [path, other] = [join(options.scratch, 'chats.jsonl'), join(options.scratch, 'other')];
    writeFileSync(path, '');
    for (let number = 0; number < IMPORTED_MESSAGES / 50; number++)
      appendFileSync(
        path,
        sitting(number, 50, number / 1000)
          .map((message) => `${JSON.stringify({ conversation: `old ${number}`, ...message })}\n`)
          .join(''),
      );
    async function during(label, work) {
      const chats = [];
      let working = true;
      const streams = Array.from({ length: STREAMS }, async (_, window) => {
        await delay((window * CHUNKS * CHUNK_GAP_MS) / STREAMS);
        do chats.push(await chat(window));
        while (working);
      });
      await delay(CHUNKS * CHUNK_GAP_MS);
      await owner.ask('stall');
      const ms = await timed(work);
      const longest = await owner.ask('stall');
      working = false;
      await Promise.all(streams);
      const lags = chats.flatMap((one) => one.lags);
      report(
        label,
        `${figure(ms / 1000)} s`,
        `${chats.length} whole streams`,
        `first token ${spread(chats.map(({ first }) => first))}`,
        `chunks late by ${spread(lags)}, at most ${figure(quantile(lags, 1))}`,
        `longest stall ${figure(longest)} ms`,
      );
    }
    await during(`${STREAMS} streams alone`, () => delay(3000));
    // So that the owner is not pushing at the same moment as the other machine.
    await owner.call('sync', {});
    git('clone', '-q', remote, other);
    for (let number = 0; number < PULLED_RECORDS; number++)
      write(other, ...Object.values(recordFile(1e6 + number)));
    git('-C', other, 'add', '.');
    git('-C', other, 'commit', '-qm', 'Add records');
    git('-C', other, 'pull', '-q', '--rebase');
    git('-C', other, 'push', '-q');
    await during(`and importing ${figure(IMPORTED_MESSAGES)} messages`, () =>
      owner.call('import_path', { path, write: true }),
    );
    await during(`and syncing, ${figure(PULLED_RECORDS)} files pulled`, () => owner.call('sync', {}));
    const { records, messages } = await owner.call('vault_status', {});
    report('The vault then holds', `${records} records`, `${messages} messages`);
  });
}

/** Chats, recalls, searches, writes and edits without a pause of note. Only the transcripts are meant to grow. */
export function soakRow(options) {
  return withChats(options, 2, async ({ owner, vault, chat }) => {
    const started = performance.now();
    for (let sample = 1, round = 0; sample <= 10; sample++) {
      for (; performance.now() - started < sample * options.minutes * 6000; round++) {
        const [{ question }] = queries(1, -round - 1);
        await chat(round % 20);
        await owner.call('hook_recall', { query: question, session_id: `session ${round}` });
        await owner.call('source_message_search', { query: question });
        const { id, rev, path } = await owner.call('write_scene', {
          content: record(2e6 + round).body,
          operation_id: `write ${round}`,
        });
        await owner.call('edit_memory', { identifier: id, rev, content: record(3e6 + round).body });
        rmSync(join(vault, path));
        write(vault, 'scenes/edited.md', record(4e6 + round).body);
        await delay(150);
      }
      const { rss, live, handles } = await owner.ask('memory');
      report(
        `${figure((sample * options.minutes) / 10)} min, ${round} rounds`,
        `${figure(rss)} MB resident`,
        `live ${figure(live)} MB`,
        `${handles} handles`,
        `state ${figure(megabytesIn(owner.places.state))} MB`,
      );
    }
  });
}
