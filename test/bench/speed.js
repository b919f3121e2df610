// Every figure of "Speed" in docs/benchmarks.md. Times are median / p95.
// Usage: npm run bench:speed -- [ROW[:SIZE,SIZE]]... [--cache DIR] [--minutes N] [--profile DIR]
// A size is a number of records, or RECORDS+MESSAGES. With no row, all run at their usual sizes.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { dailyRow, modelRow } from './speed-daily.js';
import { keywordRow, vectorRow } from './speed-engines.js';
import { loadRow, soakRow } from './speed-load.js';
import { mcpRow } from './speed-mcp.js';
import { idleRow, releaseRow } from './speed-release.js';
import { RELEASE, releaseRival } from './speed-rivals.js';
import { runtimeRow } from './speed-runtimes.js';

const script = (path, ...args) =>
  execFileSync(process.execPath, [fileURLToPath(new URL(path, import.meta.url)), ...args], {
    stdio: 'inherit',
  });

function gatewayRow({ records, cache }) {
  console.log(RELEASE);
  script('gateway/speed.js', String(records), '100', releaseRival(cache));
  console.log('This build');
  script('gateway/speed.js', String(records), '100');
}

const ROWS = {
  keywords: [keywordRow, '1000,10000,100000'],
  vectors: [vectorRow, '1000,10000,100000'],
  mcp: [mcpRow, '10000'],
  daily: [dailyRow, '1000,10000,100000,100000+1000000'],
  models: [modelRow, '10000,100000'],
  release: [releaseRow, '10000+150000,100000,100000+1000000'],
  idle: [idleRow, '1000'],
  runtimes: [runtimeRow, '100'],
  hook: [() => script('hook.js'), '1000'],
  gateway: [gatewayRow, '10000'],
  load: [loadRow, '10000'],
  soak: [soakRow, '10000'],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cache: { type: 'string', default: join(tmpdir(), 'keepsake-speed') },
    minutes: { type: 'string', default: '10' },
    profile: { type: 'string' },
  },
});
const runs = (positionals.length > 0 ? positionals : Object.keys(ROWS)).flatMap((given) => {
  const [, name, sizes] = /^(\w+)(?::(\d+(?:[+,]\d+)*))?$/.exec(given) ?? [];
  if (!Object.hasOwn(ROWS, name))
    throw new Error(`"${given}" is not ROW or ROW:SIZE. The rows: ${Object.keys(ROWS).join(', ')}.`);
  return (sizes ?? ROWS[name][1]).split(',').map((size) => [name, ...size.split('+').map(Number)]);
});

console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
for (const [name, records, messages = 0] of runs) {
  console.log(
    `\n${name}: ${records} records, ${messages} messages (load average ${loadavg()[0].toFixed(1)})`,
  );
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'keepsake-bench-')));
  try {
    await ROWS[name][0]({ ...values, scratch, records, messages });
  } catch (error) {
    console.error(error);
    process.exit(1);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
