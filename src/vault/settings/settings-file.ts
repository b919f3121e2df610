import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { isObject, valueAt } from '../../base/json.js';
import { decodeText, encodeText } from '../encoding.js';
import { mappingValues, normalKey, parseMapping } from '../front-matter.js';
import { FileFault } from '../problems.js';
import { patchYaml } from '../yaml-patch.js';

export interface ReadSettings<T> {
  /** `undefined` when the file could not be read at all. */
  settings: T | undefined;
  faults: FileFault[];
}

/** Removes the value at the path, or the nearest thing above it that exists. */
function drop(holder: unknown, [key, ...rest]: readonly PropertyKey[]): boolean {
  if (Array.isArray(holder) && typeof key === 'number')
    return drop(holder[key], rest) || holder.splice(key, 1).length > 0;
  if (!isObject(holder) || key === undefined) return false;
  const name = Object.keys(holder).find((written) => normalKey(written) === normalKey(String(key)));
  return name !== undefined && (drop(holder[name], rest) || delete holder[name]);
}

/** Reads a settings file. A bad value is reported and takes its default; the others still hold. */
export function readSettings<T>(bytes: Buffer | undefined, schema: z.ZodType<T>): ReadSettings<T> {
  const faults: FileFault[] = [];
  try {
    const values = bytes ? mappingValues(parseMapping(decodeText(bytes).text)) : {};
    for (;;) {
      const result = schema.safeParse(values);
      if (result.success) return { settings: result.data, faults };
      const { path = [], message = '' } = result.error.issues[0] ?? {};
      faults.push(new FileFault('settings', `${path.join('.')}: ${message}`));
      if (!drop(values, path)) return { settings: undefined, faults };
    }
  } catch (error) {
    if (error instanceof FileFault) return { settings: undefined, faults: [error] };
    throw error;
  }
}

/** The file with one setting changed (`undefined` restores its default). Refuses an unknown key or bad value. */
export function changeSetting<T>(
  bytes: Buffer | undefined,
  schema: z.ZodType<T>,
  path: readonly string[],
  value: unknown,
): Buffer {
  const before = readSettings(bytes, schema);
  if (!before.settings)
    throw new KeepsakeError('invalid', `Mend the settings file first. ${before.faults[0]?.message}`);
  const decoded = decodeText(bytes ?? Buffer.alloc(0));
  const next = encodeText({ ...decoded, text: patchYaml(decoded.text, path, value) });
  const after = readSettings(next, schema);
  const fresh = after.faults.find((fault) => !before.faults.some(({ message }) => message === fault.message));
  if (fresh) throw new KeepsakeError('invalid', fresh.message);
  const ignored =
    valueAt(after.settings, path) === undefined && isDeepStrictEqual(after.settings, before.settings);
  if (value !== undefined && ignored)
    throw new KeepsakeError('invalid', `There is no setting "${path.join('.')}".`);
  return next;
}
