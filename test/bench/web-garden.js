// The garden's part of the web app's benchmark. The page is measured from outside, by wrapping what it calls.

const FLOWERS = 10_000;
const SETTLING_FRAMES = 24;
const FRAMES = 30;
const PATIENCE = { polling: 500, timeout: 600_000 };

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Runs in the page, and notes each frame that draws. */
function watchFrames() {
  let counted = { calls: 0, triangles: 0 };
  function count(prototype, name, trianglesOf) {
    const draw = prototype[name];
    prototype[name] = function (...given) {
      counted.calls++;
      counted.triangles += trianglesOf(given);
      return draw.apply(this, given);
    };
  }
  count(WebGL2RenderingContext.prototype, 'drawElements', (given) => given[1] / 3);
  count(WebGL2RenderingContext.prototype, 'drawElementsInstanced', (given) => (given[1] / 3) * given[4]);
  count(CanvasRenderingContext2D.prototype, 'drawImage', () => 0);
  const frame = requestAnimationFrame;
  window.drawn = [];
  window.requestAnimationFrame = (draw) =>
    frame((now) => {
      const started = performance.now();
      draw(now);
      if (counted.calls > 0) window.drawn.push({ now, ms: performance.now() - started, ...counted });
      counted = { calls: 0, triangles: 0 };
    });
}

/** Runs in the page: the mean time that it takes to find the flower under a moving pointer. */
function pickingMs() {
  const [canvas, moves, started] = [document.querySelector('canvas'), 200, performance.now()];
  for (let i = 0; i < moves; i++)
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: 300 + 4 * i, clientY: 500 }));
  return (performance.now() - started) / moves;
}

export async function measureGarden(page, report) {
  await page.addInitScript(watchFrames);
  await page.route('**/garden_list', (route) => route.continue({ postData: { limit: FLOWERS } }));
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const started = performance.now();
  await page.goto('/garden');
  await page.waitForFunction(() => window.drawn.length > 0, undefined, { ...PATIENCE, polling: 20 });
  report('Garden, opening to its first frame', performance.now() - started);
  await page.mouse.move(900, 500);
  await page.waitForFunction((n) => window.drawn.length > n, SETTLING_FRAMES + FRAMES, PATIENCE);
  const { drawn, ratio, renderer } = await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const gl = canvas.getContext('webgl2');
    return {
      drawn: window.drawn,
      ratio: canvas.width / canvas.clientWidth,
      renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
    };
  });
  const frames = drawn.slice(-FRAMES);
  report('Garden, script in a frame', median(frames.map(({ ms }) => ms)));
  report('Garden, finding the flower under the pointer', await page.evaluate(pickingMs));

  await page.getByRole('button', { name: 'Hold still' }).click();
  await page.locator('[data-painter=still]').waitFor();
  const still = [];
  for (let step = 0; step < 9; step++) {
    const before = await page.evaluate(() => window.drawn.length);
    await page.getByRole('slider').press('ArrowLeft');
    await page.waitForFunction((n) => window.drawn.length > n, before);
    still.push(await page.evaluate(() => window.drawn.at(-1).ms));
  }
  report('Still garden, script in a redraw', median(still));

  const rate = (1000 * (FRAMES - 1)) / (frames.at(-1).now - frames[0].now);
  console.log(`\nThe garden's first frame: ${drawn[0].calls} draw calls, ${drawn[0].triangles} triangles.`);
  console.log(
    `Then ${rate.toFixed(1)} frames a second, with ${frames[0].triangles} triangles and a pixel ratio of ${ratio.toFixed(2)}, on ${renderer}.`,
  );
}
