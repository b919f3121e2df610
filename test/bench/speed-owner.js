// An owner in a process of its own, which also answers questions about its memory and its event loop.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { fileURLToPath } from 'node:url';
import { localKey } from '../../dist/base/daemon-address.js';
import { PACKAGE_ROOT, resolvePlaces } from '../../dist/base/places.js';
import { createClient } from '../../dist/client/index.js';
import { loadDaemon } from './load-daemon.js';

const SELF = fileURLToPath(import.meta.url);

/** Resolves once it listens. With `profile`, a CPU profile is left in that folder. `build` is another checkout. */
export async function spawnOwner({ scratch, profile, build = PACKAGE_ROOT }, vault, variables = {}) {
  const passed = Object.entries(process.env).filter(([name]) =>
    /^(PATH|HF_\w+|NODE_EXTRA_CA_CERTS)$/.test(name),
  );
  const env = {
    ...Object.fromEntries(passed),
    HOME: scratch,
    KEEPSAKE_HOME: join(scratch, 'home'),
    KEEPSAKE_VAULT: vault,
    KEEPSAKE_MODELS: 'off',
    ...variables,
  };
  const execArgv = ['--expose-gc', ...(profile ? ['--cpu-prof', '--cpu-prof-dir', profile] : [])];
  const child = fork(SELF, [build], { env, execArgv });
  const exited = once(child, 'exit');
  const kill = () => child.kill();
  process.once('exit', kill);
  const answer = async () =>
    (
      await Promise.race([
        once(child, 'message'),
        exited.then(() => Promise.reject(new Error('The owner died.'))),
      ])
    )[0];
  const ask = (question) => child.send(question) && answer();
  const [url, places] = [await answer(), resolvePlaces(env)];
  const token = localKey(places);
  return {
    url,
    pid: child.pid,
    env,
    places,
    ask,
    call: createClient({ url, token }).call,
    async stop() {
      const last = await ask('stop');
      await exited;
      process.off('exit', kill);
      return last;
    },
  };
}

async function serve() {
  const startDaemon = await loadDaemon(process.argv[2]);
  const owner = await startDaemon({
    places: resolvePlaces(process.env),
    env: process.env,
    mode: 'serve',
    port: 0,
  });
  if (!owner) throw new Error('Another process owns this vault.');
  // From here on it listens, and a request can be kept waiting.
  const delays = monitorEventLoopDelay({ resolution: 2 });
  delays.enable();
  let calls = [];
  const clock = (model, method) => {
    const plain = model[method].bind(model);
    model[method] = (...values) => {
      const call = { method, started: performance.now() };
      calls.push(call);
      return plain(...values).finally(() => Object.assign(call, { ended: performance.now() }));
    };
  };
  const answers = {
    ready: () => owner.ready.then(() => true),
    /** The longest since the last time of asking. */
    stall() {
      const longest = delays.max / 1e6;
      delays.reset();
      return longest;
    },
    /** Of this process since it began, in milliseconds. */
    cpu: () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
    memory() {
      const rss = process.memoryUsage.rss() / 2 ** 20;
      globalThis.gc();
      const { heapUsed, external } = process.memoryUsage();
      const handles = existsSync('/proc/self/fd')
        ? readdirSync('/proc/self/fd').length
        : process.getActiveResourcesInfo().length;
      return {
        rss,
        peak: process.resourceUsage().maxRSS / 1024,
        live: (heapUsed + external) / 2 ** 20,
        handles,
      };
    },
    clockModels() {
      clock(owner.services.models.embedder.current, 'embed');
      clock(owner.services.models.reranker.current, 'score');
      return true;
    },
    /** The calls since the last time of asking. One that missed its deadline counts until now. */
    modelCalls() {
      const made = calls.map(({ method, started, ended = performance.now() }) => ({
        method,
        ms: ended - started,
      }));
      calls = [];
      return made;
    },
    /** Gives every text a made-up vector, since embedding a large vault takes hours. */
    async inventVectors() {
      const { vectorMaker } = await import('./speed-engines.js');
      await owner.services.models.settled();
      const embedder = owner.services.models.embedder.current;
      if (!embedder) return false;
      const embed = embedder.embed.bind(embedder);
      const next = vectorMaker((await embed(['width'], 'query'))[0].length);
      embedder.embed = (texts, as) =>
        as === 'query' ? embed(texts, as) : new Promise((resolve) => setImmediate(resolve, texts.map(next)));
      return true;
    },
    async stop() {
      await owner.stop();
      setImmediate(() => process.exit());
      return answers.stall();
    },
  };
  process.on('message', async (question) => process.send(await answers[question]()));
  process.on('disconnect', () => process.exit());
  process.send(owner.url);
}

if (process.argv[1] === SELF) await serve();
