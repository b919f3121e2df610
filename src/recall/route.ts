import { z } from 'zod';
import { dot } from '../models/anchors.js';
import type { Meaning } from '../search/meaning.js';
import type { SemanticIndex } from '../search/semantic-index.js';
import { fold } from '../search/tokenizer.js';
import { dataFile } from '../vault/data-file.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Decision } from './trace.js';

interface Examples {
  skip: string[];
  recall: string[];
}

export const builtInExamples = dataFile(
  'routing.yaml',
  z.object({ skip: z.array(z.string()), recall: z.array(z.string()) }),
);

/** On the calibrated scale, where a relevant memory is 0.7: nearly the same sentence. */
const SKIP_SIMILARITY = 1.1;
const SKIP_MARGIN = 0.1;
const MAX_SKIPPED_CHARS = 120;

function examplesOf({ routing }: Settings): Examples {
  const { skip, recall } = routing.built_in ? builtInExamples() : { skip: [], recall: [] };
  return { skip: [...skip, ...routing.skip], recall: [...recall, ...routing.recall] };
}

/** Only letters and digits, with drawn-out ones shortened: "嗯嗯嗯~" is "嗯". */
export const gist = (text: string): string =>
  fold(text)
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(.{1,2}?)\1+/gu, '$1');

/** Decides by the wording alone, so that an "ok" costs no model call. `undefined` when it cannot tell. */
export function routeByWording(query: string, settings: Settings): Decision | undefined {
  if (query.length > MAX_SKIPPED_CHARS) return undefined;
  const { skip, recall } = examplesOf(settings);
  const whole = gist(query);
  if (recall.some((example) => gist(example) === whole))
    return { kept: true, reason: 'It is an example to recall for.' };
  const skipped = new Set(['', ...skip.map(gist)]);
  const clauses = query.split(/[,.!?，。！？~～…\n]+/).map(gist);
  if (skipped.has(whole) || clauses.every((clause) => skipped.has(clause)))
    return { kept: false, reason: 'It holds nothing but examples to skip.' };
  return undefined;
}

const exampleVectors = new WeakMap<SemanticIndex, Map<string, Float32Array>>();

/** Embeds the examples that have no vector yet. Until it has, they take no part. */
export async function learnExamples(
  index: SemanticIndex,
  settings: Settings,
  redact: (text: string) => string,
): Promise<void> {
  const known = exampleVectors.get(index) ?? new Map<string, Float32Array>();
  exampleVectors.set(index, known);
  const fresh = Object.values(examplesOf(settings))
    .flat()
    .filter((example) => !known.has(example));
  for (let from = 0; from < fresh.length; from += 16) {
    const batch = fresh.slice(from, from + 16);
    const vectors = await index.embedder.embed(batch.map(redact), 'query');
    for (const [i, vector] of vectors.entries()) known.set(batch[i] ?? '', vector);
  }
}

/** Doubt means search. */
export function routeByMeaning(meaning: Meaning | undefined, settings: Settings): Decision {
  const known = meaning && exampleVectors.get(meaning.index);
  if (!meaning || !known) return { kept: true, reason: 'It is not listed as a message to skip.' };
  const nearest = (examples: string[]): number =>
    meaning.index.scale(
      Math.max(
        0,
        ...examples.flatMap((text) => known.get(text) ?? []).map((vector) => dot(vector, meaning.vector)),
      ),
    );
  const examples = examplesOf(settings);
  const scores = { skip: nearest(examples.skip), recall: nearest(examples.recall) };
  const skips = scores.skip >= SKIP_SIMILARITY && scores.skip - scores.recall >= SKIP_MARGIN;
  return {
    kept: !skips,
    reason: skips ? 'It means the same as an example to skip.' : 'It is unlike the messages to skip.',
    scores,
  };
}
