import { groundAt, lensOf, type Painter, type Plant, plantAt, type Scenery, type View } from './plan.js';

/** What is being looked at, and how far the visitor stands back from it. */
export interface Spot {
  x: number;
  z: number;
  back: number;
}

export const ENTRANCE: Spot = { x: 0, z: Number.POSITIVE_INFINITY, back: 0 };

export interface Visitor {
  choose(plant: Plant | undefined): void;
  point(at: { title: string; left: number; top: number } | undefined): void;
  moved(spot: Spot): void;
}

const TAP_PX = 8;
const WIDEST = 4.5;
const LONGEST_FRAME_SECONDS = 0.25;

const between = (low: number, value: number, high: number): number => Math.min(high, Math.max(low, value));

/** A visit to the garden: turns dragging, scrolling and touching into a view, and keeps the painter drawing it. */
export function beginWalk(canvas: HTMLCanvasElement, painter: Painter, visitor: Visitor, from: Spot) {
  const view: View = { x: 0, z: 0, width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 };
  const goal = { ...from };
  let marked: Pick<Scenery, 'chosen' | 'related'> = { chosen: undefined, related: [] };
  let plants: readonly Plant[] = [];
  let pointer: { left: number; top: number } | undefined;
  let dragged: number | undefined;
  let [frame, before] = [0, 0];

  const standing = (): number => Math.min(goal.z + goal.back, plants.at(-1)?.z ?? 0);
  function draw(now: number): void {
    frame = painter.moving ? requestAnimationFrame(draw) : 0;
    if (painter.busy?.()) return;
    const seconds = between(0, (now - before) / 1000, LONGEST_FRAME_SECONDS);
    const ease = painter.moving && before > 0 ? 1 - Math.exp(-7 * seconds) : 1;
    view.x += (goal.x - view.x) * ease;
    view.z += (standing() + lensOf(view).standBack - view.z) * ease;
    before = now;
    painter.paint({ view, rain: pointer && groundAt(view, pointer.left, pointer.top), ...marked }, seconds);
  }
  function redraw(): void {
    if (plants.length > 0) frame ||= requestAnimationFrame(draw);
  }
  function goTo(z: number, x = goal.x, back = 0): void {
    goal.back = back;
    goal.x = between(-WIDEST, x, WIDEST);
    goal.z = between(plants[0]?.z ?? 0, z, plants.at(-1)?.z ?? 0);
    visitor.moved({ ...goal });
    redraw();
  }

  const listening = new AbortController();
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ): void => canvas.addEventListener(type, listener, { signal: listening.signal, passive: false });
  on('pointerdown', ({ pointerId, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    [pointer, dragged] = [{ left: offsetX, top: offsetY }, 0];
  });
  on('pointermove', ({ offsetX: left, offsetY: top }) => {
    if (pointer && dragged !== undefined) {
      const [across, down] = [left - pointer.left, top - pointer.top];
      dragged += Math.hypot(across, down);
      goTo(standing() - (14 * down) / view.height, goal.x - (6 * across) / lensOf(view).focal);
    }
    pointer = { left, top };
    const title = dragged === undefined ? plantAt(plants, view, left, top)?.title : undefined;
    visitor.point(title === undefined ? undefined : { title, left, top });
  });
  on('pointerup', ({ offsetX, offsetY }) => {
    if (dragged !== undefined && dragged < TAP_PX) {
      const plant = plantAt(plants, view, offsetX, offsetY);
      // The visitor looks at it from where they stand.
      if (plant) goTo(plant.z, goal.x, standing() - plant.z);
      visitor.choose(plant);
    }
    dragged = undefined;
  });
  on('pointerleave', ({ pointerType }) => {
    // A finger leaves at once, so its shower stays where it was.
    if (pointerType === 'mouse') pointer = undefined;
    dragged = undefined;
    visitor.point(undefined);
  });
  on('wheel', (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    goTo(standing() - 0.008 * event.deltaY, goal.x + 0.006 * event.deltaX);
  });
  const resizing = new ResizeObserver(() => {
    Object.assign(view, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    redraw();
  });
  resizing.observe(canvas);

  return {
    goTo,
    plant(next: readonly Plant[]): void {
      plants = next;
      painter.plant(plants);
      if (plants.length > 0) goTo(goal.z, goal.x, goal.back);
    },
    mark(chosen: Plant | undefined, related: readonly Plant[]): void {
      marked = { chosen, related };
      redraw();
    },
    end(): void {
      cancelAnimationFrame(frame);
      listening.abort();
      resizing.disconnect();
      painter.close();
    },
  };
}

export type Walk = ReturnType<typeof beginWalk>;
