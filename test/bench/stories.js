// What reaches the third session of each story in stories.yaml, through the hooks' operation.
// node test/bench/stories.js [--no-models] [--misses] [FILE]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { closeModels } from './recall-models.js';
import { withVault } from './recall-vault.js';

const { values: flags, positionals } = parseArgs({
  options: { 'no-models': { type: 'boolean' }, misses: { type: 'boolean' } },
  allowPositionals: true,
});
const stories = parse(readFileSync(positionals[0] ?? new URL('stories.yaml', import.meta.url), 'utf8'));
const counts = new Map();

function count(story, measure, what, met) {
  const key = `${measure}, ${story.language}`;
  const [good, all] = counts.get(key) ?? [0, 0];
  counts.set(key, [good + Number(met), all + 1]);
  if (!met && flags.misses) console.error(`${story.name}: ${measure}: ${what}`);
}

async function run(call, story, cwd) {
  execFileSync('git', ['init', '-q', '-b', story.branch ?? 'main', cwd]);
  const hook = async (session, event, more) =>
    (await call('host_hook', { event, session_id: `${story.name} ${session}`, cwd, ...more })).context;
  for (const [session, turns] of story.sessions.entries()) {
    await hook(session, 'session-start');
    for (const [prompt, reply, files] of turns) {
      await hook(session, 'prompt', { prompt });
      await hook(session, 'stop', {
        archive: true,
        last_assistant_message: reply,
        transcript: { work: { files } },
      });
    }
    await call('vault_status', { wait: true });
  }
  const told = [await hook('third', 'session-start')];
  for (const prompt of story.third) told.push(await hook('third', 'prompt', { prompt }));
  const all = told.join('\n');
  const [handoff = ''] = /^## (?:Where the work|上次).*\n(?:- .*\n)+/m.exec(all) ?? [];
  // The handoff soon moves on, so only what arrives outside it counts as a decision that is known.
  const lasting = all.replace(handoff, '');
  const unmarked = all
    .split(/\n\n/)
    .filter((part) => !/Outdated since|起已过时/.test(part))
    .flatMap((part) => part.split('\n').filter((line) => !/no longer so since|起已不成立/.test(line)))
    .join('\n');
  for (const words of story.decisions) count(story, 'Decisions', words, lasting.includes(words));
  for (const [old, now] of story.reversals) {
    count(story, 'Reversals: the new arrives', now, lasting.includes(now));
    count(story, 'Reversals: and the old does not', old, lasting.includes(now) && !unmarked.includes(old));
  }
  const [asked, done, left, file] = story.handoff;
  const unfinished = /^- (?:Unfinished|未完成).*/m.exec(handoff)?.[0] ?? '';
  count(
    story,
    'Handoffs',
    handoff,
    [asked, done, file].every((part) => handoff.includes(part)) && unfinished.includes(left),
  );
  if (flags.misses)
    console.error(
      `--- ${story.name}\n${lasting.replace(/<keepsake_guidance>.*?<\/keepsake_guidance>/s, '')}`,
    );
}

const root = mkdtempSync(join(tmpdir(), 'keepsake-stories-'));
try {
  await withVault(
    { fresh: true, models: flags['no-models'] ? {} : { embedder: 'default', reranker: 'default' } },
    async ({ call }) => {
      await call('config_set', { key: 'facts.learn', value: true });
      for (const [number, story] of stories.entries()) await run(call, story, join(root, `story-${number}`));
    },
  );
} finally {
  closeModels();
  rmSync(root, { recursive: true, force: true });
}
for (const [measure, [good, all]] of [...counts].sort()) console.log(`${measure}: ${good} of ${all}`);
