import { clip, oneLine } from '../../base/text.js';
import { phrases } from '../../operations/phrases.js';
import { type Card, renderCards } from '../../recall/cards.js';
import type { Deliveries } from '../../recall/deliveries.js';
import { eligibility } from '../../recall/eligibility.js';
import type { RecallExtension } from '../../recall/recall.js';
import type { RecallRequest } from '../../recall/request.js';
import { type Arc, arcsHolding, materialsOf } from './materials.js';
import { namedTheme, underTheme, withinTheme } from './named-theme.js';

const MENU_LINES = 8;
const TITLE_CHARS = 60;

/** Whether a card of the Arc has reached this window since the Arc was made, and the menu with it. */
function wasOffered(deliveries: Deliveries, request: RecallRequest, arc: Arc): boolean {
  const { view } = request;
  const own = new Set(materialsOf(view, arc).map(({ id }) => id));
  const made = Date.parse(arc.time ?? '') || 0;
  const recorded = (request.simulation ? [] : deliveries.all).filter(
    ({ window_id, space, time }) =>
      window_id === request.window && space === request.view.space && Date.parse(time) >= made,
  );
  return [...(request.deliveredIds ?? []), ...recorded.flatMap(({ delivered_ids }) => delivered_ids)].some(
    (id) => own.has(id),
  );
}

/** Spread from the first material to the last. It shows only what could be a card itself, so never the diary. */
function menuOf(request: RecallRequest, arc: Arc): string {
  const { view } = request;
  const { language, features } = view.settings;
  const words = phrases()[language];
  const materials = materialsOf(view, arc);
  const eligible = eligibility(request, () => undefined);
  const lines = materials.flatMap((material, at) => {
    const { id, date = words.undated, title } = material;
    const line = `${at + 1}. ${date} ${clip(oneLine(title), TITLE_CHARS)}${features.arcs ? '' : ` (${oneLine(id)})`}`;
    return eligible.record(material) ? [line] : [];
  });
  const step = Math.max(1, (lines.length - 1) / (MENU_LINES - 1));
  return [
    `${words.menu.replace('{count}', String(materials.length))}:`,
    ...Array.from({ length: MENU_LINES }, (_, at) => lines[Math.round(at * step)] ?? []).flat(),
    features.arcs ? words.menu_with_tool : words.menu_without_tool,
  ].join('\n');
}

/** Gives each card its Arc, and an Arc's first card in a window its menu, as far as the budget allows. */
function withArcs(
  deliveries: Deliveries,
  request: RecallRequest,
  cards: Card[],
  contextChars: number,
): Card[] {
  const view = request.view.for('profile');
  const { language, arcs } = view.settings;
  if (!arcs.in_recall) return cards;
  const seen = new Set<Arc>();
  const full = cards.map((card): Card => {
    const record = request.view.get(card.id);
    const [arc] = record ? arcsHolding(view, record) : [];
    if (!arc) return card;
    const offers = !seen.has(arc) && !wasOffered(deliveries, request, arc);
    seen.add(arc);
    const title = clip(oneLine(arc.title), TITLE_CHARS);
    return { ...card, arc: { id: arc.id, title, ...(offers && { menu: menuOf(request, arc) }) } };
  });
  if (seen.size === 0) return cards;
  const named = full.map(({ arc, ...card }) => ({
    ...card,
    ...(arc && { arc: { id: arc.id, title: arc.title } }),
  }));
  return [full, named].find((set) => renderCards(set, language).length <= contextChars) ?? cards;
}

/** A message that names an Arc is answered from it, and a card names the Arc that holds it. */
export const arcsInRecall: RecallExtension = (request, deliveries) => {
  const theme = namedTheme(request);
  return {
    restrict: (eligible, note) => withinTheme(theme, eligible, note),
    extend: (pool, stage) => underTheme(theme, stage.query, pool, stage),
    annotate: (cards, contextChars) => withArcs(deliveries, request, cards, contextChars),
  };
};
