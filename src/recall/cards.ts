import { z } from 'zod';
import { clip, oneLine } from '../base/text.js';
import { bestStretch } from '../search/passages.js';
import type { Terms } from '../search/query-terms.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Judged } from './candidate.js';
import { type Line, renderLines } from './lines.js';
import { wrapContext } from './wrapper.js';

export const cardSchema = z.object({
  id: z.string(),
  kind: z.string().describe('A kind of record, or "excerpt"'),
  title: z.string(),
  date: z.string().nullable(),
  text: z.string(),
  score: z.number(),
  evidence: z.array(z.string()).describe('Ids of the messages that it came from'),
  outdated: z.string().optional().describe('Says since when something in it no longer holds, and what does'),
  outdated_by: z.array(z.string()).optional().describe('Ids of the facts that "outdated" quotes'),
  arc: z.object({ id: z.string(), title: z.string(), menu: z.string().optional() }).optional(),
});

export type Card = z.output<typeof cardSchema>;

const TITLE_CHARS = 120;

export function cardOf(
  { id, title, date, text, score, source }: Judged,
  terms: Terms,
  maxChars: number,
): Card {
  return {
    id,
    kind: 'record' in source ? source.record.kind : 'excerpt',
    title: clip(oneLine(title), TITLE_CHARS),
    date: date ?? null,
    text: bestStretch(text, terms, maxChars),
    score: Number(score.toFixed(3)),
    evidence: ('record' in source ? source.record.evidence : source.messages).flatMap(
      (cited) => cited.id ?? [],
    ),
  };
}

export function renderCard({ id, kind, title, date, text, arc, outdated }: Card): string {
  // A title made from the first words would only say them twice.
  const heading = oneLine(text).startsWith(title.replace(/…$/, '')) ? '' : ` ${title}`;
  const card = `[${[kind, oneLine(id), date].filter(Boolean).join(' · ')}]${heading}\n${text}`;
  return [card, outdated && `(${outdated})`, arc && `(arc · ${oneLine(arc.id)}) ${arc.title}`, arc?.menu]
    .filter(Boolean)
    .join('\n');
}

/** Empty when there is neither a card nor a line. */
export function renderCards(
  cards: readonly Card[],
  language: Settings['language'],
  lines: readonly Line[] = [],
): string {
  const parts = [renderLines(lines), ...cards.map(renderCard)].filter(Boolean);
  return parts.length === 0 ? '' : wrapContext(parts.join('\n\n'), language);
}
