import { inScope } from '../../access/scope.js';
import { clip, oneLine } from '../../base/text.js';
import { phrases } from '../../operations/phrases.js';
import { type Card, renderCards } from '../../recall/cards.js';
import type { Deliveries } from '../../recall/deliveries.js';
import { eligibility } from '../../recall/eligibility.js';
import type { RecallRequest } from '../../recall/request.js';
import type { Vault } from '../../vault/vault.js';
import { type Arc, arcsHolding, materialsOf } from './materials.js';

const MENU_LINES = 8;
const TITLE_CHARS = 60;

/** Whether a card of the Arc has reached this window since the Arc was made, and the menu with it. */
function wasOffered(vault: Vault, deliveries: Deliveries, request: RecallRequest, arc: Arc): boolean {
  const own = new Set(materialsOf(vault, arc).map(({ id }) => id));
  const made = Date.parse(arc.time ?? '') || 0;
  const recorded = (request.simulation ? [] : deliveries.all).filter(
    ({ window_id, space, time }) =>
      window_id === request.window && space === request.scope.space && Date.parse(time) >= made,
  );
  return [...(request.deliveredIds ?? []), ...recorded.flatMap(({ delivered_ids }) => delivered_ids)].some(
    (id) => own.has(id),
  );
}

/** Spread from the first material to the last. It shows only what could be a card itself, so never the diary. */
function menuOf(vault: Vault, request: RecallRequest, arc: Arc): string {
  const { language, features } = vault.settings;
  const words = phrases()[language];
  const materials = materialsOf(vault, arc);
  const eligible = eligibility(vault, request, () => undefined);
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
export function withArcs(
  vault: Vault,
  deliveries: Deliveries,
  request: RecallRequest,
  cards: Card[],
  contextChars: number,
): Card[] {
  const { language, arcs } = vault.settings;
  if (!arcs.in_recall) return cards;
  const seen = new Set<Arc>();
  const full = cards.map((card): Card => {
    const record = vault.catalog.get(card.id);
    const arc = (record ? arcsHolding(vault, record) : []).find(
      (holder) => holder.status === 'active' && holder.surface && inScope(request.scope, holder),
    );
    if (!arc) return card;
    const offers = !seen.has(arc) && !wasOffered(vault, deliveries, request, arc);
    seen.add(arc);
    const title = clip(oneLine(arc.title), TITLE_CHARS);
    return { ...card, arc: { id: arc.id, title, ...(offers && { menu: menuOf(vault, request, arc) }) } };
  });
  if (seen.size === 0) return cards;
  const named = full.map(({ arc, ...card }) => ({
    ...card,
    ...(arc && { arc: { id: arc.id, title: arc.title } }),
  }));
  return [full, named].find((set) => renderCards(set, language).length <= contextChars) ?? cards;
}
