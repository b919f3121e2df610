import type { ChatModel } from '../../models/chat.js';
import type { Models } from '../../models/models.js';
import type { Settings } from '../../vault/settings/schema.js';

export const STAGES = ['router', 'curator', 'writer'] as const;
export type Stage = (typeof STAGES)[number];

export const EXTRACTIVE = 'extractive';
export const AGENT = 'agent';

/** Who does a stage on this machine. */
export type Performer = ChatModel | typeof EXTRACTIVE | typeof AGENT;

export function performerFor(stage: Stage, settings: Settings, models: Models): Performer {
  return settings.features.event_agent ? AGENT : (models.chat(stage) ?? EXTRACTIVE);
}

export const nameOf = (performer: Performer): string =>
  typeof performer === 'string' ? performer : performer.name;
