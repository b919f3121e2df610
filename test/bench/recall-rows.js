// The rows of the recall benchmark. Each calls `add(row, run, value)` once for every question and run.
import { bm25 } from './bm25.js';
import {
  cardSets,
  chatSets,
  crowded,
  idleLines,
  locomo,
  madial,
  memoryBank,
  noMemory,
  ownChats,
  requests,
  sampled,
  withIdle,
} from './recall-data.js';
import { withVault } from './recall-vault.js';

const FALSE_RATE = 0.03;
const LANGUAGES = { zh: 'Chinese', en: 'English' };
const share = (gold, found) => gold.filter((id) => found.includes(id)).length / gold.length;
const spoken = ({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text);

/** Calls `visit(spec, run, ask)` for each vault and run. `ask` goes to `product`, or to what `baseline(spec)` makes. */
async function eachRun({ runs, sample, prepare }, vaults, { product, baseline }, visit) {
  for (const spec of sampled(vaults, sample)) {
    if (baseline && runs.bm25) await visit(spec, 'bm25', baseline(spec));
    const own = Object.entries(runs).filter(([run]) => run !== 'bm25');
    if (own.length > 0)
      await withVault(spec, async (vault) => {
        for (const [run, { models }] of own) {
          await vault.load(models);
          await visit(spec, run, (question) => {
            prepare(question);
            vault.setClock(question.now);
            return product(vault, question, spec);
          });
        }
      });
  }
}

const messageSearch =
  (limit) =>
  async ({ call }, { query }) =>
    (await call('source_message_search', { query, limit })).hits.map((hit) => ({
      ...hit,
      id: hit.source_id,
    }));

function topOf(items, textOf, limit) {
  const search = bm25(items, textOf);
  return ({ query }) =>
    search(query)
      .slice(0, limit)
      .map(({ item }) => item);
}

async function findMessage(folder, options, add) {
  for (const [name, vaults] of Object.entries(chatSets(folder))) await findAmong(name, vaults, options, add);
}

async function findAmong(name, vaults, options, add) {
  const ways = { product: messageSearch(10), baseline: ({ messages }) => topOf(messages, spoken, 10) };
  await eachRun(options, vaults, ways, async ({ questions }, run, ask) => {
    for (const question of questions) {
      const found = share(
        question.gold,
        (await ask(question)).map(({ id }) => id),
      );
      add(`Find the message: ${name}`, run, found);
      if (name === 'LoCoMo') add('The same, any at 10', run, found > 0);
      if (question.gold.length > 1) add(`All of several messages at 10: ${name}`, run, found === 1);
    }
  });
}

async function findConversation(folder, options, add) {
  const [messages, questions] = ['messages', 'questions'].map((list) =>
    locomo(folder).flatMap((set) => set[list]),
  );
  const sessionsOf = (some) => [...new Set(some.map(({ conversation }) => conversation))];
  // The baseline's documents are whole sessions, which suits it better than messages.
  const whole = (session) =>
    messages
      .filter(({ conversation }) => conversation === session.conversation)
      .map(spoken)
      .join('\n');
  const baseline = () =>
    topOf(
      sessionsOf(messages).map((conversation) => ({ conversation })),
      whole,
      5,
    );
  await eachRun(
    options,
    [{ messages, questions }],
    { product: messageSearch(50), baseline },
    async (spec, run, ask) => {
      for (const question of spec.questions) {
        const gold = sessionsOf(messages.filter(({ id }) => question.gold.includes(id)));
        add('Find the conversation: LoCoMo', run, share(gold, sessionsOf(await ask(question)).slice(0, 5)));
      }
    },
  );
}

/** For each card, the names by which gold knows it. Among LoCoMo's observations an excerpt counts for nothing. */
async function cardsFor({ call, namesOf }, { query, recent }, { scenesOnly }) {
  const { cards } = await call('hook_recall', { query, recent_messages: recent, simulation: true });
  return cards.map(({ id, kind }) => (scenesOnly && kind === 'excerpt' ? [] : namesOf(id)));
}

/** BM25 speaks above the score that lets 3% of the vault's idle lines through. */
function gatedBm25({ scenes, messages, silent = [] }) {
  const search = bm25(scenes ?? messages, ({ content, text }) => content ?? text);
  const tops = silent.map(({ query }) => search(query)[0]?.score ?? 0).sort((a, b) => b - a);
  return ({ query }) => {
    const hits = search(query).slice(0, 2);
    const speaks = hits[0]?.score > (tops[Math.floor(tops.length * FALSE_RATE)] ?? 0);
    return speaks ? hits.map(({ item }) => item.cites ?? [item.key ?? item.id]) : [];
  };
}

/** Where a set has no answers, any card counts. */
function bringCards(name, vaults, options, add) {
  return eachRun(options, vaults, { product: cardsFor, baseline: gatedBm25 }, async (spec, run, ask) => {
    for (const question of spec.questions) {
      const [cards, { gold }] = [await ask(question), question];
      add(`Right card: ${name}`, run, gold ? share(gold, cards.flat()) > 0 : cards.length > 0);
    }
    for (const line of spec.silent ?? [])
      add(`False cards${line.near ? ', on lookalikes' : ''}: ${name}`, run, (await ask(line)).length > 0);
    for (const line of spec.unknown ?? [])
      add(`A card for what is absent: ${name}`, run, (await ask(line)).length > 0);
  });
}

async function cards(folder, options, add) {
  for (const [name, vaults] of Object.entries(cardSets(folder))) await bringCards(name, vaults, options, add);
}

const recordSearch = async ({ call, namesOf }, { query }) =>
  (await call('memory_search', { query, limit: 5 })).hits.map(({ id }) => ({ key: namesOf(id)[0] }));

function searchRecords(name, vaults, options, add) {
  const ways = {
    product: recordSearch,
    baseline: ({ scenes }) => topOf(scenes, ({ content }) => content, 5),
  };
  return eachRun(options, vaults, ways, async ({ questions, unknown = [] }, run, ask) => {
    for (const question of questions.filter(({ recent }) => !recent?.length))
      add(
        name,
        run,
        share(
          question.gold,
          (await ask(question)).map(({ key }) => key),
        ),
      );
    for (const line of unknown)
      add('Search returns nothing for what is absent', run, (await ask(line)).length === 0);
  });
}

async function rememberUnasked(folder, options, add) {
  for (const [language, name] of Object.entries(LANGUAGES))
    await searchRecords(`Remember unasked: MADial, ${name}`, madial(folder, language), options, add);
}

async function unseenRequests(folder, options, add) {
  const vaults = withIdle([requests('requests-unseen')], idleLines(folder));
  await bringCards('Requests never fitted on', vaults, options, add);
  await searchRecords('Search finds what those ask for', vaults, options, add);
}

/** Chats that took no part in fitting or choosing, as messages and as Events. */
async function unseenChats(folder, options, add) {
  for (const [language, name] of Object.entries(LANGUAGES)) {
    const vaults = ownChats(folder, `unseen-${language}`).map((vault) => ({ ...vault, settled: true }));
    await findAmong(`Unseen chats, ${name}`, vaults, options, add);
    await bringCards(`Unseen chats, ${name}`, withIdle(vaults, noMemory(folder, language)), options, add);
    await findAmong(
      `Unseen lists and counts, ${name}`,
      ownChats(folder, `unseen-several-${language}`),
      options,
      add,
    );
  }
}

async function atScale(folder, options, add) {
  for (const size of options.sizes)
    await bringCards(
      `among ${size} notes`,
      withIdle([crowded(folder, size, ['requests-unseen'])], idleLines(folder)),
      options,
      add,
    );
}

/** MemoryBank comes in both languages, in the same order. */
async function acrossLanguages(folder, options, add) {
  for (const [language, name] of Object.entries(LANGUAGES)) {
    const others = memoryBank(folder, language === 'zh' ? 'en' : 'zh');
    const vaults = memoryBank(folder, language).map((set, i) => ({ ...set, scenes: others[i].scenes }));
    await bringCards(
      `asked in ${name} of the other language`,
      withIdle(vaults, noMemory(folder, language)),
      options,
      add,
    );
  }
}

export const ROWS = {
  message: findMessage,
  locomo: (folder, options, add) => findAmong('LoCoMo', locomo(folder), options, add),
  conversation: findConversation,
  cards,
  requests: unseenRequests,
  chats: unseenChats,
  unasked: rememberUnasked,
  across: acrossLanguages,
  scale: atScale,
};
