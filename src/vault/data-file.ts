import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { z } from 'zod';
import { PACKAGE_ROOT } from '../base/places.js';

/** A YAML file that ships in `data/`, read when it is first asked for. */
export function dataFile<T>(name: string, schema: z.ZodType<T>): () => T {
  let value: T | undefined;
  return () => {
    value ??= schema.parse(parse(readFileSync(join(PACKAGE_ROOT, 'data', name), 'utf8')));
    return value;
  };
}
