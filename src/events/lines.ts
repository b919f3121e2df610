import { MultiMap } from '../base/multi-map.js';
import { withoutContext } from '../recall/wrapper.js';
import { sentences } from '../search/passages.js';
import { fold } from '../search/tokenizer.js';
import { dayOf } from '../vault/dates.js';
import type { Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import { exchangesIn } from './exchanges.js';

/** A message as the stages read it. */
export interface Line {
  message: Message;
  /** Without remembered material that was added to it, and without standing text. */
  text: string;
  /** What a vision model read in its images. */
  images: string[];
  /** The speaker's own day, if it is known. */
  day: string | undefined;
}

const NEIGHBOURS = 60;
const MAX_COMPARED_CHARS = 6000;
const SHINGLE_WORDS = 4;
/** What the assistant says this often, word for word, it is reciting. */
const RECITALS = 3;
const RECITED_SHARE = 0.5;

function shingles(text: string): string[] {
  const units = fold(text).match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const size = /\p{sc=Han}/u.test(text) ? SHINGLE_WORDS + 2 : SHINGLE_WORDS;
  return units.slice(size - 1).map((_, at) => units.slice(at, at + size).join(' '));
}

/** The runs of words near the messages that come from a prompt or a character card, and not from the talk. */
function standingShingles(vault: Vault, messages: readonly Message[]): Set<string> {
  const near = new Set(messages.flatMap((message) => vault.archive.around(message, NEIGHBOURS, NEIGHBOURS)));
  for (const head of new Set(messages.map((message) => message.head)))
    for (const opening of vault.archive.conversation(head)?.messages.slice(0, 3) ?? []) near.add(opening);
  const [standing, typed, recited] = [new Set<string>(), new Set<string>(), new MultiMap<string, Message>()];
  for (const message of near)
    for (const shingle of sentences(message.text.slice(0, MAX_COMPARED_CHARS)).flatMap(shingles)) {
      if (message.role === 'system') standing.add(shingle);
      else if (message.role === 'user') typed.add(shingle);
      else if (message.role === 'assistant') recited.add(shingle, message);
    }
  for (const shingle of recited.keys())
    if (recited.get(shingle).size >= RECITALS && !typed.has(shingle)) standing.add(shingle);
  return standing;
}

export function linesOf(vault: Vault, messages: readonly Message[]): Line[] {
  const standing = standingShingles(vault, messages);
  const isOwn = (sentence: string): boolean => {
    const runs = shingles(sentence);
    return runs.filter((run) => standing.has(run)).length < RECITED_SHARE * Math.max(1, runs.length);
  };
  return messages.map((message) => {
    const typed = withoutContext(message.text);
    const recites = message.role === 'assistant' && standing.size > 0;
    return {
      message,
      text: (recites ? sentences(typed).filter(isOwn).join('') : typed).trim(),
      images: message.attachments?.flatMap(({ transcription }) => transcription || []) ?? [],
      day: message.timeUnknown ? undefined : dayOf(message.time, vault.settings.time_zone),
    };
  });
}

export const wordsOf = ({ text, images }: Line): string => [text, ...images].join('\n').trim();

export const idsOf = (lines: readonly Line[]): string[] => lines.map(({ message }) => message.id);

export const speakersOf = (lines: readonly Line[]): string[] => [
  ...new Set(lines.map(({ message }) => message.speaker)),
];

/** Those of the lines that have these ids, in the lines' order. */
export function linesAmong(lines: readonly Line[], ids: readonly string[]): Line[] {
  const wanted = new Set(ids);
  return lines.filter(({ message }) => wanted.has(message.id));
}

/** The lines of each exchange. */
export function inExchanges(lines: readonly Line[]): Line[][] {
  let at = 0;
  return exchangesIn(lines.map(({ message }) => message)).map(({ messages }) => {
    at += messages.length;
    return lines.slice(at - messages.length, at);
  });
}
