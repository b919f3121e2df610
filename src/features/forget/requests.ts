// Setting things aside on request. That can be undone, so plain words and an agent's call are enough for it.
import { searchMessages } from '../../access/search-messages.js';
import { searchRecords } from '../../access/search-records.js';
import type { View } from '../../access/view.js';
import { withTitle } from '../../search/index-texts.js';
import type { QueryWord } from '../../search/query-terms.js';
import { tokenize } from '../../search/tokenizer.js';
import { derivedId } from '../../vault/ids.js';
import type { RecordOf } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord } from '../../vault/write-record.js';
import { type Asked, askedIn, matterIn } from './asking.js';
import { type Selection, withReplies } from './select.js';

const MAX_MATCHES = 50;
/** How far back "that" can reach, in the person's messages. */
const LOOK_BACK = 6;

function sharedWords(text: string, words: readonly QueryWord[]): number {
  const terms = new Set(tokenize(text));
  return words.filter((word) => word.terms.every((term) => terms.has(term))).length;
}

/** What has all of the words, or failing that, most of them. */
export async function selectAbout(view: View, words: QueryWord[]): Promise<Selection> {
  if (words.length === 0) return { records: [], messages: [] };
  const search = { query: words.map(({ written }) => written).join(' '), limit: MAX_MATCHES };
  const messages = await searchMessages(view, { ...search, role: 'user' });
  const hits = await searchRecords(view.for('search'), { ...search, keywordsOnly: true });
  // What was made from messages follows them.
  const records = hits
    .map(({ item }) => item)
    .filter(({ evidence, kind }) => evidence.length === 0 || kind !== 'event');
  const counts = new Map<object, number>([
    ...messages.map(
      (message) =>
        [message, askedIn(message.text)?.itself === false ? 0 : sharedWords(message.text, words)] as const,
    ),
    ...records.map((record) => [record, sharedWords(withTitle(record), words)] as const),
  ]);
  const least = Math.max(Math.ceil(words.length / 2), ...counts.values());
  const isAbout = (item: object): boolean => (counts.get(item) ?? 0) >= least;
  return { records: records.filter(isAbout), messages: messages.filter(isAbout) };
}

/** The person's last message, and those just before it that were on the same matter. */
function latestMatter(view: View, request: Message): Message[] {
  const earlier = view
    .around(request, 2 * LOOK_BACK, 0)
    .filter((one) => one.role === 'user' && one.id !== request.id);
  const matter: Message[] = [];
  for (const message of earlier.reverse()) {
    const said = matter.map(({ text }) => text).join('\n');
    const words = matterIn(said).filter(({ written }) => written.length > 1);
    // A bare "yes" or "thanks" is not what "that" means.
    if (words.length > 0 && sharedWords(message.text, words) === 0) break;
    matter.push(message);
  }
  return matter;
}

async function meantBy(
  view: View,
  request: Message,
  { subject, justNow, itself }: Asked,
): Promise<Selection> {
  const about = await selectAbout(view.inSpace(request.head.space), subject);
  const here = about.messages.filter(
    ({ head }) => view.conversation(head) === view.conversation(request.head),
  );
  if (justNow && here.length > 0) return { records: [], messages: here };
  if (!justNow && about.records.length + about.messages.length > 0) return about;
  return { records: [], messages: itself ? [] : latestMatter(view, request) };
}

export function setAside(
  view: View,
  id: string,
  chosen: Selection,
  askedIn?: string,
): Promise<RecordOf<'forget_request'>> {
  const set_aside = [...chosen.records, ...withReplies(view.for('upkeep'), chosen.messages)].map(
    (item) => item.id,
  );
  return createRecord(view.vault, {
    kind: 'forget_request',
    id,
    title: 'Asked to forget',
    body: '',
    space: view.space,
    fields: { created: view.now(), asked_in: askedIn, set_aside: [...new Set(set_aside)] },
  });
}

/** The request's own exchange goes with the matter, since the reply may well repeat it. */
export async function heed(view: View, messages: readonly Message[]): Promise<void> {
  for (const message of messages) {
    const asked = message.role === 'user' && askedIn(message.text, message.head.project !== undefined);
    if (!asked) continue;
    const meant = await meantBy(view, message, asked);
    const chosen = { ...meant, messages: [...meant.messages, message] };
    await setAside(
      view.inSpace(message.head.space),
      derivedId('forget_request', message.id),
      chosen,
      message.id,
    );
  }
}
