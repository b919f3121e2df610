import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/places.js';

const tables = new Map<string, Int32Array>();

/** An array that a script of `scripts/` has written below `dist/`, read when it is first asked for. */
export function builtTable(name: string): Int32Array {
  let table = tables.get(name);
  if (!table) {
    table = new Int32Array(new Uint8Array(readFileSync(join(PACKAGE_ROOT, 'dist', `${name}.bin`))).buffer);
    tables.set(name, table);
  }
  return table;
}
