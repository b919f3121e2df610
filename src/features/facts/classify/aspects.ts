import { TOPICS } from '../kinds.js';

export type Topic = (typeof TOPICS)[number];

/** The narrow subjects that the classifiers know, by topic. training/facts/README.md explains each. */
export const ASPECTS_OF: Record<Topic, readonly string[]> = {
  identity: ['name', 'age', 'origin', 'belief', 'self'],
  home: ['city', 'dwelling'],
  work: ['job', 'workplace', 'study', 'tech'],
  health: ['allergy', 'condition', 'medicine', 'mobility', 'mind'],
  diet: ['diet', 'drink', 'food'],
  people: ['partner', 'child', 'family', 'friend', 'contact'],
  pets: ['pet'],
  possessions: ['vehicle', 'device', 'thing'],
  money: ['budget', 'finance'],
  routine: ['routine', 'exercise', 'transport'],
  taste: `music screen books games sport hobby travel lodging fashion beauty shopping`.split(' '),
  style: ['format', 'wish'],
  plan: ['plan', 'goal'],
  decision: ['decision'],
};

export const ASPECTS: readonly string[] = TOPICS.flatMap((topic) => ASPECTS_OF[topic]);

export const topicOf = (aspect: string): Topic | undefined =>
  TOPICS.find((topic) => ASPECTS_OF[topic].includes(aspect));
