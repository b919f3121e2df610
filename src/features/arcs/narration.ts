import { z } from 'zod';
import type { View } from '../../access/view.js';
import type { Progress } from '../../base/activities.js';
import { clip, oneLine } from '../../base/text.js';
import { estimateTokens } from '../../models/chat.js';
import { type Asking, askModel, numberOf, promptFile } from '../../operations/ask-model.js';
import { phrases } from '../../operations/phrases.js';
import { withTitle } from '../../search/index-texts.js';
import { passages } from '../../search/passages.js';
import type { VaultRecord } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import type { Arc } from './materials.js';
import { type Paragraph, paragraphFrom, wordsOf } from './prose.js';

// The two ways in which materials become paragraphs.

const ENTRY_CHARS = 600;
const LEAD_IN_CHARS = 600;
const ANSWER_TOKENS = 4096;
/** For a material's number, kind, date and the JSON around it. */
const HEADER_TOKENS = 30;
const prompt = promptFile('volume');

/** One dated entry for each material, in its own opening words. */
export function chronicle(view: View, materials: readonly VaultRecord[]): Paragraph[] {
  return materials.map((material) => {
    const day = material.date ?? phrases()[view.settings.language].undated;
    const body = clip(oneLine(material.body.replace(/^#+ .*\n/, '')), ENTRY_CHARS);
    // A daily note is named after its day, which the entry gives already.
    const title = material.title.startsWith(day) ? material.title.slice(day.length).trim() : material.title;
    const text = withTitle({ ...material, title }, body).replace('\n', body && ' — ');
    return paragraphFrom(`**${day}** ${text}`, [material]);
  });
}

interface Piece {
  material: VaultRecord;
  text: string;
}

function packed<T>(items: readonly T[], cost: (item: T) => number, budget: number): T[][] {
  const groups: T[][] = [];
  let room = 0;
  for (const item of items) {
    const needed = cost(item);
    if (needed > room) {
      groups.push([]);
      room = budget;
    }
    groups.at(-1)?.push(item);
    room -= needed;
  }
  return groups;
}

/** A material that is too long for one part is continued in the next. Nothing is cut off. */
function partsOf(materials: readonly VaultRecord[], budget: number): Piece[][] {
  const pieces = materials.flatMap((material) => {
    const room = budget - HEADER_TOKENS;
    const texts =
      estimateTokens(material.body) <= room
        ? [material.body]
        : packed(passages(material.body), estimateTokens, room).map((group) => group.join('\n'));
    return texts.map((text) => ({ material, text }));
  });
  return packed(
    pieces,
    ({ material, text }) => estimateTokens(material.title + text) + HEADER_TOKENS,
    budget,
  );
}

/** Prose by a model, in as many parts as `arcs.part_tokens` calls for. Each part sees how the last one ended. */
export async function narrate(
  asking: Asking,
  arc: Arc,
  materials: readonly VaultRecord[],
  { before, progress }: { before: Paragraph | undefined; progress: Progress },
): Promise<{ paragraphs: Paragraph[]; parts: number }> {
  const { settings } = asking.view;
  const parts = partsOf(materials, settings.arcs.part_tokens);
  const paragraphs: Paragraph[] = [];
  for (const [done, part] of parts.entries()) {
    progress.update(done, parts.length);
    const last = paragraphs.at(-1) ?? before;
    const sources = z.array(numberOf(part.map(({ material }) => material))).min(1);
    const written = await askModel(asking, {
      prompt,
      maxTokens: ANSWER_TOKENS,
      input: {
        theme: arc.title,
        names: namesIn(settings, arc.space),
        before: last && wordsOf(last).slice(-LEAD_IN_CHARS).toWellFormed(),
        materials: part.map(({ material: { kind, date, title }, text }, at) => ({
          number: at + 1,
          kind,
          date,
          title,
          text,
        })),
      },
      answer: z.object({ paragraphs: z.array(z.object({ text: z.string().trim().min(1), sources })).min(1) }),
    });
    for (const { text, sources } of written.paragraphs)
      paragraphs.push(paragraphFrom(text, [...new Set(sources)]));
  }
  return { paragraphs, parts: parts.length };
}
