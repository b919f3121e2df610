// Seeded texts in English and Chinese. The words are real, and as common as Zipf's law makes them.
import cl100k from 'gpt-tokenizer/bpeRanks/cl100k_base';
import o200k from 'gpt-tokenizer/bpeRanks/o200k_base';

const CHINESE_SHARE = 0.4;
const TOPICS = 3000;
const TOPIC_WORDS = 40;
const START_MS = Date.parse('2016-01-01T00:00:00Z');
const TEN_YEARS_MS = 3650 * 86_400_000;

/** Numbers from 0 to 1 (mulberry32). */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const between = (random, low, high) => low + Math.floor(random() * (high - low + 1));
const anyOf = (random, items) => items[Math.floor(random() * items.length)];
const zipf = (random, items) => items[Math.floor((items.length + 1) ** random()) - 1];

/** A tokenizer lists its words roughly by frequency. Compounds of them stand for names and rare words. */
function language(common, ranks, pattern, style) {
  const random = seeded(ranks.length);
  const listed = ranks.filter((token) => typeof token === 'string' && pattern.test(token));
  const words = [...new Set([...common.split(' '), ...listed.map((token) => token.trim())])];
  const short = words.filter((word) => word.length <= style.partChars);
  while (words.length < 60_000) words.push(anyOf(random, short) + anyOf(random, short));
  const topics = Array.from({ length: TOPICS }, () =>
    Array.from({ length: TOPIC_WORDS }, () => words[Math.floor(200 * 300 ** random())]),
  );
  return { words, topics, ...style };
}

const ENGLISH = language(
  'the I to and a of you it that in is was for we my on with but so at have be this not she he me do',
  cl100k,
  /^ [a-z]{4,}$/,
  {
    gap: ' ',
    comma: ', ',
    stop: '. ',
    partChars: 5,
    ask: (words) => `Do you remember what I said about ${words}?`,
  },
);
const CHINESE = language('的 我 了 是 你 在 不 有 就 也 都 和 这 她 他 说 很 我们', o200k, /^[一-鿿]{1,2}$/, {
  gap: '',
  comma: '，',
  stop: '。',
  partChars: 1,
  ask: (words) => `你还记得我说过的${words}吗？`,
});

function subject(random) {
  const tongue = random() < CHINESE_SHARE ? CHINESE : ENGLISH;
  const topic = tongue.topics[Math.floor(TOPICS * random() ** 2)];
  const word = () => (random() < 0.25 ? zipf(random, topic) : zipf(random, tongue.words));
  const phrase = (count, next = word) => Array.from({ length: count }, next).join(tongue.gap);
  function prose(count) {
    let text = '';
    for (let left = count; left > 0; ) {
      const clause = Math.min(left, between(random, 4, 11));
      left -= clause;
      text += phrase(clause) + (left > 0 && random() < 0.5 ? tongue.comma : tongue.stop);
    }
    return text.trim();
  }
  return { tongue, prose, phrase, telling: (count) => phrase(count, () => zipf(random, topic)) };
}

/** Record `number` is the same in a vault of any size. A body has 80 words on average, and a few have 400. */
export function record(number) {
  const random = seeded(number + 1);
  const { prose, telling } = subject(random);
  return {
    title: telling(between(random, 2, 5)),
    cues: Array.from({ length: between(random, 0, 3) }, () => telling(2)),
    body: prose(random() < 0.05 ? between(random, 200, 600) : between(random, 20, 106)),
    at: START_MS + Math.floor((random() * TEN_YEARS_MS) / 1000) * 1000,
  };
}

/** `count` messages in turns: about 14 words from the user, and 45 from the assistant. */
export function sitting(number, count, share) {
  const random = seeded(-number - 1);
  const { prose } = subject(random);
  const start = START_MS + Math.floor((share * TEN_YEARS_MS) / 1000) * 1000;
  return Array.from({ length: count }, (_, turn) => ({
    role: turn % 2 ? 'assistant' : 'user',
    time: new Date(start + turn * 20_000).toISOString().replace('.000Z', '+00:00'),
    text: prose(turn % 2 ? between(random, 10, 80) : between(random, 3, 25)),
  }));
}

/** Two telling words of a subject and two to six others, as keywords and as a question. */
export function queries(count, seed = 0) {
  const random = seeded(2 ** 30 + seed);
  return Array.from({ length: count }, () => {
    const { tongue, phrase, telling } = subject(random);
    const keywords = telling(2) + tongue.gap + phrase(between(random, 2, 6));
    return { keywords, question: tongue.ask(keywords) };
  });
}
