// What the model is told. See docs/benchmarks.md for the method.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { tokenize } from '../../dist/search/tokenizer.js';
import { livesIn, nothingToKeep, preferences, sharedLife, updates } from './knowing-data.js';
import { withHistory } from './knowing-vault.js';
import { closeModels } from './recall-models.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string' },
    models: { type: 'string', default: 'default' },
    part: { type: 'string', default: 'held-out' },
    build: { type: 'string', default: PACKAGE_ROOT },
    only: { type: 'string', default: '' },
    cached: { type: 'boolean' },
    ungated: { type: 'boolean' },
    misses: { type: 'boolean' },
    facts: { type: 'boolean' },
  },
});
const heldOut = options.part === 'held-out';
const tallies = new Map();

function count(name, value, miss) {
  tallies.set(name, [...(tallies.get(name) ?? []), Number(value)]);
  if (options.misses && miss && !value) console.log(`  MISS ${name}: ${miss}`);
}

const has = (text, pattern) => new RegExp(pattern, 'i').test(text);

function share(wanted, text) {
  const [terms, present] = [new Set(tokenize(wanted)), new Set(tokenize(text))];
  return [...terms].filter((term) => present.has(term)).length / terms.size;
}

/** A build from before there were facts has none. */
async function factsOf(call, input) {
  const { facts } = await call('fact_list', { limit: 1000, ...input }).catch(() => ({ facts: [] }));
  if (options.facts && input?.history)
    for (const { holds, topic, about, text, due } of facts.toReversed())
      console.log(
        `${holds ? ' ' : '×'} ${topic}${about === 'user' ? '' : `/${about}`}${due ? ` ${due}` : ''}: ${text}`,
      );
  return facts;
}

async function measureLife(life, name) {
  await withHistory(life, options, async ({ call, told, chat }) => {
    const [all, current] = [await factsOf(call, { history: true }), await factsOf(call)];
    const any = (facts, pattern) => facts.some(({ text }) => has(text, pattern));
    for (const { kind, query, history, need, stale, setup_chat } of life.probes) {
      if (setup_chat) await chat(setup_chat);
      const { text, inTurn } = await told(query, history);
      const lacking = need.filter((pattern) => !has(text, pattern));
      const onlyStale = need.length === 0 && stale.some((pattern) => has(text, pattern));
      const met = kind === 'nothing' ? inTurn === '' : lacking.length === 0 && !onlyStale;
      const causes = lacking.map(
        (pattern) =>
          `${pattern} (${any(current, pattern) ? 'not told' : any(all, pattern) ? 'ended' : 'not learnt'})`,
      );
      count(`${name}: probes met, %`, 100 * met, `${life.name} ${kind} "${query}" ${causes.join('; ')}`);
      if (kind === 'wish') count('standing wishes that arrive, %', 100 * met);
      count(`${name}: added characters`, text.length);
    }
    for (const { old, new: newer } of life.changes ?? []) {
      const lasts = current.find(({ text }) => has(text, old) && !has(text, newer));
      if (any(all, old))
        count(
          'learnt facts that a change ends, %',
          100 * !lasts,
          `${life.name} ${lasts?.text} => ${all.find(({ text }) => has(text, newer))?.text ?? `(${newer})`}`,
        );
    }
    for (const pattern of (life.holds ?? []).filter((one) => any(all, one))) {
      const ended = all.find(({ text }) => has(text, pattern));
      const endedBy = all.find(({ id }) => id === ended.replaced_by);
      count(
        'lasting facts that still hold, %',
        100 * any(current, pattern),
        `${life.name} ${ended.text} => ${endedBy?.text}`,
      );
    }
    for (const pattern of life.traps ?? [])
      count(
        'traps that left no fact, %',
        100 * !any(all, pattern),
        `${life.name} ${all.find(({ text }) => has(text, pattern))?.text}`,
      );
  });
}

async function measurePreferences(inPassing) {
  const name = inPassing ? 'PrefEval in passing' : 'PrefEval';
  const rows = inPassing ? (heldOut ? [4, 5] : [0]) : heldOut ? [10, 11, 12, 13] : [0, 1];
  for (const row of rows) {
    const set = preferences(options.data, row, inPassing);
    await withHistory(set, options, async ({ call, told }) => {
      const facts = await factsOf(call, { history: true });
      for (const { query, preference, said } of set.probes) {
        const { text } = await told(query);
        const sentence = said
          .split(/(?<=[.!?])\s+/)
          .sort((a, b) => share(preference, b) - share(preference, a))[0];
        const wanted = inPassing ? sentence : preference;
        const learnt = facts.find((fact) => share(wanted, fact.text) >= 0.6);
        const met = text.split('\n').some((line) => share(wanted, line) >= 0.6);
        count(
          `${name}: the preference arrives, %`,
          100 * met,
          `${learnt ? `${learnt.holds ? 'not told' : 'ended'} ${learnt.topic}` : 'not learnt'} "${query}" ${wanted}`,
        );
        count(`${name}: added characters`, text.length);
      }
    });
  }
}

async function measureUpdates() {
  const set = updates(options.data, options.part);
  await withHistory(set, options, async ({ call, told }) => {
    const facts = await factsOf(call, { history: true });
    for (const { query, answer, newer } of set.probes) {
      const { text } = await told(query);
      const worth = (sentence) => 2 * (share(answer, sentence) || 0) + share(query, sentence);
      const [statement] = newer.split(/(?<=[.!?])\s+/).sort((a, b) => worth(b) - worth(a));
      // The answer's own words must be there as far as the statement has them.
      const holdsIt = (line) =>
        share(statement, line) >= 0.6 && !(share(answer, line) < share(answer, statement));
      const learnt = facts.find((fact) => holdsIt(fact.text));
      count(
        'LongMemEval: the newer statement arrives, %',
        100 * text.split('\n').some(holdsIt),
        `${learnt ? (learnt.holds ? 'not told' : 'ended') : 'not learnt'} "${query}" ${statement}`,
      );
      count('LongMemEval: added characters', text.length);
    }
  });
}

async function measureJunk() {
  const set = nothingToKeep(options.data, options.part);
  await withHistory(set, options, async ({ call }) => {
    const turns = set.messages.filter(({ role }) => role === 'user').length;
    count(
      `facts from ${turns} turns of small talk and tasks`,
      (await factsOf(call, { history: true })).length,
    );
  });
}

/** The time that an import takes to settle, without learning and with it. Not with `--cached`. */
async function measurePace() {
  const set = updates(options.data, options.part);
  for (const learn of [false, true])
    await withHistory(set, { ...options, learn }, async ({ importMs }) =>
      count(`import ${learn ? 'with' : 'without'} learning, ms`, importMs),
    );
}

const MEASURES = {
  async lives() {
    const lives = livesIn(join(PACKAGE_ROOT, 'test/bench/lives', heldOut ? 'held-out' : ''));
    for (const life of lives.filter(({ name }) => has(name, options.only)))
      await measureLife(life, `lives, ${life.language}`);
  },
  life: () => measureLife(sharedLife(options.data), 'the given life'),
  prefeval: () => measurePreferences(false),
  passing: () => measurePreferences(true),
  updates: measureUpdates,
  junk: measureJunk,
  pace: measurePace,
};

for (const name of positionals.length > 0 ? positionals : options.data ? Object.keys(MEASURES) : ['lives'])
  await MEASURES[name]();
closeModels();
for (const [name, values] of tallies)
  console.log(
    `${name}: ${Math.round(values.reduce((a, b) => a + b) / values.length)} (n = ${values.length})`,
  );
