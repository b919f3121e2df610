// The baseline: textbook BM25 (k1 0.9, b 0.4) with stop words, light stemming and CJK bigrams.
import { words } from '../../dist/search/tokenizer.js';

function tokens(text) {
  return [...text.toLowerCase().matchAll(/(\p{sc=Han}+)|[a-z0-9]+/gu)].flatMap(([word, han]) => {
    if (han) return han.length === 1 ? [han] : [...han].slice(1).map((next, i) => han[i] + next);
    return words().stop_words.has(word) ? [] : [word.replace(/(?<=...)(ing|ed|es|ly|s|e)$/, '')];
  });
}

/** Returns a search over the items, which gives `{ item, score }`, best first. */
export function bm25(items, textOf) {
  const postings = new Map();
  const lengths = items.map((item, index) => {
    const found = tokens(textOf(item));
    for (const token of found) {
      const list = postings.get(token) ?? postings.set(token, new Map()).get(token);
      list.set(index, (list.get(index) ?? 0) + 1);
    }
    return found.length;
  });
  const average = lengths.reduce((sum, length) => sum + length, 0) / items.length;
  return (query) => {
    const scores = new Map();
    for (const token of new Set(tokens(query))) {
      const list = postings.get(token) ?? new Map();
      const idf = Math.log(1 + (items.length - list.size + 0.5) / (list.size + 0.5));
      for (const [index, count] of list) {
        const saturated = (count * 1.9) / (count + 0.9 * (0.6 + (0.4 * lengths[index]) / average));
        scores.set(index, (scores.get(index) ?? 0) + idf * saturated);
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([index, score]) => ({ item: items[index], score }));
  };
}
