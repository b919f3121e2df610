// First indexing, and search through stdio MCP, beside basic-memory on a copy of the same notes.
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { COMMAND_FILE } from '../../dist/base/places.js';
import { queries } from './speed-corpus.js';
import { startAndAsk } from './speed-daily.js';
import { figure, orNotRun, ratios, report, spread, timed, timesOf } from './speed-measure.js';
import { pythonRival } from './speed-rivals.js';
import { cachedVault } from './speed-vault.js';

async function searchThrough(server, name, input, hitsOf) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  try {
    const counts = [];
    const times = await timesOf(
      queries(220, 8),
      async ({ keywords }) => {
        const result = await client.callTool({ name, arguments: { query: keywords, ...input } });
        if (result.isError) throw new Error(result.content[0].text);
        counts.push(hitsOf(result.structuredContent).length);
      },
      20_000,
    );
    return { times, hits: `${figure(counts.reduce((sum, count) => sum + count) / counts.length)} hits each` };
  } finally {
    await client.close();
  }
}

export async function mcpRow(options) {
  const vault = await cachedVault(options.cache, options);
  const { owner, ms } = await startAndAsk(options, vault);
  report('Keepsake: first indexing', `${figure(ms / 1000)} s`);
  const server = { command: process.execPath, args: [COMMAND_FILE, 'mcp'], env: owner.env };
  const ours = await searchThrough(server, 'memory_search', { limit: 10 }, ({ hits }) => hits);
  report('Keepsake: keyword search', spread(ours.times), ours.hits);
  await owner.stop();

  await orNotRun('basic-memory', async () => {
    const [command, notes] = [pythonRival(options.cache, 'basic-memory'), join(options.scratch, 'notes')];
    for (const folder of ['scenes', 'events', 'diary', 'daily'])
      cpSync(join(vault, folder), join(notes, folder), { recursive: true });
    const env = {
      PATH: process.env.PATH,
      HOME: options.scratch,
      BASIC_MEMORY_HOME: notes,
      BASIC_MEMORY_SEMANTIC_SEARCH_ENABLED: 'false',
      // It is to contact nobody, and to rewrite no note, as Keepsake does not.
      BASIC_MEMORY_AUTO_UPDATE: 'false',
      BASIC_MEMORY_NO_PROMOS: '1',
      FASTMCP_CHECK_FOR_UPDATES: 'off',
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
      BASIC_MEMORY_ENSURE_FRONTMATTER_ON_SYNC: 'false',
      BASIC_MEMORY_DISABLE_PERMALINKS: 'true',
    };
    const indexing = await timed(() => promisify(execFile)(command, ['reindex', '--search'], { env }));
    report('basic-memory: first indexing', `${figure(indexing / 1000)} s`, `${figure(indexing / ms)}×`);
    // Or its start-up scan would run while it is being timed.
    const quiet = { ...env, BASIC_MEMORY_INDEX_CHANGES: 'false' };
    const input = { search_type: 'text', output_format: 'json', page_size: 10 };
    const theirs = await searchThrough(
      { command, args: ['mcp'], env: quiet },
      'search_notes',
      input,
      ({ result }) => result.results,
    );
    report(
      'basic-memory: keyword search',
      spread(theirs.times),
      ratios(theirs.times, ours.times),
      theirs.hits,
    );
  });
}
