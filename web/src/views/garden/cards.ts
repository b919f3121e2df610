import { BufferAttribute, BufferGeometry } from 'three';
import { scatter } from '../../ui/flower.js';

const CORNERS = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** One card for each four numbers, which its program reads as the attribute `name`. */
export function cards<T extends BufferGeometry>(geometry: T, name: string, values: number[][]): T {
  geometry.setIndex(values.flatMap((_, card) => TRIANGLES.map((corner) => 4 * card + corner)));
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(values.flatMap(() => CORNERS)), 3));
  return geometry.setAttribute(
    name,
    new BufferAttribute(new Float32Array(values.flatMap((own) => [own, own, own, own].flat())), 4),
  );
}

export const scattered = (count: number): BufferGeometry =>
  cards(
    new BufferGeometry(),
    'dice',
    Array.from({ length: count }, (_, card) => [0, 1, 2, 3].map((die) => scatter(`${card} ${die}`))),
  );

/** Draws only so many of the cards. */
export const thin = (geometry: BufferGeometry, count: number): void =>
  geometry.setDrawRange(0, TRIANGLES.length * Math.round(count));
