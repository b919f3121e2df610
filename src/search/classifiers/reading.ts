// What the classifiers say of one text. With the embedder that they were trained on, they read its vector too.

import type { Embedder } from '../../models/types.js';
import { affinityVector } from './affinity.js';
import { type Features, outputs, predict, type Scores, TRAINED_EMBEDDER, trainedModel } from './model.js';
import { ngramsOf, termsOf } from './ngrams.js';
import { roughVector } from './word-vectors.js';

export const usableVector = (
  embedder: Embedder | undefined,
  vector: Float32Array | undefined,
): Float32Array | undefined => (embedder?.name === TRAINED_EMBEDDER ? vector : undefined);

interface Answers {
  scores: Map<string, Scores>;
  terms?: string[];
  features?: Features;
  rough?: Float32Array;
  affinity?: Float32Array;
}

const KEPT_ANSWERS = 64;
const recent = new Map<string, Answers>();

export const forgetReadings = (): void => recent.clear();

/** One message is cut up and read in several ways, which often give the same texts. */
function answersFor(text: string): Answers {
  const answers = recent.get(text) ?? { scores: new Map() };
  if (recent.size === KEPT_ANSWERS) recent.clear();
  recent.set(text, answers);
  return answers;
}

/** Each answer is computed when it is first asked for. training/facts/README.md explains the labels. */
export class Reading {
  readonly text: string;
  readonly vector: Float32Array | undefined;
  readonly #answers: Answers;

  constructor(text: string, vector?: Float32Array) {
    this.text = text;
    this.vector = vector;
    this.#answers = vector ? { scores: new Map() } : answersFor(text);
  }

  /** What the text does: it states a `fact`, makes a `request`, opens `play`, and so on. */
  get act(): Scores {
    return this.#by('act');
  }

  /** What a statement is about. */
  get aspects(): Scores {
    return this.#by('aspects');
  }

  get flags(): Scores {
    return this.#by('flags');
  }

  /** The chance that a statement takes the place of an earlier one, whichever that is. */
  get displaces(): number {
    return this.#by('displaces').displaces ?? 0;
  }

  /** The aspects that bear on a request. */
  get needs(): Scores {
    return this.#by('needs');
  }

  get shape(): Scores {
    return this.#by('shape');
  }

  /** Of a whole message, read without a vector: whether it is the person's `own`, opens `play` or is a `relay`. */
  get frame(): Scores {
    return this.#by('frame');
  }

  /** The log odds that it speaks of something of the writer's own, and could not have come from anyone. */
  get refers(): number {
    return outputs(...this.#inputs('refers'))[0] ?? 0;
  }

  get rough(): Float32Array {
    this.#answers.rough ??= roughVector(this.text, this.#terms);
    return this.#answers.rough;
  }

  get affinity(): Float32Array {
    this.#answers.affinity ??= affinityVector(this.text);
    return this.#answers.affinity;
  }

  get #terms(): string[] {
    this.#answers.terms ??= termsOf(this.text);
    return this.#answers.terms;
  }

  #by(name: string): Scores {
    const known = this.#answers.scores.get(name);
    if (known) return known;
    const scores = predict(...this.#inputs(name));
    this.#answers.scores.set(name, scores);
    return scores;
  }

  #inputs(name: string): Parameters<typeof predict> {
    this.#answers.features ??= ngramsOf(this.text, this.#terms);
    const model = trainedModel(this.vector ? `${name}-embedded` : name);
    return [model, this.#answers.features, this.vector ?? this.rough];
  }
}

/** The chance that both are of one aspect. */
export function agreement(a: Scores, b: Scores): number {
  let sum = 0;
  for (const aspect in b) sum += (a[aspect] ?? 0) * (b[aspect] ?? 0);
  return sum;
}
