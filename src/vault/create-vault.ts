import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { KeepsakeError } from '../base/errors.js';
import { writeAtomically } from '../base/files.js';
import { KIND_NAMES, KINDS } from './kinds.js';
import { SETTINGS_PATH, TRANSCRIPT_FOLDER } from './layout.js';
import { OWN_NOTES_PATH, ownNotesList } from './own-notes.js';
import { settingsSchema } from './settings/schema.js';
import { changeSetting } from './settings/settings-file.js';
import { TEMPLATE } from './template.js';

export interface Profile {
  user?: string | undefined;
  assistant?: string | undefined;
  language?: string | undefined;
  timeZone?: string | undefined;
  /** Folders whose notes can be recalled. */
  recall?: string[] | undefined;
}

export function isVault(root: string): boolean {
  return existsSync(join(root, SETTINGS_PATH));
}

/** The language and zone of this machine. */
export function systemProfile(): { language: string; timeZone: string } {
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    language: locale.startsWith('zh') ? 'zh' : 'en',
    timeZone: timeZone?.includes('Unknown') ? 'UTC' : timeZone || 'UTC',
  };
}

function settingsFor(profile: Profile): Buffer {
  const system = systemProfile();
  const choices: [string[], string | string[] | undefined][] = [
    [['language'], profile.language ?? system.language],
    [['time_zone'], profile.timeZone ?? system.timeZone],
    [['names', 'user'], profile.user],
    [['names', 'assistant'], profile.assistant],
    [['recall', 'folders'], profile.recall],
  ];
  return choices.reduce<Buffer>(
    (bytes, [path, value]) => (value ? changeSetting(bytes, settingsSchema, path, value) : bytes),
    readFileSync(join(TEMPLATE, SETTINGS_PATH)),
  );
}

/** Makes a folder a vault by adding what the template has and the folder lacks. No existing file is touched. */
export async function createVault(root: string, profile: Profile = {}): Promise<void> {
  if (statSync(root, { throwIfNoEntry: false })?.isFile())
    throw new KeepsakeError('invalid', `${root} is a file. A vault is a folder.`);
  const settings = settingsFor(profile);
  mkdirSync(root, { recursive: true });
  const present = new Set(readdirSync(root).map((name) => name.toLowerCase()));
  for (const folder of [TRANSCRIPT_FOLDER, ...KIND_NAMES.map((kind) => KINDS[kind].folder)])
    if (!present.has(folder.split('/')[0] ?? '')) mkdirSync(join(root, folder), { recursive: true });
  for (const name of readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' })) {
    // npm leaves git's own files out of a package, so the template has them without their dot.
    const target = name.replace(/^git(?=ignore$|attributes$)/, '.git');
    const taken = present.has(target.split(/[\\/]/)[0]?.toLowerCase() ?? '');
    if (name !== SETTINGS_PATH && !taken && statSync(join(TEMPLATE, name)).isFile())
      await writeAtomically(join(root, target), readFileSync(join(TEMPLATE, name)));
  }
  if (!present.has(OWN_NOTES_PATH))
    await writeAtomically(join(root, OWN_NOTES_PATH), ownNotesList(root, !isVault(root)));
  // Last, because it is what makes the folder a vault.
  if (!isVault(root)) await writeAtomically(join(root, SETTINGS_PATH), settings);
}
