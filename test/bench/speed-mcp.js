// First indexing, and search through stdio MCP, beside basic-memory on a copy of the same notes.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { COMMAND_FILE } from '../../dist/base/places.js';
import { unitVector } from '../../dist/models/types.js';
import { tokenize } from '../../dist/search/tokenizer.js';
import { queries } from './speed-corpus.js';
import { startAndAsk } from './speed-daily.js';
import { figure, orNotRun, ratios, report, spread, timed, timesOf } from './speed-measure.js';
import { pythonRival } from './speed-rivals.js';
import { cachedVault } from './speed-vault.js';

const WIDTH = 384;
const PATIENCE = { timeout: 300_000 };

const languageOf = (text) => (/\p{sc=Han}/u.test(text) ? 'Chinese' : 'English');

/** Each language is timed apart, or a contender that is slow in one would spend its whole budget there. */
async function searchThrough(server, name, input, hitsOf) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }), PATIENCE);
  try {
    const measured = [];
    for (const language of ['English', 'Chinese']) {
      const counts = [];
      const times = await timesOf(
        queries(400, 8).filter(({ keywords }) => languageOf(keywords) === language),
        async ({ keywords }) => {
          const result = await client.callTool(
            { name, arguments: { query: keywords, ...input } },
            undefined,
            PATIENCE,
          );
          if (result.isError) throw new Error(result.content[0].text);
          counts.push(hitsOf(result.structuredContent).length);
        },
        60_000,
      );
      const hits = figure(counts.reduce((sum, count) => sum + count) / counts.length);
      measured.push({ language, times, found: `${times.length} queries, ${hits} hits each` });
    }
    return measured;
  } finally {
    await client.close();
  }
}

/** An embeddings service that hashes words, so that both sides are timed with a model that costs next to nothing. */
async function scriptedEmbedder() {
  const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const data = [(await json(request)).input].flat().map((text, index) => {
      const embedding = Array(WIDTH).fill(0.01);
      for (const term of tokenize(text)) embedding[crc32(term) % WIDTH] += crc32(term) >>> 31 ? 1 : -1;
      return { index, embedding: [...unitVector(embedding)] };
    });
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ data }));
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/v1`;
}

export async function mcpRow(options) {
  const [vault, url] = [await cachedVault(options.cache, options), await scriptedEmbedder()];
  const { owner, ms } = await startAndAsk(options, vault);
  report('Keepsake: first indexing', `${figure(ms / 1000)} s`);
  const server = { command: process.execPath, args: [COMMAND_FILE, 'mcp'], env: owner.env };
  const search = () => searchThrough(server, 'memory_search', { limit: 10 }, ({ hits }) => hits);
  const ours = { text: await search() };
  await owner.call('config_set', {
    key: 'embedder',
    value: { url, model: 'words', unrelated: 0, relevant: 0.3 },
  });
  const { models, missing } = await owner.call('vault_status', { wait: true });
  if (!models.embedder) throw new Error(missing.join(' '));
  ours.hybrid = await search();
  for (const [type, measured] of Object.entries(ours))
    for (const { language, times, found } of measured)
      report(`Keepsake: ${type}, ${language}`, spread(times), found);
  await owner.stop();

  await orNotRun('basic-memory', async () => {
    const [command, notes] = [pythonRival(options.cache, 'basic-memory'), join(options.scratch, 'notes')];
    for (const folder of ['scenes', 'events', 'diary', 'daily'])
      cpSync(join(vault, folder), join(notes, folder), { recursive: true });
    const env = {
      PATH: process.env.PATH,
      HOME: options.scratch,
      BASIC_MEMORY_HOME: notes,
      BASIC_MEMORY_SEMANTIC_EMBEDDING_PROVIDER: 'openai',
      BASIC_MEMORY_SEMANTIC_EMBEDDING_API_BASE: url,
      BASIC_MEMORY_SEMANTIC_EMBEDDING_API_KEY: 'none',
      BASIC_MEMORY_SEMANTIC_EMBEDDING_DIMENSIONS: String(WIDTH),
      BASIC_MEMORY_SEMANTIC_EMBEDDING_BATCH_SIZE: '64',
      BASIC_MEMORY_SEMANTIC_EMBEDDING_SYNC_BATCH_SIZE: '64',
      // Or its start-up scan would run while it is being timed.
      BASIC_MEMORY_INDEX_CHANGES: 'false',
      // It is to contact nobody.
      BASIC_MEMORY_AUTO_UPDATE: 'false',
      BASIC_MEMORY_NO_PROMOS: '1',
      FASTMCP_CHECK_FOR_UPDATES: 'off',
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    };
    for (const [type, part] of Object.entries({ text: '--search', hybrid: '--embeddings' })) {
      const indexing = await timed(() =>
        promisify(execFile)(command, ['reindex', part], { env, maxBuffer: 1 << 28 }),
      );
      if (type === 'text')
        report('basic-memory: first indexing', `${figure(indexing / 1000)} s`, `${figure(indexing / ms)}×`);
      const input = { search_type: type, output_format: 'json', page_size: 10 };
      const theirs = await searchThrough(
        { command, args: ['mcp'], env },
        'search_notes',
        input,
        ({ result }) => {
          // It gives a failure as an ordinary answer, in Markdown.
          if (typeof result === 'string') throw new Error(result.trim().split('\n')[0]);
          return result.results;
        },
      );
      for (const [at, { language, times, found }] of theirs.entries())
        report(
          `basic-memory: ${type}, ${language}`,
          spread(times),
          ratios(times, ours[type][at].times),
          found,
        );
    }
  });
}
