// The rows of the recall benchmark. Each calls `add(name, half, value)` once for every question.
import { bm25 } from './bm25.js';
import { guardMemories, locomo, madial, memoryBank, noMemory } from './recall-data.js';
import { withVault } from './recall-vault.js';
import { seeded } from './speed-corpus.js';

const FALSE_RATE = 0.03;
const LANGUAGES = { zh: 'Chinese', en: 'English' };
const share = (gold, found) => gold.filter((id) => found.includes(id)).length / gold.length;
const spoken = ({ speaker, text }) => `${speaker}: ${text}`;

/** Runs `use(search)` with the product, or with the baseline when there are no `settings`. */
function withMessages(messages, settings, limit, use) {
  if (!settings) {
    const search = bm25(messages, spoken);
    return use((query) =>
      search(query)
        .slice(0, limit)
        .map(({ item }) => ({ ...item, source_id: item.id })),
    );
  }
  return withVault({ messages, settings }, (call) =>
    use(async (query) => (await call('source_message_search', { query, limit })).hits),
  );
}

async function findMessage(folder, settings, add) {
  for (const { half, messages, questions } of locomo(folder))
    await withMessages(messages, settings, 10, async (search) => {
      for (const { query, gold } of questions) {
        const found = share(
          gold,
          (await search(query)).map((hit) => hit.source_id),
        );
        add('Find the message, fraction at 10', half, found);
        add('Find the message, any at 10', half, found > 0);
      }
    });
}

async function findConversation(folder, settings, add) {
  const sets = locomo(folder);
  const all = sets.flatMap(({ messages }) => messages);
  const ask = async (search) => {
    for (const { half, messages, questions } of sets)
      for (const { query, gold } of questions) {
        const sessions = new Set(
          messages.filter(({ id }) => gold.includes(id)).map(({ conversation }) => conversation),
        );
        const found = [...new Set((await search(query)).map(({ conversation }) => conversation))].slice(0, 5);
        add('Find the conversation, fraction at 5', half, share([...sessions], found));
      }
  };
  if (settings) return withMessages(all, settings, 50, ask);
  // The baseline's documents are whole sessions, which suits it better than messages.
  const sessions = [...new Set(all.map(({ conversation }) => conversation))].map((conversation) => ({
    conversation,
  }));
  const search = bm25(sessions, (session) =>
    all
      .filter(({ conversation }) => conversation === session.conversation)
      .map(spoken)
      .join('\n'),
  );
  return ask((query) => search(query).map(({ item }) => item));
}

/** Each vault is asked its own questions, and each line that needs no memory is sent to two of the vaults. */
async function cardsFor(vaults, idle, settings) {
  const [asked, unasked] = [[], []];
  for (const [index, { half, messages, scenes, questions }] of vaults.entries()) {
    const own = idle.filter((_, line) =>
      [0, 1].some((turn) => (line + turn * (vaults.length >> 1)) % vaults.length === index),
    );
    const ask = async (recall) => {
      for (const question of questions)
        asked.push({ ...question, half, cards: await recall(question.query) });
      for (const line of own) unasked.push({ ...line, cards: await recall(line.query) });
    };
    const search = bm25(scenes, ({ content }) => content);
    if (!settings) await ask((query) => search(query).slice(0, 2));
    else
      await withVault({ messages, scenes, settings }, (call, sceneById) =>
        ask(async (query) =>
          (await call('hook_recall', { query })).cards.map(({ id }) => ({ item: sceneById.get(id) })),
        ),
      );
  }
  if (settings) return { asked, unasked };
  // The baseline speaks above the score that lets 3% of those lines through.
  const tops = unasked.map(({ cards }) => cards[0]?.score ?? 0).sort((a, b) => b - a);
  const gate = (line) => ({
    ...line,
    cards: line.cards[0]?.score > tops[Math.floor(tops.length * FALSE_RATE)] ? line.cards : [],
  });
  return { asked: asked.map(gate), unasked: unasked.map(gate) };
}

function englishCards(withTranscripts) {
  const suffix = withTranscripts ? '' : ', no transcripts';
  return async (folder, settings, add) => {
    const vaults = locomo(folder).map((set) => ({
      ...set,
      messages: withTranscripts ? set.messages : [],
      questions: set.questions.filter(({ gold }) => set.scenes.some(({ cites }) => share(gold, cites) > 0)),
    }));
    const { asked, unasked } = await cardsFor(vaults, noMemory(folder, 'en'), settings);
    // An excerpt card counts for nothing here, even when it quotes the gold message.
    for (const { half, gold, cards } of asked)
      add(
        `Bring the right card${suffix}`,
        half,
        cards.some(({ item }) => item && share(gold, item.cites) > 0),
      );
    for (const { half, cards } of unasked) add(`False cards, English${suffix}`, half, cards.length > 0);
  };
}

async function chineseCards(folder, settings, add) {
  const { asked, unasked } = await cardsFor(memoryBank(folder), noMemory(folder, 'zh'), settings);
  for (const { half, cards } of unasked) add('False cards, Chinese', half, cards.length > 0);
  for (const { half, cards } of asked) add('Speak when asked, Chinese', half, cards.length > 0);
}

/** Vaults of any size in real words: each Scene is two sentences drawn from the sets, half of them Chinese. */
function crowdOf(folder, size) {
  const sentences = (texts) => texts.flatMap((text) => text.match(/[^.!?。！？\n]{12,}[.!?。！？]/g) ?? []);
  const languages = [
    sentences(locomo(folder).flatMap(({ messages }) => messages.map(({ text }) => text))),
    sentences(
      [...memoryBank(folder), madial(folder, 'zh')].flatMap(({ scenes }) =>
        scenes.map(({ content }) => content),
      ),
    ),
  ];
  const random = seeded(size);
  const draw = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: size }, (_, i) => (draw(languages[i % 2]) + draw(languages[i % 2])).trim());
}

/** The guard's memories and questions show what that silence costs. The baseline has no figure here. */
async function silenceAtScale(folder, settings, add, { sizes }) {
  for (const size of settings ? sizes.split(',').map(Number) : [])
    await withVault({ files: crowdOf(folder, size), settings }, async (call) => {
      const recall = async (query) => (await call('hook_recall', { query })).recalled_ids;
      for (const [language, name] of Object.entries(LANGUAGES))
        for (const { half, query } of noMemory(folder, language))
          add(`False cards among ${size}, ${name}`, half, (await recall(query)).length > 0);
      const asked = [];
      for (const { content, cues, asks } of Object.keys(LANGUAGES).flatMap(guardMemories)) {
        const { id } = await call('write_scene', { content, cues });
        asked.push(...asks.map((query) => ({ id, query })));
      }
      await call('vault_status', { wait: true });
      for (const [i, { id, query }] of asked.entries())
        add(`Own memories found among ${size}`, i % 2, (await recall(query)).includes(id));
    });
}

/** Both sets come in both languages, in the same order. */
async function acrossLanguages(folder, settings, add) {
  for (const [language, name] of Object.entries(LANGUAGES)) {
    const others = memoryBank(folder, language === 'zh' ? 'en' : 'zh');
    const vaults = memoryBank(folder, language).map((set, i) => ({ ...set, scenes: others[i].scenes }));
    const { asked, unasked } = await cardsFor(vaults, noMemory(folder, language), settings);
    for (const { half, cards } of asked) add(`Speak when asked in ${name}, across`, half, cards.length > 0);
    for (const { half, cards } of unasked) add(`False cards for ${name}, across`, half, cards.length > 0);
  }
  const [chinese, english] = Object.keys(LANGUAGES).map((language) => madial(folder, language).scenes);
  const mixed = english.map((scene, i) => (i % 2 ? scene : chinese[i]));
  await rememberUnasked(folder, settings, add, { mixed });
}

async function rememberUnasked(folder, settings, add, { mixed }) {
  for (const [language, name] of Object.entries(LANGUAGES)) {
    const { scenes: own, questions } = madial(folder, language);
    const scenes = mixed ?? own;
    const ask = async (search) => {
      for (const { half, query, gold } of questions)
        add(
          `Remember unasked, ${name}${mixed ? ', in a mixed vault' : ''}`,
          half,
          share(
            gold,
            (await search(query)).map(({ key }) => key),
          ),
        );
    };
    const search = bm25(scenes, ({ content }) => content);
    if (!settings)
      await ask((query) =>
        search(query)
          .slice(0, 5)
          .map(({ item }) => item),
      );
    else
      await withVault({ scenes, settings }, (call, sceneById) =>
        ask(async (query) =>
          (await call('memory_search', { query, limit: 5 })).hits.map(({ id }) => sceneById.get(id)),
        ),
      );
  }
}

export const ROWS = {
  message: findMessage,
  conversation: findConversation,
  cards: englishCards(true),
  scenes: englishCards(false),
  chinese: chineseCards,
  unasked: rememberUnasked,
  across: acrossLanguages,
  scale: silenceAtScale,
};
