import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** `startDaemon` of the Keepsake built in a folder, which may be 971f7e3, where it has another name. */
export async function loadDaemon(build) {
  const file = ['bundle/index.js', 'server/owner.js']
    .map((name) => resolve(build, 'dist', name))
    .find(existsSync);
  const { startDaemon, startOwner } = await import(pathToFileURL(file));
  return startDaemon ?? startOwner;
}
