// The rules of docs/architecture.md: parts import upwards only, features meet through index.ts without circles,
// and whatever lies behind the gate is read through a view.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';

const PARTS = `base vault models search sync access recall operations features
  gateway server client cli`.split(/\s+/);
const GATED = ['recall', 'operations', 'features', 'gateway'];
const IMPORT = /^(?:import|export)\s+(type\s)?(?:[^;'"]*?\sfrom\s+)?'([^']+)'|\bimport\('([^']+)'\)/gm;
/** Reading either as a property, taking it apart from a vault, or naming its class. */
const UNGATED =
  /\.(catalog|archive)\b(?!\s*\?\?)|\{[\w\s,]*\b(catalog|archive)\b[\w\s,]*\}(: Vault| = .*[vV]ault)|\/(catalog|archive)\.js'/;

const featureOf = (file) => /^features\/([^/]+)\//.exec(file)?.[1];
/** For each feature, the others that it uses. */
const uses = new Map();

function fault(file, { typeOnly, lazy, specifier }) {
  const part = file.split('/')[0];
  if (!specifier.startsWith('.')) {
    const builtinsOnly = part === 'base' || part === 'client';
    return builtinsOnly && !typeOnly && !isBuiltin(specifier) ? 'only Node built-ins may load here' : null;
  }
  const path = posix.join(posix.dirname(file), specifier);
  const [target, own, other] = [path.split('/')[0], featureOf(file), featureOf(path)];
  if (file === 'vault/declared-kinds.ts')
    return path.endsWith('/kinds.js') ? null : 'only kinds are gathered here';
  if (own && file.endsWith('/kinds.ts') && own !== other && !path.startsWith('vault/schemas/'))
    return 'a kinds.ts loads only vault/schemas/';
  if (PARTS.indexOf(target) > PARTS.indexOf(part)) return `${part}/ comes before ${target}/`;
  if (own && /^features\/[^/]+$/.test(path)) return 'the registry comes after every feature';
  if (other && other !== own && !lazy) {
    if (own) uses.set(own, (uses.get(own) ?? new Set()).add(other));
    if (path !== `features/${other}/index.js`) return 'a feature is used through its index.ts';
  }
  if (typeOnly || target === part || target === 'base') return null;
  if (part === 'client') return 'client/ loads only base/';
  return part === 'cli' && target !== 'client' && !lazy ? 'cli/ loads other parts with import()' : null;
}

function circleFrom(trail) {
  for (const next of uses.get(trail.at(-1)) ?? []) {
    const circle =
      next === trail[0] ? [...trail, next] : !trail.includes(next) && circleFrom([...trail, next]);
    if (circle) return circle;
  }
}

const source = process.argv[2] ?? 'src';
const faults = [];
for (const entry of readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
  const file = entry.replaceAll('\\', '/');
  const [part, text] = [file.split('/')[0], readFileSync(join(source, file), 'utf8')];
  if (!PARTS.includes(part)) faults.push(`${file} lies outside every known part`);
  if (GATED.includes(part) && UNGATED.test(text))
    faults.push(`${file} reaches the catalog or the archive: read them through a view`);
  for (const [, typeOnly, eager, lazy] of text.matchAll(IMPORT)) {
    const reason = fault(file, { typeOnly, lazy, specifier: eager ?? lazy });
    if (reason) faults.push(`${file} imports ${eager ?? lazy}: ${reason}`);
  }
}
const circle = [...uses.keys()].map((feature) => circleFrom([feature])).find(Boolean);
if (circle) faults.push(`features/ has a circle: ${circle.join(' > ')}`);
for (const text of faults) console.error(`${source}/${text}`);
if (faults.length > 0) process.exitCode = 1;
