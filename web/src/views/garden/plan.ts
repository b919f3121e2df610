import type { OutputOf } from '../../api/client.js';
import { hueOf, scatter } from '../../ui/flower.js';

// The garden is a path through time: z grows with the date, and each domain has its bed to the left or right.

export type Seed = OutputOf<'garden_list'>['flowers'][number];

export interface Plant extends Seed {
  x: number;
  z: number;
  height: number;
  hue: number;
  /** From 0 to 1, for its tilt and its sway. */
  temper: number;
  /** 1 where there is room, and less in a crowd. */
  size: number;
  /** In a crowd, most stems would be hidden, and are not drawn. */
  stemmed: boolean;
}

/** Where the visitor stands, looking back in time, and the size of the picture in CSS pixels. */
export interface View {
  x: number;
  z: number;
  width: number;
  height: number;
}

export interface Scenery {
  view: View;
  /** The spot on the ground on which the shower falls. */
  rain: { x: number; z: number } | undefined;
  chosen: Plant | undefined;
  related: readonly Plant[];
}

export interface Painter {
  /** Whether it wants a frame although nothing has changed. */
  moving: boolean;
  /** Whether a slow device is still on the last frame. More would queue up, and hold up the whole page. */
  busy?(): boolean;
  plant(plants: readonly Plant[]): void;
  paint(scenery: Scenery, seconds: number): void;
  close(): void;
}

export const NEAREST = 1.5;
export const FARTHEST = 34;
export const BLOOM_RADIUS = 0.25;
/** So many flowers within `CROWD_REACH` either way, about a month in all, still have their full size. */
const ROOMY = 60;
const CROWD_REACH = 1;
const LEAST_SIZE = 0.16;
const UNITS_A_DAY = 0.07;
const DAY_MS = 86_400_000;
/** Near the dates in use, so that positions stay exact as 32-bit numbers. */
const ORIGIN_MS = Date.UTC(2025, 0, 1);
const BEDS = new Map([
  ['relationship', -1],
  ['life', 1],
  ['inner', -2.2],
  ['project', 2.2],
  ['intimacy', -3.3],
  ['tech', 3.3],
]);

export const depthOf = (day: string): number => ((Date.parse(day) - ORIGIN_MS) / DAY_MS) * UNITS_A_DAY;

/** Flowers shrink as they crowd, so that together they cover, and cost, about the same at any number. */
function makeRoom(plants: Plant[]): Plant[] {
  for (const plant of plants) {
    const crowd = countBehind(plants, plant.z + CROWD_REACH) - countBehind(plants, plant.z - CROWD_REACH);
    const size = Math.max(LEAST_SIZE, Math.sqrt(ROOMY / crowd));
    plant.size = Math.min(1, plant.favorite ? 2 * size : size);
    plant.stemmed = (plant.temper * 997) % 1 < plant.size;
  }
  return plants;
}

/** A memory's place depends on its own id, domain and date alone, so no other ever moves it. Oldest first. */
export function planGarden(seeds: readonly Seed[], today: string): Plant[] {
  const plants = seeds
    .map((seed): Plant => {
      const { id, domain, date = today, kind, title, favorite } = seed;
      const roll = (purpose: string): number => scatter(purpose + id);
      // What has no theme grows wild, all over.
      const wild = domain === undefined || domain === 'general';
      const spot = 2 * scatter(wild ? id : domain) - 1;
      const bed = BEDS.get(domain ?? '') ?? Math.sign(spot) * (1 + 3.2 * Math.abs(spot));
      return {
        id,
        kind,
        domain,
        title,
        favorite,
        date: seed.date,
        x: bed + 1.1 * (roll('x') - 0.5),
        z: depthOf(date) + 0.9 * (roll('z') - 0.5),
        height: (kind === 'scene' ? 0.8 : 0.5) + 0.55 * roll('height'),
        hue: hueOf(domain) + 16 * (roll('hue') - 0.5),
        temper: roll('temper'),
        size: 1,
        stemmed: true,
      };
    })
    .sort((a, b) => a.z - b.z);
  return makeRoom(plants);
}

/** A level camera whose horizon is high in the picture, so that flat flowers always face it. */
export function lensOf({ width, height }: View): {
  focal: number;
  horizon: number;
  eye: number;
  standBack: number;
} {
  const focal = Math.min(height, width * 1.05);
  const eye = (3.1 * height) / focal / (width < height ? 1.15 : 1);
  return { focal, horizon: 0.24 * height, eye, standBack: (focal * eye) / (0.62 * height) };
}

export function project(
  view: View,
  x: number,
  y: number,
  z: number,
): { x: number; y: number; scale: number } {
  const { focal, horizon, eye } = lensOf(view);
  const scale = focal / (view.z - z);
  return { x: view.width / 2 + (x - view.x) * scale, y: horizon + (eye - y) * scale, scale };
}

/** The spot below the blooms that are seen at a point of the picture. */
export function groundAt(view: View, left: number, top: number): { x: number; z: number } {
  const { focal, horizon, eye } = lensOf(view);
  const distance = Math.min(FARTHEST * 0.7, (focal * (eye - 0.9)) / Math.max(1, top - horizon));
  return { x: view.x + ((left - view.width / 2) * distance) / focal, z: view.z - distance };
}

/** How many plants stand behind that depth. */
export function countBehind(plants: readonly Plant[], z: number): number {
  let [low, high] = [0, plants.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((plants[middle]?.z ?? 0) < z) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const inSight = (plants: readonly Plant[], { z }: View): Plant[] =>
  plants.slice(countBehind(plants, z - FARTHEST), countBehind(plants, z - NEAREST));

/** The bloom nearest to a point of the picture, if a fingertip would touch it. */
export function plantAt(plants: readonly Plant[], view: View, left: number, top: number): Plant | undefined {
  let best: { plant: Plant; miss: number } | undefined;
  const { focal, horizon, eye } = lensOf(view);
  // As `project` does it, which would be too slow to call for thousands at each move of the pointer.
  for (const plant of inSight(plants, view)) {
    const scale = focal / (view.z - plant.z);
    const across = view.width / 2 + (plant.x - view.x) * scale - left;
    const down = horizon + (eye - plant.height) * scale - top;
    const miss = Math.sqrt(across ** 2 + down ** 2) / Math.max(20, 1.2 * BLOOM_RADIUS * plant.size * scale);
    if (miss < (best?.miss ?? 1)) best = { plant, miss };
  }
  return best?.plant;
}

/** Points along the thread of light between two related blooms. */
export function threadBetween(from: Plant, to: Plant, count: number): [x: number, y: number, z: number][] {
  const lift = Math.min(1.5, 0.3 + 0.14 * Math.hypot(from.x - to.x, from.z - to.z));
  return Array.from({ length: count }, (_, i) => {
    const along = i / (count - 1);
    const mix = (a: number, b: number): number => a + (b - a) * along;
    return [
      mix(from.x, to.x),
      mix(from.height, to.height) + lift * Math.sin(Math.PI * along),
      mix(from.z, to.z),
    ];
  });
}
