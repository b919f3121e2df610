// `keepsake hook prompt` with an owner running and no models, beside `node -e 0`. The goal is a ratio under 2.
// Usage: node test/bench/hook.js [runs]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMAND_FILE } from '../../dist/base/places.js';

const runs = Number(process.argv[2] ?? 60);
const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
const [vault, cwd] = [join(root, 'vault'), join(root, 'project')];
const env = {
  PATH: process.env.PATH,
  HOME: root,
  KEEPSAKE_VAULT: vault,
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODELS: 'off',
};
const node = (args, input = '') => String(execFileSync(process.execPath, args, { env, input }));
const payload = (session_id) =>
  JSON.stringify({ session_id, cwd, prompt: 'Where did the lighthouse keeper hide the brass telescope?' });
const rivals = { 'node -e 0': ['-e', '0'], 'keepsake hook prompt': [COMMAND_FILE, 'hook', 'prompt'] };

try {
  execFileSync('git', ['init', '-q', cwd], { env });
  node([COMMAND_FILE, 'init']);
  mkdirSync(join(vault, 'scenes'), { recursive: true });
  for (let n = 0; n < 1000; n++)
    writeFileSync(join(vault, `scenes/${n}.md`), `On day ${n} the keeper trimmed lamp ${n % 37}.\n`);
  node([COMMAND_FILE, 'remember', 'The lighthouse keeper hid the brass telescope under the third stair.']);
  const times = Object.keys(rivals).map(() => []);
  // In turns, so that a change in load falls on both.
  for (let run = 0; run < runs; run++)
    for (const [at, args] of Object.values(rivals).entries()) {
      const started = performance.now();
      const output = node(args, at > 0 ? payload(`bench ${run}`) : '');
      times[at].push(performance.now() - started);
      if (at > 0 && !output.includes('third stair')) throw new Error(`The hook brought no card: ${output}`);
    }
  const at = (share) => times.map((own) => own.toSorted((a, b) => a - b)[Math.floor(share * runs)]);
  for (const [name, share] of Object.entries({ fastest: 0, median: 0.5, p95: 0.95 })) {
    const [bare, hook] = at(share);
    console.log(
      `${name}: node -e 0 ${bare.toFixed(1)} ms, hook ${hook.toFixed(1)} ms, ratio ${(hook / bare).toFixed(2)}`,
    );
  }
} finally {
  node([COMMAND_FILE, 'stop']);
  rmSync(root, { recursive: true, force: true });
}
