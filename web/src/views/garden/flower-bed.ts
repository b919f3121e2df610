import { DataTexture, FloatType, InstancedBufferGeometry, RGBAFormat, RGFormat, Vector2 } from 'three';
import { cards } from './cards.js';
import { countBehind, FARTHEST, NEAREST, type Plant, type Scenery } from './plan.js';
import { CLUMP, TABLE_WIDTH } from './shaders.js';

const SHOWER_RADIUS = 1.3;
const OPENING_SECONDS = 0.6;
const CLOSING_SECONDS = 45;

/** A few numbers for each plant, in a texture from which the flowers' program reads them. */
function table(plants: readonly Plant[], size: 2 | 4, of: (plant: Plant) => number[]) {
  const rows = Math.ceil(plants.length / TABLE_WIDTH) || 1;
  const numbers = new Float32Array(size * TABLE_WIDTH * rows);
  for (const [i, plant] of plants.entries()) numbers.set(of(plant), size * i);
  const value = new DataTexture(numbers, TABLE_WIDTH, rows, size === 2 ? RGFormat : RGBAFormat, FloatType);
  value.needsUpdate = true;
  return { value, numbers };
}

/**
 * The flowers: one clump of cards, instanced for those in sight, so a frame's cost does not grow with the years.
 * An instance for each flower would cost a weak device more to start than to draw.
 */
export function flowerBed() {
  const geometry = cards(
    new InstancedBufferGeometry(),
    'card',
    Array.from({ length: CLUMP }, (_, card) => [card, 0, 0, 0]),
  );
  let plants: readonly Plant[] = [];
  const tablesOf = (wetness: ReadonlyMap<string, number | undefined>) => ({
    places: table(plants, 4, ({ x, z, height, temper }) => [x, z, height, temper]),
    looks: table(plants, 4, ({ hue, kind, favorite, temper, size, stemmed }) => [
      hue,
      kind === 'scene' ? 5 : 9,
      favorite ? 1 : 0.2 + 0.35 * temper,
      stemmed ? size : -size,
    ]),
    lives: table(plants, 2, ({ id }) => [wetness.get(id) ?? 0, 0]),
  });
  const uniforms = { ...tablesOf(new Map()), sight: { value: new Vector2() } };
  function clear(): void {
    for (const { value } of [uniforms.places, uniforms.looks, uniforms.lives]) value.dispose();
  }

  return {
    geometry,
    uniforms,
    clear,
    plant(next: readonly Plant[]): void {
      const wetness = new Map(plants.map(({ id }, i) => [id, uniforms.lives.numbers[2 * i]]));
      clear();
      plants = next;
      const tables = tablesOf(wetness);
      for (const name of ['places', 'looks', 'lives'] as const) Object.assign(uniforms[name], tables[name]);
    },
    tend({ view, rain, chosen, related }: Scenery, seconds: number): void {
      const [lit, life] = [new Set([chosen, ...related]), uniforms.lives.numbers];
      const [from, to] = [countBehind(plants, view.z - FARTHEST), countBehind(plants, view.z - NEAREST)];
      const step = Math.min(0.5, seconds / OPENING_SECONDS);
      for (let i = from, plant = plants[i]; i < to && plant; plant = plants[++i]) {
        const glows = lit.has(plant);
        const rainedOn =
          glows || (rain && (plant.x - rain.x) ** 2 + (plant.z - rain.z) ** 2 < SHOWER_RADIUS ** 2);
        const wet = life[2 * i] ?? 0;
        const glow = life[2 * i + 1] ?? 0;
        life[2 * i] = rainedOn ? wet + (1 - wet) * 2 * step : Math.max(0, wet - seconds / CLOSING_SECONDS);
        life[2 * i + 1] = glow + (Number(glows) - glow) * step;
      }
      uniforms.lives.value.needsUpdate = true;
      uniforms.sight.value.set(from, to);
      geometry.instanceCount = Math.ceil((to - from) / CLUMP);
    },
  };
}
