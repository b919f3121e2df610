import { clip } from '../../base/text.js';
import type { Candidate } from '../../recall/candidate.js';
import { inGame, markedText, voiceOf } from '../../recall/frames.js';
import type { RecallExtension } from '../../recall/recall.js';
import { sentences } from '../../search/passages.js';
import { tokenize } from '../../search/tokenizer.js';
import { isKind } from '../../vault/record.js';
import type { Ledger } from './ledger.js';
import { textHash } from './protection.js';

const SHOWN_CHARS = 300;
const READ_CHARS = 20_000;

/**
 * An Event leaves sentences out, and its messages are no excerpts. So when they hold words of the query that the
 * Event lacks, the best such sentence joins its card. Not if the person has edited it: they may have taken it out.
 */
export const sourceWordsInRecall =
  (ledger: () => Ledger): RecallExtension =>
  ({ view }) => ({
    extend(pool, { query, eligible }) {
      if (!view.settings.recall.excerpts) return pool;
      return pool.map((candidate): Candidate => {
        const event = 'record' in candidate.source ? candidate.source.record : undefined;
        if (!event || !isKind(event, 'event')) return candidate;
        const told = new Set(tokenize(candidate.text));
        const lacking = query.words.filter(({ terms }) => !terms.every((term) => told.has(term)));
        const matcher = view.index.messages.matcher(
          new Map(lacking.flatMap(({ terms }) => terms.map((term) => [term, 1]))),
        );
        const [source] = event.evidence
          .flatMap(({ id = '' }) => view.message(id) ?? [])
          .filter((message) => message.role === 'user' && eligible.message(message))
          .map((message) => ({ message, score: matcher.match(message).score }))
          .sort((a, b) => b.score - a.score);
        if (
          !source?.score ||
          !ledger()
            .hashesOf(event.id)
            .has(textHash(view.asWritten(event)))
        )
          return candidate;
        const text = markedText(source.message);
        const read =
          text.length > 2 * READ_CHARS ? `${text.slice(0, READ_CHARS)}\n${text.slice(-READ_CHARS)}` : text;
        const [best] = sentences(read)
          .map((sentence) => {
            const held = new Set(tokenize(sentence));
            return {
              sentence,
              count: lacking.filter(({ terms }) => terms.every((term) => held.has(term))).length,
            };
          })
          .sort((a, b) => b.count - a.count);
        if (!best?.count) return candidate;
        const voice = voiceOf(source.message, inGame(view, source.message));
        return {
          ...candidate,
          text: `${candidate.text}\n\n${voice}: ${clip(best.sentence.trim(), SHOWN_CHARS)}`,
        };
      });
    },
  });
