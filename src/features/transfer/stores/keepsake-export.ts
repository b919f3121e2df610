import { KeepsakeError } from '../../../base/errors.js';
import { compareText } from '../../../base/text.js';
import { placementOf, SETTINGS_PATH } from '../../../vault/layout.js';
import { isKnownFormat, settingsSchema } from '../../../vault/settings/schema.js';
import { readSettings } from '../../../vault/settings/settings-file.js';
import { isExported } from '../export.js';
import { leftOut } from '../found.js';
import { wholeFile } from '../source/source.js';
import type { StoreFormat } from './store.js';

const MAX_SETTINGS_BYTES = 1 << 20;

/** What `keepsake export` writes, or another vault's folder. */
export const keepsakeExport: StoreFormat = {
  name: 'Keepsake vault',
  async find({ kind, files }) {
    const file = files.find(({ path }) => path === SETTINGS_PATH);
    if (!file || kind === 'file') return undefined;
    const { settings } = readSettings(await wholeFile(file, MAX_SETTINGS_BYTES), settingsSchema);
    if (!settings || isKnownFormat(settings)) return '';
    throw new KeepsakeError(
      'invalid',
      `This vault has format ${settings.format}, which this Keepsake does not know. Upgrade Keepsake.`,
    );
  },
  *read(_root, { source }) {
    const files = source.files.filter(({ path }) => isExported(path));
    yield leftOut('hidden and temporary files', source.files.length - files.length);
    // The settings decide how the other files read, and the messages which attachments are wanted.
    const rank = (path: string): number =>
      path === SETTINGS_PATH ? 0 : path.startsWith('attachments/') && !placementOf(path) ? 2 : 1;
    files.sort((a, b) => rank(a.path) - rank(b.path) || compareText(a.path, b.path));
    for (const file of files) yield { type: 'file', path: file.path, content: file, restored: true };
  },
};
