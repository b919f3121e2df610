import { z } from 'zod';
import type { View } from '../access/view.js';
import { dataFile } from '../vault/data-file.js';

const name = z.enum([
  'remembered',
  'remember_what',
  'not_remembered',
  'paused',
  'unpaused',
  'forgot',
  'forget_messages',
  'forget_records',
  'and',
  'forget_rebuilt',
  'forget_left',
  'forget_history',
  'forget_nothing',
  'forget_no_match',
  'forget_offer',
  'forget_confirm',
  'forget_not_offered',
  'forget_declined',
  'not_forgotten',
  'resume_prompt',
  'resume_heading',
  'resume_empty',
  'time',
  'vault_gone',
  'image',
  'image_unread',
]);
const inOneLanguage = z.record(name, z.string());
const phrases = dataFile('gateway.yaml', z.object({ en: inOneLanguage, zh: inOneLanguage }));

/** The phrase in the vault's language, with `value` in its one gap. */
export function phrase(view: View, wanted: z.output<typeof name>, value = ''): string {
  return phrases()[view.settings.language][wanted].replace(/\{\w+\}/, () => value);
}
