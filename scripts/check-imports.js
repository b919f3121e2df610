// The import-direction rule of docs/architecture.md: a part imports only the parts listed before it.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';

const PARTS = `base vault models search sync memory recall events companion transfer
  operations server client cli`.split(/\s+/);
const IMPORT = /^(?:import|export)\s+(type\s)?(?:[^;'"]*?\sfrom\s+)?'([^']+)'|\bimport\('([^']+)'\)/gm;

function fault(file, { typeOnly, lazy, specifier }) {
  const part = file.split('/')[0];
  if (!specifier.startsWith('.')) {
    const builtinsOnly = part === 'base' || part === 'client';
    return builtinsOnly && !typeOnly && !isBuiltin(specifier) ? 'only Node built-ins may load here' : null;
  }
  const target = posix.join(posix.dirname(file), specifier).split('/')[0];
  if (PARTS.indexOf(target) > PARTS.indexOf(part)) return `${part}/ comes before ${target}/`;
  if (typeOnly || target === part || target === 'base') return null;
  if (part === 'client') return 'client/ loads only base/';
  return part === 'cli' && target !== 'client' && !lazy ? 'cli/ loads other parts with import()' : null;
}

const source = process.argv[2] ?? 'src';
for (const entry of readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
  const file = entry.replaceAll('\\', '/');
  const faults = PARTS.includes(file.split('/')[0]) ? [] : ['lies outside every known part'];
  for (const [, typeOnly, eager, lazy] of readFileSync(join(source, file), 'utf8').matchAll(IMPORT)) {
    const reason = fault(file, { typeOnly, lazy, specifier: eager ?? lazy });
    if (reason) faults.push(`imports ${eager ?? lazy}: ${reason}`);
  }
  for (const text of faults) console.error(`${source}/${file} ${text}`);
  if (faults.length > 0) process.exitCode = 1;
}
