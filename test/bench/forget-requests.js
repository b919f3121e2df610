// How often a request to forget is recognised, and how often something else is taken for one.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { askedIn } from '../../dist/features/forget/asking.js';

const sets = parse(readFileSync(new URL('forget-requests.yaml', import.meta.url), 'utf8'));
for (const [name, texts] of Object.entries(sets)) {
  const taken = texts.filter((text) => askedIn(text));
  console.log(`${name}: ${taken.length} of ${texts.length} taken for a request`);
  if (process.argv.includes('--faults'))
    for (const text of texts) if (taken.includes(text) !== (name === 'asks')) console.log(`  ${text}`);
}
