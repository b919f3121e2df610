import { z } from 'zod';
import type { Kind } from '../kinds.js';
import { noteKeys, projectProfileKeys, suggestionKeys, todoKeys } from './agent-notes.js';
import { type CommonKeys, commonKeys } from './common.js';
import { eventKeys, sceneKeys, settlementKeys, trackKeys } from './events.js';
import { arcKeys, diaryKeys, dreamKeys, moodKeys, relationKeys, uploadKeys } from './long-memory.js';
import { calendarIn } from './values.js';
import { memoKeys, shadowKeys } from './windows.js';

function build(zone: string) {
  const calendar = calendarIn(zone);
  return {
    scene: sceneKeys(),
    event: eventKeys(),
    memory: noteKeys(),
    user: noteKeys(),
    key: noteKeys(),
    project: noteKeys(),
    daily: noteKeys(),
    project_profile: projectProfileKeys(),
    diary: diaryKeys(calendar),
    arc: arcKeys(calendar),
    relation: relationKeys(),
    todo: todoKeys(calendar),
    suggestion: suggestionKeys(),
    shadow: shadowKeys(),
    memo: memoKeys(calendar),
    dream: dreamKeys(calendar),
    mood: moodKeys(calendar),
    track: trackKeys(),
    settlement: settlementKeys(),
    upload: uploadKeys(),
    document: z.object({}),
  } satisfies Record<Kind, z.ZodType>;
}

/** The keys that only records of one kind have. Every one is optional or has a default. */
export type OwnKeys = { [K in Kind]: z.output<ReturnType<typeof build>[K]> };

export interface Schemas {
  common: z.ZodType<CommonKeys>;
  own: { [K in Kind]: z.ZodType<OwnKeys[K]> };
}

export function schemasIn(zone: string): Schemas {
  return { common: commonKeys(calendarIn(zone)), own: build(zone) };
}
