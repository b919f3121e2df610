import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import type { Vault } from '../vault/vault.js';

const name = z.enum([
  'remembered',
  'remember_what',
  'not_remembered',
  'paused',
  'unpaused',
  'resume_prompt',
  'resume_heading',
  'resume_empty',
  'time',
  'image',
  'image_unread',
]);
const inOneLanguage = z.record(name, z.string());
const phrases = dataFile('gateway.yaml', z.object({ en: inOneLanguage, zh: inOneLanguage }));

/** The phrase in the vault's language, with `value` in its one gap. */
export function phrase(vault: Vault, wanted: z.output<typeof name>, value = ''): string {
  return phrases()[vault.settings.language][wanted].replace(/\{\w+\}/, () => value);
}
