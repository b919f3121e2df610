// The entry of the Claude Code and Codex plugins. A host runs its own copy of a plugin, so this finds Keepsake
// and hands over to its command, in the same process and with the same arguments.
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf } from '../src/base/errors.js';
import { findInstallation } from '../src/base/installation.js';

try {
  const folder = findInstallation(process.env, fileURLToPath(import.meta.url));
  await import(pathToFileURL(join(folder, 'bin', 'keepsake.js')).href);
} catch (error) {
  console.error(`keepsake: ${messageOf(error)}`);
  if (process.argv[2] === 'hook') console.log('{}');
  else process.exitCode = 1;
}
