// From what a person names to the records and messages that they mean.
import { findRecord, lookUp } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { forEachPaced } from '../../base/pacing.js';
import type { Call } from '../../operations/operation.js';
import { messageText } from '../../search/index-texts.js';
import { fold, mentions } from '../../search/tokenizer.js';
import { KINDS } from '../../vault/kinds.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import { pastMatching, removedRecord } from './past.js';

export interface Selection {
  records: VaultRecord[];
  messages: Message[];
  /** Tests a text for the words that it was chosen by. */
  matches?: ((text: string) => boolean) | undefined;
}

/** What is shaped like an id or a path is a mistake when it names nothing, and never words to look for. */
const IDENTIFIER_SHAPE = /^([a-z_]+[_:]|msg-)\w{6,}$|^[a-z_.~]*\/\S|\.md$/;
const ENDINGS = ['', 's', 'es', 'd', 'ed', 'ing'];

/** Superseded messages too, in the order in which each file has them. */
export const storedIn = (conversation: Conversation | undefined): Message[] =>
  conversation?.files.flatMap(({ messages }) => messages) ?? [];

/** The messages, and after each of the person's, every reply that it ever got. */
export function withReplies(view: View, messages: readonly Message[]): Message[] {
  const ids = new Set(messages.map(({ id }) => id));
  return [...new Set(messages.map(({ head }) => view.conversation(head)))].flatMap((conversation) => {
    let answering = false;
    const inOrder = storedIn(conversation).sort((a, b) => a.at - b.at);
    return inOrder.filter(({ id, role }) => {
      if (role === 'user') answering = ids.has(id);
      return answering || ids.has(id);
    });
  });
}

/** By its name or a transcript's path, or else by its title. */
function conversationNamed(view: View, name: string): Conversation | undefined {
  const all = view.conversations();
  const byName = all.filter(
    ({ head, files }) =>
      [head.conversation, `${head.source}:${head.conversation}`].includes(name) ||
      files.some(({ path }) => path === name),
  );
  const named =
    byName.length > 0
      ? byName
      : all.filter(({ head }) => head.title && fold(head.title) === fold(name.trim()));
  if (named.length <= 1) return named[0];
  const choices = named
    .map(({ head }) => `${head.source}:${head.conversation} (space ${head.space})`)
    .join(', ');
  throw new KeepsakeError(
    'invalid',
    `Several conversations are called "${name}". Name one with its source or space: ${choices}.`,
  );
}

const isNamed = (view: View, name: string): boolean =>
  Boolean(lookUp(view, name) ?? view.storedMessage(name) ?? conversationNamed(view, name));

/** Records, messages and conversations. A request to forget stands for what it set aside, too. */
function selectNamed(view: View, names: readonly string[]): Selection {
  const whole = view.for('upkeep');
  const [records, messages]: [VaultRecord[], Message[][]] = [[], []];
  for (const name of names) {
    const [record, message] = [lookUp(whole, name), whole.storedMessage(name)];
    const conversation = record || message ? undefined : conversationNamed(whole, name);
    if (!record && (message || conversation)) messages.push(message ? [message] : storedIn(conversation));
    else records.push(record ?? findRecord(view, name));
    if (!record || !isKind(record, 'forget_request')) continue;
    records.push(...record.fields.set_aside.flatMap((id) => whole.get(id) ?? []));
    messages.push(record.fields.set_aside.flatMap((id) => whole.storedMessage(id) ?? []));
  }
  return { records, messages: messages.flat() };
}

/** Every word must be there whole, in any order and case. Words in quotes must stand together. */
function matcherOf(words: string): (text: string) => boolean {
  const wanted = [...fold(words).matchAll(/["“「]([^"”」]+)["”」]|[^\s,，、"“”「」]+/g)]
    .map(([word, phrase]) => (phrase ?? word).replace(/[.?!。]+$/, ''))
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (wanted.length === 0) throw new KeepsakeError('invalid', 'Give the words that are to be forgotten.');
  return (text) => {
    const folded = fold(text);
    return wanted.every(
      (word) =>
        folded.includes(word) &&
        (word.length === 1 ||
          ENDINGS.slice(0, word.length > 3 ? undefined : 2).some((end) => mentions(folded, word + end))),
    );
  };
}

function hasWords(
  { kind, title, body, cues, aliases }: VaultRecord,
  matches: (text: string) => boolean,
): boolean {
  const isOwn =
    kind === 'track' || kind === 'handoff' || !(KINDS[kind].bookkeeping || kind === 'project_profile');
  return isOwn && matches([title, body, ...cues, ...aliases].join('\n'));
}

/** All that the view admits and that has the words. What is sealed is not searched, since a match would tell of it. */
export async function selectMatching(view: View, words: string): Promise<Selection> {
  const matches = matcherOf(words);
  const [records, messages]: [VaultRecord[], Message[]] = [[], []];
  await forEachPaced(view.records(), (record) => {
    if (hasWords(record, matches)) records.push(record);
  });
  await forEachPaced(view.conversations().flatMap(storedIn), (message) => {
    if (matches(messageText(view.storedMessage(message.id) ?? message))) messages.push(message);
  });
  return { records, messages, matches };
}

export interface Wanted {
  identifiers: string[];
  conversation?: string | undefined;
  words?: string | undefined;
  or_words?: boolean | undefined;
  /** Then an identifier may also name what is forgotten or removed already. */
  purge?: boolean | undefined;
}

interface Chosen extends Selection {
  /** It was asked for in a way that means all that was made from it too. */
  whole: boolean;
  /** For a purge: the records that have had the words at some time. */
  onceMatched: VaultRecord[];
}

export async function selectWanted(call: Call<'sync'>, wanted: Wanted): Promise<Chosen> {
  const { view } = call;
  const all = view.for('upkeep');
  let { identifiers, conversation, words } = wanted;
  const removed: VaultRecord[] = [];
  for (const name of wanted.purge ? identifiers.filter((one) => !isNamed(all, one)) : []) {
    const listed = view.vault.forgotten.has(name);
    const record = listed ? undefined : await removedRecord(call, name);
    if (record) removed.push(record);
    if (record || listed) identifiers = identifiers.filter((other) => other !== name);
  }
  const isLoose = (name: string): boolean => !IDENTIFIER_SHAPE.test(name) && !isNamed(all, name);
  if (
    wanted.or_words &&
    identifiers.length > 0 &&
    wanted.identifiers === identifiers &&
    identifiers.every(isLoose)
  ) {
    const typed = identifiers.join(' ');
    [identifiers, words] = conversationNamed(all, typed) ? [[typed], words] : [[], typed];
  }
  const chat = conversation === undefined ? undefined : conversationNamed(all, conversation);
  if (conversation !== undefined && !chat)
    throw new KeepsakeError('not_found', `There is no conversation "${conversation}".`);
  const named = selectNamed(view, identifiers);
  const matching = words === undefined ? undefined : await selectMatching(view, words);
  const { matches } = matching ?? {};
  const past =
    wanted.purge && matches ? await pastMatching(call, (one) => hasWords(one, matches)) : undefined;
  const isTitle = (name: string | undefined): boolean => {
    const head =
      name && !lookUp(all, name) && !all.storedMessage(name) ? conversationNamed(all, name)?.head : undefined;
    return (
      head?.title !== undefined && name !== head.conversation && fold(head.title) === fold(name?.trim() ?? '')
    );
  };
  return {
    records: [...named.records, ...removed, ...(past?.removed ?? []), ...(matching?.records ?? [])],
    messages: [...named.messages, ...storedIn(chat), ...(matching?.messages ?? [])],
    matches,
    onceMatched: past?.surviving ?? [],
    whole:
      matching !== undefined ||
      [conversation, ...identifiers].some(isTitle) ||
      named.records.some(({ kind }) => kind === 'forget_request'),
  };
}
