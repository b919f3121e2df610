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
      profile.set(term, (profile.get(term) ?? 0) + (voice * weight) / Math.sqrt(Math.max(1, spread(term) - 1)));
  }
  return profile;
}

function cosine(a: Topic, b: Topic): number {
  const product = [...a].reduce((sum, [term, weight]) => sum + weight * (b.get(term) ?? 0), 0);
  return product && product / (Math.hypot(...a.values()) * Math.hypot(...b.values()));
}

/** The one of `others` that is about the same thing as the stretch, if any is. Meaning adds to what words say, or takes away. */
export function closest<T>(stretch: Stretch, others: readonly T[], of: (other: T) => Stretch, scale: Scale): T | undefined {
  const compared = others.map((other) => ({ other, theirs: of(other) }));
  const spread = (term: string): number => compared.filter(({ theirs }) => theirs.topic.has(term)).length;
  const own = profileOf(stretch, spread);
  const scored = compared.map(({ other, theirs }) => {
    const enough = Math.min(1, sharedMass(stretch.topic, theirs.topic) / SAME.mass);
    const lift = COSINE_PER_NEARNESS * ((nearness(stretch, theirs, scale) ?? SAME.nearness) - SAME.nearness);
    return { other, score: enough * cosine(own, profileOf(theirs, spread)) + lift };
  });
  return scored.filter(({ score }) => score >= SAME.cosine).sort((a, b) => b.score - a.score)[0]?.other;
}
