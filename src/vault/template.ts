import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/places.js';

export const TEMPLATE = join(PACKAGE_ROOT, 'vault-template');

export const templateFile = (name: string): Buffer => readFileSync(join(TEMPLATE, name));
