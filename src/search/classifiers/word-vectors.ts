// A rough embedding that needs no model: the sum of a table's vectors for a text's words.
import { trainedModel } from './model.js';
import { rowOf } from './model-file.js';
import { isHanTerm, stem, termsOf } from './ngrams.js';

const LONGEST_CHINESE_WORD = 4;

/** A text's words as a table knows them: stems, and the longest runs of Chinese characters. */
export function wordsIn(terms: readonly string[], table: { has(word: string): boolean }): string[] {
  const found: string[] = [];
  for (let at = 0; at < terms.length; ) {
    const term = terms[at] ?? '';
    const han = isHanTerm(term);
    let [run, word, length] = [term, han ? term : stem(term), 1];
    for (let more = 1; han && more < LONGEST_CHINESE_WORD && at + more < terms.length; more++) {
      run += terms[at + more];
      if (table.has(run)) [word, length] = [run, more + 1];
    }
    if (length > 1 || table.has(word)) found.push(word);
    at += length;
  }
  return found;
}

/** Of unit length, or all zeros when no word is known. */
export function roughVector(text: string, terms = termsOf(text)): Float32Array {
  const table = trainedModel('word-vectors');
  const [sum, { rows }] = [new Float32Array(table.labels.length), table.ofFeatures];
  for (const word of wordsIn(terms, { has: (one) => rowOf(table, one) !== undefined })) {
    const start = (rowOf(table, word) ?? 0) * sum.length;
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (rows[start + at] ?? 0);
  }
  return toUnitLength(sum);
}

/** In place. All zeros stay so. */
export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(cosine(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] ?? 0) / length;
  return vector;
}

export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
