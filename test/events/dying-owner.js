// An owner that settles Events, and is killed just after the first durable write that no earlier one has made.
import { appendFileSync, readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { digest } from '../../dist/base/hash.js';
import { resolvePlaces } from '../../dist/base/places.js';
import { compose } from '../../dist/server/compose.js';

const [, , seenFile] = process.argv;
const { rename } = fs;
fs.rename = async (from, to) => {
  await rename(from, to);
  const kind = /[\\/](jobs|events|tracks|settlements)[\\/](?!jobs)/.exec(to)?.[1];
  const write = `${kind} ${digest(to + readFileSync(to))}\n`;
  if (!kind || readFileSync(seenFile, 'utf8').includes(write)) return;
  appendFileSync(seenFile, write);
  process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();

const running = compose({ places: resolvePlaces(process.env), env: process.env });
await running.ready;
await running.services.events.run('all');
await running.close();
