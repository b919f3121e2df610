import type { ChatModel } from '../../models/chat.js';
import type { Models } from '../../models/models.js';
import type { Settings } from '../../vault/settings/schema.js';

export const STAGES = ['router', 'curator', 'writer'] as const;
export type Stage = (typeof STAGES)[number];

export const EXTRACTIVE = 'extractive';
export const AGENT = 'agent';

/** Who does a stage on this machine. */
export type Hand = ChatModel | typeof EXTRACTIVE | typeof AGENT;

export function handFor(stage: Stage, settings: Settings, models: Models): Hand {
  return settings.features.event_agent ? AGENT : (models.chat(stage) ?? EXTRACTIVE);
}

export const nameOf = (hand: Hand): string => (typeof hand === 'string' ? hand : hand.name);
