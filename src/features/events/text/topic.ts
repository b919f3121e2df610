import { scan, simplified, words, wordTerms } from '../../../search/tokenizer.js';
import { namesIn } from './names.js';
import { wording } from './wording.js';

/** The terms that say what a text is about, each weighted by how much it says. */
export type Topic = ReadonlyMap<string, number>;

const WEIGHT = { word: 1, pair: 0.5, character: 0.25, name: 2 };
const MAX_READ_CHARS = 4000;

let emptyPhrases: RegExp | undefined;

function addTerms(topic: Map<string, number>, text: string, factor: number): void {
  const { filler, filler_phrases } = wording();
  const { stop_phrases, stop_characters } = words();
  emptyPhrases ??= new RegExp(
    [...stop_phrases, ...filler_phrases, ...stop_characters].sort((a, b) => b.length - a.length).join('|'),
    'g',
  );
  const add = (term: string, weight: number): void =>
    void topic.set(term, Math.max(weight * factor, topic.get(term) ?? 0));
  scan(
    simplified(text).replace(emptyPhrases, ' '),
    (written) => {
      const [term] = wordTerms(written);
      if (term && !filler.has(term) && /[\p{L}\p{N}]{2}/u.test(term)) add(term, WEIGHT.word);
    },
    (characters) => {
      for (const [at, character] of characters.entries()) {
        add(character, characters.length === 1 ? WEIGHT.pair : WEIGHT.character);
        if (at > 0) add(characters[at - 1] + character, WEIGHT.pair);
      }
    },
  );
}

/** The speakers' own names come up whatever the subject, so they are left out. */
export function topicOf(text: string, speakers: readonly string[] = []): Topic {
  const read = text.slice(0, MAX_READ_CHARS);
  const [topic, own] = [new Map<string, number>(), new Map<string, number>()];
  addTerms(topic, read, 1);
  for (const name of namesIn(read)) {
    const short = speakers.some((speaker) => speaker.startsWith(name));
    addTerms(short ? own : topic, name, WEIGHT.name);
  }
  addTerms(own, speakers.join(' '), 1);
  for (const term of own.keys()) topic.delete(term);
  return topic;
}

export function joinTopics(topics: readonly Topic[]): Topic {
  const joined = new Map<string, number>();
  for (const topic of topics)
    for (const [term, weight] of topic) joined.set(term, Math.max(weight, joined.get(term) ?? 0));
  return joined;
}

/** About how many words of substance. */
export function massOf(topic: Topic): number {
  return [...topic.values()].reduce((sum, weight) => sum + weight, 0);
}

export function sharedMass(a: Topic, b: Topic): number {
  let shared = 0;
  for (const [term, weight] of a) if (b.has(term)) shared += Math.max(weight, b.get(term) ?? 0);
  return shared;
}

/** From 0, with no term in common, to about 1. */
export function cohesion(a: Topic, b: Topic): number {
  return sharedMass(a, b) / Math.max(1, Math.sqrt(massOf(a) * massOf(b)));
}
