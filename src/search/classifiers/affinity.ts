// Vectors for words and topics, trained on messages and the memories that they need. By them a worn-out toner lies near
// a note on the printer, and no model has to run.
import { sentences } from '../passages.js';
import { type Topics, topicsOf } from '../topics.js';
import { type Features, outputs, trainedModel } from './model.js';
import { rowOf } from './model-file.js';
import { termsOf } from './ngrams.js';
import { cosine, toUnitLength, wordsIn } from './word-vectors.js';

/** About that of the nearest of a few unrelated texts. */
export const CHANCE_AFFINITY = 0.2;
const TOPIC_WEIGHT = 0.5;
const NEIGHBOURS = 16;

const featureOf = (topic: string | number): string => `#${topic}`;
const isKnown = (feature: string): boolean => rowOf(trainedModel('affinity'), feature) !== undefined;
const sumOf = (features: Features): Float32Array =>
  new Float32Array(outputs(trainedModel('affinity'), features));

/** Its words, which together weigh the same in a text of any length, and its topics. */
export function wordsAndTopics(text: string, vocabulary = { has: isKnown }): Features {
  const words = new Set(wordsIn(termsOf(text), vocabulary));
  const features = new Map<string, number>();
  for (const word of words) features.set(word, words.size ** -0.5);
  for (const [topic, weight] of topicsOf(text)) features.set(featureOf(topic), TOPIC_WEIGHT * weight);
  return features;
}

export const affinityVector = (text: string): Float32Array => toUnitLength(sumOf(wordsAndTopics(text)));

/** From 0 to 1: half by the whole text and half by its nearest sentence, so that one aside is not lost in it. */
export function affinityTo(asked: Float32Array, text: string): number {
  const whole = new Float32Array(asked.length);
  let nearest = 0;
  for (const sentence of sentences(text)) {
    const [sum, weight] = [sumOf(wordsAndTopics(sentence)), Math.sqrt(sentence.length)];
    for (let at = 0; at < sum.length; at++) whole[at] = (whole[at] ?? 0) + weight * (sum[at] ?? 0);
    nearest = Math.max(nearest, cosine(asked, toUnitLength(sum)));
  }
  return (nearest + Math.max(0, cosine(asked, toUnitLength(whole)))) / 2;
}

let topicVectors: Float32Array[] | undefined;

function vectorsOfTopics(): Float32Array[] {
  const vectors: Float32Array[] = [];
  while (isKnown(featureOf(vectors.length)))
    vectors.push(toUnitLength(sumOf(new Map([[featureOf(vectors.length), 1]]))));
  return vectors;
}

/** A query's own topics and, weighing as much, those nearest to it. By these the index finds what is worth comparing. */
export function topicsAround(text: string): Topics {
  topicVectors ??= vectorsOfTopics();
  const asked = affinityVector(text);
  const nearness = new Float32Array(topicVectors.map((vector) => cosine(asked, vector)));
  const floor = nearness.toSorted().at(-NEIGHBOURS - 1) ?? 0;
  const [weights, topics] = [
    toUnitLength(nearness.map((value) => Math.max(0, value - floor))),
    new Map<string, number>(),
  ];
  for (const [topic, weight] of topicsOf(text))
    weights[Number(topic)] = (weights[Number(topic)] ?? 0) + weight;
  toUnitLength(weights).forEach((weight, topic) => {
    if (weight > 0) topics.set(String(topic), weight);
  });
  return topics;
}
