import type { View } from '../../access/view.js';
import { withoutReasoning } from '../../base/reasoning.js';
import { inGame } from '../../recall/frames.js';
import { withoutContext } from '../../recall/wrapper.js';
import { dayOf } from '../../vault/dates.js';
import { withoutImageData } from '../../vault/markdown.js';
import type { Message } from '../../vault/transcript/message.js';
import { exchangesIn } from './exchanges.js';
import { withoutRecitals } from './text/recitals.js';

/** A message as the stages read it. */
export interface Line {
  message: Message;
  /** Without remembered material that was added to it, and without standing text. */
  text: string;
  /** What a vision model read in its images. */
  images: string[];
  /** The speaker's own day, if it is known. */
  day: string | undefined;
  /** It was said in a game of make-believe. */
  game: boolean;
}

const spoken = ({ role, text }: Message): string => (role === 'assistant' ? withoutReasoning(text) : text);

export function linesOf(view: View, messages: readonly Message[]): Line[] {
  const ownWords = withoutRecitals(view, messages);
  return messages.map((message) => ({
    message,
    text: ownWords(message, withoutImageData(withoutContext(spoken(message)))).trim(),
    images: message.attachments?.flatMap(({ transcription }) => transcription || []) ?? [],
    day: message.timeUnknown ? undefined : dayOf(message.time, view.settings.time_zone),
    game: inGame(view, message),
  }));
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
