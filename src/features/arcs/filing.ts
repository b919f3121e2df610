import { z } from 'zod';
import type { View } from '../../access/view.js';
import { forEachPaced } from '../../base/pacing.js';
import { clip } from '../../base/text.js';
import type { ChatModel } from '../../models/chat.js';
import { type Asking, askModel, numberOf, promptFile } from '../../operations/ask-model.js';
import { fold, mentions } from '../../search/tokenizer.js';
import { recordLink } from '../../vault/links.js';
import type { RecordOf } from '../../vault/record.js';
import { updateRecord } from '../../vault/write-record.js';
import { arcsIn, namesOf } from './find-arc.js';
import { fit, gistMaker } from './likeness.js';
import { type Arc, admits, arcsHolding, materialsOf } from './materials.js';

type Event = RecordOf<'event'>;

interface Prospect {
  arc: Arc;
  named: boolean;
  fit: number;
}

const COMPARED_MATERIALS = 60;
const BACKGROUND_RECORDS = 300;
const SHOWN_ARCS = 5;
/** The fit at which a model is asked, and that at which an Event is filed without one. */
const [POSSIBLE_FIT, PLAIN_FIT] = [0.05, 0.2];
const prompt = promptFile('filing');

async function prospectsFor(view: View, event: Event): Promise<Prospect[]> {
  const arcs = arcsIn(view.beside(event)).filter((arc) => admits(view, arc, event));
  if (arcs.length === 0) return [];
  const text = fold(`${event.title}\n${event.body}`);
  const gistOf = gistMaker(view, view.ofKind('event').slice(-BACKGROUND_RECORDS));
  const [gist, prospects]: [ReturnType<typeof gistOf>, Prospect[]] = [gistOf(event), []];
  await forEachPaced(arcs, (arc) => {
    const named = namesOf(arc).some((name) => mentions(text, name));
    prospects.push({
      arc,
      named,
      fit: fit(gist, materialsOf(view, arc).slice(-COMPARED_MATERIALS).map(gistOf)),
    });
  });
  return prospects
    .filter(({ named, fit }) => named || fit >= POSSIBLE_FIT)
    .sort((a, b) => Number(b.named) - Number(a.named) || b.fit - a.fit)
    .slice(0, SHOWN_ARCS);
}

/** The only Arc that the Event names, or else one whose materials it resembles far more than any other's. */
function plainChoice([best, next]: readonly Prospect[]): Arc | undefined {
  if (best?.named) return next?.named ? undefined : best.arc;
  return best && best.fit >= Math.max(PLAIN_FIT, 2 * (next?.fit ?? 0)) ? best.arc : undefined;
}

async function modelChoice(asking: Asking, event: Event, arcs: readonly Arc[]): Promise<Arc | undefined> {
  const shown = (arc: Arc, at: number) => ({
    number: at + 1,
    names: namesOf(arc),
    holds: materialsOf(asking.view, arc)
      .slice(-5)
      .map(({ date, body }) => ({ date, text: clip(body, 200) })),
  });
  const { arc } = await askModel(asking, {
    prompt,
    maxTokens: 1000,
    input: {
      event: { date: event.date, title: event.title, text: clip(event.body, 3000) },
      arcs: arcs.map(shown),
    },
    answer: z.object({ arc: numberOf(arcs).nullable() }),
  });
  return arc ?? undefined;
}

/**
 * Files an Event into at most one existing Arc. The link goes into the Event, so the Arc's file, which a person
 * may have written, is never touched and two machines never edit one list.
 */
export async function fileEvent(
  view: View,
  event: Event,
  model: ChatModel | undefined,
  signal?: AbortSignal,
): Promise<Arc | undefined> {
  const isFiled = (record: Event): boolean =>
    Boolean(record.fields.arc) || arcsHolding(view, record).length > 0;
  const prospects = isFiled(event) ? [] : await prospectsFor(view, event);
  const arcs = prospects.map(({ arc }) => arc);
  const arc =
    model && arcs.length > 0
      ? await modelChoice({ view, model, signal }, event, arcs)
      : plainChoice(prospects);
  if (!arc) return undefined;
  const filed = await updateRecord(view.vault, event, (now) =>
    isFiled(now) ? {} : { fields: { arc: recordLink(arc) } },
  );
  return filed.fields.arc?.id === arc.id ? arc : undefined;
}
