import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../base/json.js';
import { mappingValues, parseMapping } from '../../vault/front-matter.js';
import { FileFault } from '../../vault/problems.js';
import { patchYaml } from '../../vault/yaml-patch.js';
import { type Merged, mergeLines } from './text.js';
import { keysOf, mergeValue, valueIn } from './values.js';

export type Values = Record<string, unknown>;

export const valuesOf = (yaml: string): Values => mappingValues(parseMapping(yaml));

/** The task's result, or `undefined` where it meets a file that cannot be read. */
export function unlessFaulty<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch (error) {
    if (error instanceof FileFault) return undefined;
    throw error;
  }
}

function patched(yaml: string, path: string[], present: unknown, wanted: unknown): string {
  if (isDeepStrictEqual(present, wanted)) return yaml;
  if (!isObject(present) || !isObject(wanted)) return patchYaml(yaml, path, wanted, '\n');
  return keysOf(present, wanted).reduce(
    (text, key) => patched(text, [...path, key], valueIn(present, key), valueIn(wanted, key)),
    yaml,
  );
}

/**
 * The values decide, key by key, and `decided` overrules them. The lines are merged as well, so that both
 * sides' comments and quoting survive. Throws a `FileFault` if a side is not a mapping.
 */
export function mergeYaml(
  base: string | undefined,
  first: string,
  second: string,
  decided: Values = {},
): Merged<string> {
  let clash = false;
  const old = unlessFaulty(() => valuesOf(base ?? '')) ?? {};
  const [a, b] = [valuesOf(first), valuesOf(second)];
  const entries = keysOf(a, b).map((key) => [
    key,
    keysOf(decided, { [key]: true }).length === keysOf(decided).length
      ? valueIn(decided, key)
      : mergeValue(key, valueIn(old, key), valueIn(a, key), valueIn(b, key), () => {
          clash = true;
        }),
  ]);
  const wanted = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  const lines = mergeLines(base, first, second).value;
  const value =
    unlessFaulty(() => patched(lines, [], valuesOf(lines), wanted)) ?? patched(first, [], a, wanted);
  return { value, clash };
}
