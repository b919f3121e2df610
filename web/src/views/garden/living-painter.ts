import {
  BufferGeometry,
  Mesh,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
} from 'three';
import { cards, scattered, thin } from './cards.js';
import { flowerBed } from './flower-bed.js';
import { lensOf, type Painter, type Scenery, threadBetween } from './plan.js';
import { followPace } from './quality.js';
import { FIREFLIES, FLOWERS, GRASS, GROUND, type Program, RAIN, THREADS, TREES } from './shaders.js';

const BEADS = 90;
const [BLADES, DROPS] = [7000, 1100];
const SLOW_SECONDS = 1 / 24;

/** The moving garden: seven draw calls, however many memories there are. */
export function livingPainter(canvas: HTMLCanvasElement, context: WebGL2RenderingContext): Painter {
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  const bed = flowerBed();
  const uniforms = { ...bed.uniforms, time: { value: 0 }, shower: { value: new Vector3() } };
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
  const [grass, drops] = [scattered(BLADES), scattered(DROPS)];
  layer(TREES, scattered(1));
  layer(GROUND, scattered(1));
  layer(GRASS, grass);
  layer(FLOWERS, bed.geometry);
  const setThreads = layer(THREADS, new BufferGeometry());
  layer(FIREFLIES, scattered(70));
  layer(RAIN, drops);

  let threaded: Scenery['related'] | undefined;
  let drawing: WebGLSync | null = null;
  let [slow, size] = [false, ''];
  const qualityAfter = followPace(devicePixelRatio);

  function aim({ view }: Scenery, seconds: number): void {
    const { ratio, scenery } = qualityAfter(seconds);
    slow = seconds > SLOW_SECONDS;
    thin(grass, BLADES * scenery);
    thin(drops, DROPS * scenery);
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
      slow &&
      drawing !== null &&
      context.getSyncParameter(drawing, context.SYNC_STATUS) === context.UNSIGNALED,
    plant: bed.plant,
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
      bed.clear();
      renderer.dispose();
    },
  };
}
