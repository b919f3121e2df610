import { sharedMass, type Topic } from '../text/topic.js';
import { nearness, type Scale, type Stretch } from './stretch.js';

/** What two stretches on one subject reach: words in common, their cosine, and a middling nearness of meaning. */
const SAME = { mass: 2, cosine: 0.24, nearness: 0.62 };
const COSINE_PER_NEARNESS = 0.6;
/** An assistant's words are more alike from subject to subject than the user's. */
const ASSISTANT_WEIGHT = 0.6;

/** Each term by how often it comes up, and less the more of the other stretches have it too. */
function profileOf({ lines, topics }: Stretch, spread: (term: string) => number): Topic {
  const profile = new Map<string, number>();
  for (const [at, topic] of topics.entries()) {
    const voice = lines[at]?.message.role === 'assistant' ? ASSISTANT_WEIGHT : 1;
    for (const [term, weight] of topic)
      profile.set(
        term,
        (profile.get(term) ?? 0) + (voice * weight) / Math.sqrt(Math.max(1, spread(term) - 1)),
      );
  }
  return profile;
}

function cosine(a: Topic, b: Topic): number {
  const product = [...a].reduce((sum, [term, weight]) => sum + weight * (b.get(term) ?? 0), 0);
  return product && product / (Math.hypot(...a.values()) * Math.hypot(...b.values()));
}

/** Whether the other has a word that a person said. An assistant's turns of phrase come back in any talk. */
const takesUp = ({ lines, topics }: Stretch, other: Stretch): boolean =>
  topics.some((topic, at) => lines[at]?.message.role !== 'assistant' && sharedMass(topic, other.topic) > 0);

/** What the words say, with meaning adding to it or taking away. */
function affinity(a: Stretch, b: Stretch, scale: Scale, spread: (term: string) => number): number {
  const enough = Math.min(1, sharedMass(a.topic, b.topic) / SAME.mass);
  const lift = COSINE_PER_NEARNESS * ((nearness(a, b, scale) ?? SAME.nearness) - SAME.nearness);
  return enough * cosine(profileOf(a, spread), profileOf(b, spread)) + lift;
}

/** Whether a stretch carries on the one just before it, which takes less than to be the same subject as one afar. */
export function carriesOn(stretch: Stretch, before: Stretch, scale: Scale): boolean {
  return affinity(stretch, before, scale, () => 1) >= SAME.cosine / 2;
}

/** The one of `others` that is about the same thing as the stretch, if any is. */
export function closest<T>(
  stretch: Stretch,
  others: readonly T[],
  of: (other: T) => Stretch,
  scale: Scale,
): T | undefined {
  const compared = others.map((other) => ({ other, theirs: of(other) }));
  const spread = (term: string): number => compared.filter(({ theirs }) => theirs.topic.has(term)).length;
  return compared
    .filter(({ theirs }) => takesUp(stretch, theirs) || takesUp(theirs, stretch))
    .map(({ other, theirs }) => ({ other, score: affinity(stretch, theirs, scale, spread) }))
    .filter(({ score }) => score >= SAME.cosine)
    .sort((a, b) => b.score - a.score)[0]?.other;
}
