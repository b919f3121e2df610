import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
} from 'three';
import { scatter } from '../../ui/flower.js';
import {
  countBehind,
  FARTHEST,
  lensOf,
  NEAREST,
  type Painter,
  type Plant,
  type Scenery,
  threadBetween,
} from './plan.js';
import { FIREFLIES, FLOWERS, GRASS, GROUND, type Program, RAIN, THREADS, TREES } from './shaders.js';

const SHOWER_RADIUS = 1.3;
const OPENING_SECONDS = 0.6;
const CLOSING_SECONDS = 45;
const BEADS = 90;
const [LEAST_PIXEL_RATIO, MOST_PIXEL_RATIO] = [0.7, 2];
/** After this long with only slow frames, fewer pixels are drawn. */
const PATIENCE_SECONDS = 1.5;
const SLOW_SECONDS = 1 / 24;

const CORNERS = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** One card for each four numbers, which its program reads as the attribute `name`. */
function cards<T extends BufferGeometry>(geometry: T, name: string, values: number[][]): T {
  geometry.setIndex(values.flatMap((_, card) => TRIANGLES.map((corner) => 4 * card + corner)));
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(values.flatMap(() => CORNERS)), 3));
  return geometry.setAttribute(
    name,
    new BufferAttribute(new Float32Array(values.flatMap((own) => [own, own, own, own].flat())), 4),
  );
}

const scattered = (count: number): BufferGeometry =>
  cards(
    new BufferGeometry(),
    'dice',
    Array.from({ length: count }, (_, card) => [0, 1, 2, 3].map((die) => scatter(`${card} ${die}`))),
  );

/** The flowers: one card, instanced for those in sight. So a frame's cost does not grow with the years. */
function flowerBed(plants: readonly Plant[], wetness: ReadonlyMap<string, number>) {
  const geometry = cards(new InstancedBufferGeometry(), 'dice', [[0, 0, 0, 0]]);
  function column(name: string, size: number, of: (plant: Plant) => number[]) {
    const all = new Float32Array(plants.flatMap(of));
    const shown = new InstancedBufferAttribute(new Float32Array(all.length), size);
    geometry.setAttribute(name, shown);
    function show(from: number, to: number): void {
      shown.set(all.subarray(size * from, size * to)).addUpdateRange(0, size * (to - from));
      shown.needsUpdate = true;
    }
    return { all, show };
  }
  const place = column('place', 4, ({ x, z, height, temper }) => [x, z, height, temper]);
  const look = column('look', 3, ({ hue, kind, favorite, temper }) => [
    hue,
    kind === 'scene' ? 5 : 9,
    favorite ? 1 : 0.2 + 0.35 * temper,
  ]);
  const life = column('life', 2, ({ id }) => [wetness.get(id) ?? 0, 0]);
  let sight = '';

  return {
    geometry,
    wetness: () => new Map(plants.map(({ id }, i) => [id, life.all[2 * i] ?? 0])),
    tend({ view, rain, chosen, related }: Scenery, seconds: number): void {
      const lit = new Set([chosen, ...related]);
      const [from, to] = [countBehind(plants, view.z - FARTHEST), countBehind(plants, view.z - NEAREST)];
      const step = Math.min(0.5, seconds / OPENING_SECONDS);
      for (let i = from, plant = plants[i]; i < to && plant; plant = plants[++i]) {
        const glows = lit.has(plant);
        const rainedOn =
          glows || (rain && (plant.x - rain.x) ** 2 + (plant.z - rain.z) ** 2 < SHOWER_RADIUS ** 2);
        const [wet, glow] = [life.all[2 * i] ?? 0, life.all[2 * i + 1] ?? 0];
        life.all[2 * i] = rainedOn
          ? wet + (1 - wet) * 2 * step
          : Math.max(0, wet - seconds / CLOSING_SECONDS);
        life.all[2 * i + 1] = glow + (Number(glows) - glow) * step;
      }
      for (const changed of sight === `${from} ${to}` ? [life] : [life, place, look]) changed.show(from, to);
      sight = `${from} ${to}`;
      geometry.instanceCount = to - from;
    },
  };
}

/** The moving garden: seven draw calls, however many memories there are. */
export function livingPainter(canvas: HTMLCanvasElement, context: WebGL2RenderingContext): Painter {
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  const uniforms = { time: { value: 0 }, shower: { value: new Vector3() } };
  const layers: Mesh<BufferGeometry, ShaderMaterial>[] = [];
  renderer.sortObjects = false;

  /** Returns a function that replaces the layer's geometry. Layers are drawn in the order in which they are made. */
  function layer(program: Program, first: BufferGeometry): (next: BufferGeometry) => void {
    const material = new ShaderMaterial({
      ...program,
      uniforms,
      transparent: true,
      premultipliedAlpha: true,
      depthTest: false,
    });
    const mesh = Object.assign(new Mesh(first, material), { frustumCulled: false });
    layers.push(mesh);
    scene.add(mesh);
    return (next) => {
      mesh.geometry.dispose();
      mesh.geometry = next;
    };
  }
  let bed = flowerBed([], new Map());
  layer(TREES, scattered(1));
  layer(GROUND, scattered(1));
  layer(GRASS, scattered(7000));
  const setFlowers = layer(FLOWERS, bed.geometry);
  const setThreads = layer(THREADS, new BufferGeometry());
  layer(FIREFLIES, scattered(70));
  layer(RAIN, scattered(1100));

  let threaded: Scenery['related'] | undefined;
  let drawing: WebGLSync | null = null;
  let [ratio, slowSeconds, size] = [Math.min(devicePixelRatio, MOST_PIXEL_RATIO), 0, ''];

  function aim({ view }: Scenery, seconds: number): void {
    slowSeconds = seconds > SLOW_SECONDS ? slowSeconds + seconds : 0;
    if (slowSeconds > PATIENCE_SECONDS) [ratio, slowSeconds] = [Math.max(LEAST_PIXEL_RATIO, ratio * 0.75), 0];
    const wanted = [view.width, view.height, ratio].join();
    if (wanted !== size) renderer.setDrawingBufferSize(view.width, view.height, ratio);
    size = wanted;
    const { focal, horizon, eye } = lensOf(view);
    const [side, unit] = [view.width / 2, 0.1 / focal];
    camera.position.set(view.x, eye, view.z);
    camera.projectionMatrix.makePerspective(
      -side * unit,
      side * unit,
      horizon * unit,
      (horizon - view.height) * unit,
      0.1,
      100,
    );
  }

  return {
    moving: true,
    busy: () =>
      slowSeconds > 0 &&
      drawing !== null &&
      context.getSyncParameter(drawing, context.SYNC_STATUS) === context.UNSIGNALED,
    plant(plants) {
      bed = flowerBed(plants, bed.wetness());
      setFlowers(bed.geometry);
    },
    paint(scenery, seconds) {
      const { rain, chosen, related } = scenery;
      const shower = uniforms.shower.value;
      if (related !== threaded) {
        const threads = chosen ? related.map((other) => threadBetween(chosen, other, BEADS)) : [];
        setThreads(
          cards(
            new BufferGeometry(),
            'bead',
            threads.flatMap((beads) => beads.map((bead, i) => [...bead, i / BEADS])),
          ),
        );
        threaded = related;
      }
      if (rain && shower.z < 0.05) shower.set(rain.x, rain.z, shower.z);
      shower.lerp(
        { x: rain?.x ?? shower.x, y: rain?.z ?? shower.y, z: rain ? 1 : 0 },
        Math.min(1, 6 * seconds),
      );
      uniforms.time.value += seconds;
      bed.tend(scenery, seconds);
      aim(scenery, seconds);
      renderer.render(scene, camera);
      context.deleteSync(drawing);
      drawing = context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    },
    close() {
      for (const { geometry, material } of layers) for (const part of [geometry, material]) part.dispose();
      renderer.dispose();
    },
  };
}
