// What the person said in passing and no fact holds: a book finished, a sum, a day's news. Asked about, it is told too.
import type { View } from '../../../access/view.js';
import type { Nomination } from '../../../recall/nomination.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { isKind } from '../../../vault/record.js';
import type { Message } from '../../../vault/transcript/message.js';
import { plainText } from '../../records/index.js';
import { bearing, requestOf, statementOf } from '../classify/comparisons.js';
import { ADDRESSES } from '../learn/clauses.js';
import { isOverruled, learnsIn } from '../learn/keyless.js';
import type { Ledger } from '../learn/ledger.js';
import { isThePerson, mayBeFramed, NO_FRAME } from '../learn/listening.js';
import { ownWordsOf } from '../learn/own-words.js';
import { isConfidential, textOf } from '../learn/statements.js';

export interface Remark {
  message: Message;
  text: string;
  /** Log odds that it bears on the request. */
  score: number;
}

export type Matches = Pick<Nomination, 'messages' | 'meaning'> & Partial<Pick<Nomination, 'query'>>;

const MESSAGES = 10;
/** A message whose statements are no longer than this is told whole. */
const WHOLE_CHARS = 140;
const READ_CHARS = 2000;
/** The log odds that a remark needs when the person asks about their own life, and when they ask for anything else. */
const LEAST = { asked: -3.5, unasked: -1 };

const tells = ({ act }: Reading): boolean => sumOf(act, ['fact', 'passing']) > 0.4;

const asks = ({ act }: Reading): boolean => sumOf(act, ADDRESSES) > 0.6;

/** What a fact holds is told as that fact, and what the person has edited out of a memory is not told at all. */
function isFree(view: View, message: Message, text: string): boolean {
  const said = plainText(text);
  return view
    .for('upkeep')
    .citing(message.id)
    .every((record) =>
      isKind(record, 'fact')
        ? !plainText(record.fields.quote ?? record.body).includes(said)
        : isKind(record, 'person') ||
          (isKind(record, 'event') && view.admits(record) && plainText(record.body).includes(said)),
    );
}

/** One for each sentence that tells something. A short message is told whole. */
async function statedIn(view: View, message: Message): Promise<string[]> {
  const { clauses } = await ownWordsOf(message.text, NO_FRAME, async (texts) =>
    texts.map((text) => new Reading(text)),
  );
  if (isConfidential(clauses)) return [];
  const free = clauses.filter((clause) => isFree(view, message, textOf([clause])));
  const telling = [...new Set(free.filter(({ reading }) => tells(reading)).map(({ sentence }) => sentence))];
  const said = telling.map((one) =>
    free.filter(({ sentence, reading }) => sentence === one && !asks(reading)),
  );
  const whole = textOf(said.flat());
  return whole.length <= WHOLE_CHARS ? [whole].filter(Boolean) : said.map(textOf);
}

/** Best first, and one of a message at most. */
export async function remarksOn(
  place: View,
  ledger: Ledger,
  asked: Reading,
  { messages, meaning }: Matches,
): Promise<Remark[]> {
  const view = place.for('recall');
  const { one = 0, list = 0, past = 0, agenda = 0, none = 0, all = 0 } = asked.shape;
  if (view.keepsToWork || !learnsIn(view, view.space) || none + all > 0.5) return [];
  const least = LEAST.unasked + (one + list + past + agenda) * (LEAST.asked - LEAST.unasked);
  const own = messages.filter(({ item }) => item.role === 'user' && item.text.length <= READ_CHARS);
  const request = requestOf(asked);
  const remarks: Remark[] = [];
  for (const { item: message } of own.slice(0, MESSAGES)) {
    // By the plain vector, on which the classifier was trained.
    const cosine = meaning?.index.messages.similarity(message, meaning.vector);
    const body = cosine === undefined ? undefined : meaning?.index.scale(cosine);
    const [best] = (await statedIn(view, message))
      .map((text) => ({ message, text, score: bearing(request, statementOf(new Reading(text)), body) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score < least || !isThePerson(view, message)) continue;
    if (!mayBeFramed(view, message) && !isOverruled(view, ledger, message)) remarks.push(best);
  }
  return remarks.sort((a, b) => b.score - a.score);
}
