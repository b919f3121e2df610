import { scatter } from '../../ui/flower.js';
import {
  BLOOM_RADIUS,
  FARTHEST,
  inSight,
  lensOf,
  NEAREST,
  type Painter,
  type Plant,
  project,
  threadBetween,
  type View,
} from './plan.js';

type Pen = CanvasRenderingContext2D;

const SPRITE_PX = 128;
const HUE_STEP = 8;
const BLADES = 1500;
const FAINTEST = 0.02;

const clarityAt = (away: number): number => Math.max(0, 1 - Math.max(0, away - 4) / (FARTHEST - 4)) ** 2;

function glow(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  const halo = pen.createRadialGradient(x, y, 0, x, y, radius);
  halo.addColorStop(0, colour);
  halo.addColorStop(1, colour.replace(/\/.*/, '/ 0)'));
  pen.fillStyle = halo;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** One open bloom with its halo. The petals fill the middle half. */
function drawBloom(hue: number, petals: number): HTMLCanvasElement {
  const sprite = Object.assign(document.createElement('canvas'), { width: SPRITE_PX, height: SPRITE_PX });
  const [pen, radius] = [sprite.getContext('2d'), SPRITE_PX / 4];
  if (!pen) return sprite;
  pen.translate(2 * radius, 2 * radius);
  glow(pen, 0, 0, 2 * radius, `hsl(${hue} 90% 72% / 0.4)`);
  const blush = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  blush.addColorStop(0.1, `hsl(${hue} 65% 56%)`);
  blush.addColorStop(1, `hsl(${hue} 80% 88%)`);
  pen.fillStyle = blush;
  for (let i = 0; i < petals; i++) {
    const angle = (2 * Math.PI * i) / petals;
    pen.beginPath();
    pen.ellipse(
      0.53 * radius * Math.cos(angle),
      0.53 * radius * Math.sin(angle),
      0.47 * radius,
      (petals > 6 ? 0.15 : 0.32) * radius,
      angle,
      0,
      7,
    );
    pen.fill();
  }
  pen.fillStyle = '#ffe899';
  pen.beginPath();
  pen.arc(0, 0, 0.18 * radius, 0, 7);
  pen.fill();
  return sprite;
}

function drawGround(pen: Pen, view: View): void {
  const { horizon } = lensOf(view);
  const fading = (colour: string): CanvasGradient => {
    const gradient = pen.createLinearGradient(0, horizon + 0.06 * view.height, 0, 0.75 * view.height);
    gradient.addColorStop(0, `${colour}00`);
    gradient.addColorStop(1, colour);
    return gradient;
  };
  pen.fillStyle = fading('#061213');
  pen.fillRect(0, 0, view.width, view.height);
  const bank = (side: number) =>
    Array.from({ length: 80 }, (_, i) => view.z - NEAREST - 0.5 * i).map((z) =>
      project(view, 0.36 * side + 0.13 * Math.sin(0.55 * z), 0, z),
    );
  pen.beginPath();
  for (const { x, y } of [...bank(-1), ...bank(1).reverse()]) pen.lineTo(x, y);
  pen.fillStyle = fading('#172f3b');
  pen.fill();
  pen.strokeStyle = fading('#1d4540');
  pen.beginPath();
  for (let i = 0; i < BLADES; i++) {
    const roll = (purpose: string): number => scatter(purpose + i);
    const away = NEAREST + ((((view.z - 18 * roll('z')) % 18) + 18) % 18);
    const { x, y, scale } = project(view, (i % 2 ? 1 : -1) * (0.5 + 9 * roll('x')), 0, view.z - away);
    pen.moveTo(x, y);
    pen.quadraticCurveTo(
      x,
      y - 0.15 * scale,
      x + 0.25 * (roll('lean') - 0.5) * scale,
      y - (0.15 + 0.2 * roll('y')) * scale,
    );
  }
  pen.stroke();
}

function drawStem(
  pen: Pen,
  { x, y, scale }: ReturnType<typeof project>,
  length: number,
  temper: number,
): void {
  const bend = 0.5 * (temper - 0.5) * scale;
  const side = Math.sign(bend);
  pen.lineWidth = 0.018 * scale;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.quadraticCurveTo(x + bend, y + length / 2, x, y + length);
  pen.stroke();
  pen.fillStyle = '#2c5c4f';
  pen.beginPath();
  pen.ellipse(
    x + bend / 2 + side * 0.09 * scale,
    y + 0.55 * length,
    0.12 * scale,
    0.035 * scale,
    -0.7 * side,
    0,
    7,
  );
  pen.fill();
}

/** The same garden with every flower open and nothing moving, for reduced motion or a browser without WebGL. */
export function stillPainter(canvas: HTMLCanvasElement): Painter {
  const pen = canvas.getContext('2d');
  const sprites = new Map<string, HTMLCanvasElement>();
  let plants: readonly Plant[] = [];

  function spriteOf({ hue, kind }: Plant): HTMLCanvasElement {
    const rounded = Math.round(hue / HUE_STEP) * HUE_STEP;
    const sprite = sprites.get(kind + rounded) ?? drawBloom(rounded, kind === 'scene' ? 5 : 9);
    sprites.set(kind + rounded, sprite);
    return sprite;
  }

  return {
    moving: false,
    plant(next) {
      plants = next;
    },
    paint({ view, chosen, related }) {
      if (!pen) return;
      Object.assign(canvas, { width: view.width * devicePixelRatio, height: view.height * devicePixelRatio });
      pen.scale(devicePixelRatio, devicePixelRatio);
      drawGround(pen, view);
      pen.strokeStyle = pen.fillStyle = '#37705f';
      for (const plant of inSight(plants, view)) {
        const { x, y, scale } = project(view, plant.x, plant.height, plant.z);
        const lit = plant === chosen || related.includes(plant);
        const grown = lit ? scale : scale * plant.size;
        const reach = 1.8 * BLOOM_RADIUS * grown;
        pen.globalAlpha = lit ? 1 : clarityAt(view.z - plant.z);
        if (pen.globalAlpha < FAINTEST || x < -reach || x > view.width + reach || y > view.height + reach)
          continue;
        if (lit || plant.stemmed) drawStem(pen, { x, y, scale: grown }, plant.height * scale, plant.temper);
        if (lit) glow(pen, x, y, 1.6 * reach, 'hsl(44 100% 80% / 0.6)');
        pen.drawImage(spriteOf(plant), x - reach, y - 0.85 * reach, 2 * reach, 1.7 * reach);
      }
      Object.assign(pen, { globalAlpha: 0.8, strokeStyle: '#ffe08c', lineWidth: 1.5 }).beginPath();
      for (const thread of chosen ? related.map((other) => threadBetween(chosen, other, 60)) : []) {
        const points = thread
          .filter(([, , z]) => z < view.z - NEAREST)
          .map((point) => project(view, ...point));
        for (const [i, { x, y }] of points.entries()) pen[i === 0 ? 'moveTo' : 'lineTo'](x, y);
      }
      pen.stroke();
    },
    close: () => sprites.clear(),
  };
}
