import type { View } from '../../access/view.js';
import { DAY_MS } from '../../base/clock.js';
import { forEachPaced } from '../../base/pacing.js';
import { compareText } from '../../base/text.js';
import { hasUnspacedScript } from '../../search/tokenizer.js';
import type { DayRange } from '../../vault/day-range.js';
import { kindsWith } from '../../vault/kinds.js';
import { byNewest, type VaultRecord } from '../../vault/record.js';
import { fit, type Gist, gistMaker, likeness } from './likeness.js';
import { arcsHolding, byOldest } from './materials.js';

export interface ProposedArc {
  /** Its most telling words. A person will often know a better one. */
  title: string;
  keywords: string[];
  materials: VaultRecord[];
  /** How many different weeks they fall in. */
  weeks: number;
}

const CONSIDERED = 1000;
const NEIGHBOURS = 12;
/** The mean likeness between two groups at which they become one. */
const SAME_THEME = 0.09;
const STRAY_FIT = 0.14;
const FEWEST_MATERIALS = 4;
const FEWEST_WEEKS = 3;
const SHORTEST_SPAN_MS = 14 * DAY_MS;

/** Average-link clustering, tried along each record's links to its nearest others, strongest first. */
async function groupsOf(gists: readonly Gist[]): Promise<Gist[][]> {
  const size = gists.length;
  const alike = new Float32Array(size * size);
  const links: { a: number; b: number; strength: number }[] = [];
  await forEachPaced(gists.entries(), ([a, gist]) => {
    const row = gists.map((other, b) => ({
      a,
      b,
      strength: b < a ? (alike[b * size + a] ?? 0) : likeness(gist, other),
    }));
    for (const { b, strength } of row) alike[a * size + b] = strength;
    const near = row.filter(({ b, strength }) => b !== a && strength >= SAME_THEME);
    links.push(...near.sort((x, y) => y.strength - x.strength).slice(0, NEIGHBOURS));
  });
  const groupOf = gists.map((_, at) => [at]);
  await forEachPaced(
    links.sort((x, y) => y.strength - x.strength),
    ({ a, b }) => {
      const [left = [], right = []] = [groupOf[a], groupOf[b]];
      if (left === right) return;
      let total = 0;
      for (const i of left) for (const j of right) total += alike[i * size + j] ?? 0;
      if (total / (left.length * right.length) < SAME_THEME) return;
      left.push(...right);
      for (const member of right) groupOf[member] = left;
    },
  );
  return [...new Set(groupOf)].map((members) => members.flatMap((at) => gists[at] ?? []));
}

/** A record that is like a theme's nearest members, though not like all of them, joins it afterwards. */
async function withStrays(groups: readonly Gist[][]): Promise<Gist[][]> {
  const themes = groups.filter(({ length }) => length >= FEWEST_MATERIALS);
  const grown = themes.map((theme) => [...theme]);
  await forEachPaced(groups.filter((group) => !themes.includes(group)).flat(), (stray) => {
    const fits = themes.map((theme) => fit(stray, theme));
    const [best = 0, next = 0] = fits.toSorted((a, b) => b - a);
    if (best >= Math.max(STRAY_FIT, 2 * next)) grown[fits.indexOf(best)]?.push(stray);
  });
  return grown;
}

/** The words that at least a third of the group have, the most telling first. */
function keywordsOf(group: readonly Gist[]): string[] {
  const sums = new Map<string, { written: string; weight: number; holders: number }>();
  for (const { words } of group)
    for (const [term, { written, weight }] of words) {
      const known = sums.get(term) ?? { written, weight: 0, holders: 0 };
      sums.set(term, { ...known, weight: known.weight + weight, holders: known.holders + 1 });
    }
  return [...sums.values()]
    .filter(
      ({ holders, written }) =>
        3 * holders >= group.length && holders > 1 && written.length > (hasUnspacedScript(written) ? 1 : 2),
    )
    .sort((a, b) => b.weight - a.weight || compareText(a.written, b.written))
    .slice(0, 5)
    .map(({ written }) => written);
}

function proposalFrom(group: readonly Gist[]): ProposedArc[] {
  const materials = group.map(({ record }) => record).sort(byOldest);
  const days = materials.map(({ date = '' }) => Date.parse(date));
  const weeks = new Set(days.map((day) => Math.floor(day / (7 * DAY_MS)))).size;
  const lasting = weeks >= FEWEST_WEEKS && Math.max(...days) - Math.min(...days) >= SHORTEST_SPAN_MS;
  const keywords = keywordsOf(group);
  if (!lasting || keywords.length === 0) return [];
  return [{ title: keywords.slice(0, 2).join(' '), keywords, materials, weeks }];
}

/** Themes among the newest dated materials of one space that no Arc holds yet, largest first. Writes nothing. */
export async function proposeArcs(view: View, range: DayRange): Promise<ProposedArc[]> {
  const accept = view.inSpace().accepts(range);
  const dated = kindsWith('material')
    .flatMap((kind) => view.ofKind(kind))
    .filter((record) => record.date !== undefined && accept(record))
    .sort(byNewest);
  const loose: VaultRecord[] = [];
  await forEachPaced(dated, (record) => {
    if (loose.length < CONSIDERED && arcsHolding(view, record).length === 0) loose.push(record);
  });
  const gistOf = gistMaker(view, dated.slice(0, CONSIDERED));
  const gists: Gist[] = [];
  await forEachPaced(loose, (record) => void gists.push(gistOf(record)));
  return (await withStrays(await groupsOf(gists)))
    .flatMap(proposalFrom)
    .sort((a, b) => b.materials.length - a.materials.length);
}
