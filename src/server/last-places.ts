// A vault remembers where it was last served, so that it outlives a lost home or a move.

import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { deviceId } from '../base/daemon-address.js';
import { readIfPresent, writeAtomically } from '../base/files.js';
import { tryParseJson } from '../base/json.js';
import { type Places, stateFolderOf } from '../base/places.js';

const lastPlaces = z.object({
  vault: z.string(),
  home: z.string(),
  device: z.string(),
  /** Of the folder that holds this. A move keeps it, and a copy, which may be on another machine, does not. */
  inode: z.string(),
});

/** Gives a lost home its device id back, and a moved vault its tokens and caches. For the holder of the lock. */
export async function resumePlaces(places: Places): Promise<void> {
  const { vault, home, state, runtime } = places;
  const [file, inode] = [join(runtime, 'places.json'), String(statSync(runtime, { bigint: true }).ino)];
  const text = readIfPresent(file)?.toString() ?? '';
  const read = lastPlaces.safeParse(tryParseJson(text)).data;
  const last = read?.inode === inode && read.home === home ? read : undefined;
  const former = last && stateFolderOf(home, last.vault);
  if (former && former !== state && existsSync(former) && !existsSync(join(last.vault, '.keepsake'))) {
    mkdirSync(state, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(former))
      if (!existsSync(join(state, name))) renameSync(join(former, name), join(state, name));
  }
  const now = JSON.stringify({ vault, home, device: deviceId(places, last?.device), inode });
  if (now !== text) await writeAtomically(file, now);
}
