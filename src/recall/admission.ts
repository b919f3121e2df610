import { withTitle } from '../search/index-texts.js';
import { bestStretch } from '../search/passages.js';
import type { SearchIndex } from '../search/search-index.js';
import { tokenize } from '../search/tokenizer.js';
import type { Candidate, Judged } from './candidate.js';
import type { Query } from './query.js';
import type { Note } from './trace.js';

const JUDGED_CHARS = 600;

function judgedText({ source, text }: Candidate, query: Query): string {
  const stretch = bestStretch(text, query.terms, JUDGED_CHARS);
  return 'record' in source ? withTitle(source.record, stretch) : stretch;
}

/** The share of the query's words that the text holds. */
function coverage(text: string, { words }: Query): number {
  const held = new Set(tokenize(text));
  return (
    words.filter(({ terms }) => terms.every((term) => held.has(term))).length / Math.max(1, words.length)
  );
}

/** Judges each candidate by the reranker if it answers in time, else by the embedder and keywords. Best first. */
export async function admit(
  index: SearchIndex,
  query: Query,
  pool: readonly Candidate[],
  { threshold, deadlineMs, note }: { threshold: number; deadlineMs: number; note: Note },
): Promise<{ admitted: Judged[]; reranked: boolean }> {
  const texts = pool.map((candidate) => judgedText(candidate, query));
  const reranked = await index.rerank(query.text, texts, deadlineMs);
  const judged = pool.map((candidate, i): Judged => {
    const words = candidate.named ? 1 : coverage(texts[i] ?? '', query);
    const score = Math.max(0.3 + 0.6 * words, reranked?.[i] ?? candidate.body ?? 0);
    return { ...candidate, score: Math.min(1, score) };
  });
  judged.sort((a, b) => b.score - a.score);
  for (const { id, title, score } of judged)
    note({
      id,
      title,
      kept: score >= threshold,
      reason: score >= threshold ? 'It is relevant.' : 'It is not relevant enough.',
      scores: { score },
    });
  return { admitted: judged.filter(({ score }) => score >= threshold), reranked: reranked !== undefined };
}
