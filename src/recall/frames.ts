// Words that were typed but not meant as one's own: a quotation, a game. Whatever repeats them keeps the frame.
import type { View } from '../access/view.js';
import { Reading } from '../search/classifiers/reading.js';
import { messageText } from '../search/index-texts.js';
import { mostlyCjk } from '../search/languages.js';
import { sentences } from '../search/passages.js';
import { worded } from '../search/wording.js';
import { readMarkdown } from '../vault/markdown.js';
import type { Message } from '../vault/transcript/message.js';

/** A game that nobody ends lasts this many messages, or to the end of the sitting. */
const GAME_MESSAGES = 60;
const READ_CHARS = 300;
const SURE = 0.9;
const LABELS = {
  en: { game: 'Make-believe', quotation: 'Quoted' },
  zh: { game: '扮演', quotation: '引文' },
};

const turns = new WeakMap<Message, 'starts' | 'ends' | 'neither'>();

/** Only what speaks to "you" can hand out parts, which spares the classifier most messages. */
const startsGame = (text: string): boolean =>
  worded('starts_game', text) ||
  (worded('second_person', text) && (new Reading(text).frame.play ?? 0) > SURE);

function turnOf(message: Message): 'starts' | 'ends' | 'neither' {
  let turn = turns.get(message);
  if (turn) return turn;
  const text = message.role === 'user' ? message.text.slice(0, READ_CHARS) : '';
  turn = worded('ends_game', text) ? 'ends' : startsGame(text) ? 'starts' : 'neither';
  turns.set(message, turn);
  return turn;
}

/** Whether the message is part of a game of make-believe that the person began. */
export function inGame(view: View, message: Message): boolean {
  const conversation = view.conversation(message.head);
  const sitting = conversation?.sittingOf(message);
  const last = view
    .around(message, GAME_MESSAGES, 0)
    .findLast((other) => conversation?.sittingOf(other) === sitting && turnOf(other) !== 'neither');
  return last !== undefined && turnOf(last) === 'starts';
}

/** What a frame is called, in the language of the text. */
export const labelOf = (frame: 'game' | 'quotation', text: string): string =>
  LABELS[mostlyCjk(text) ? 'zh' : 'en'][frame];

/** The sentences of a Markdown quotation, without its marks. */
export const quotedSentences = (quotation: string): string[] =>
  sentences(quotation.replace(/^[ \t>]+/gm, '')).filter((sentence) => sentence.trim() !== '');

/** Who speaks, and whether in a game. */
export const voiceOf = ({ speaker, text }: Message, game: boolean): string =>
  game ? `${speaker} (${labelOf('game', text).toLowerCase()})` : speaker;

/** A message's text with a mark on every quoted sentence, so that no cut can part the two. */
export function markedText(message: Message): string {
  const text = messageText(message);
  if (!text.includes('>')) return text;
  return readMarkdown(text)
    .map((stretch) =>
      stretch.kind === 'quotation'
        ? quotedSentences(stretch.text)
            .map((sentence) => `> ${sentence.trim()}`)
            .join('\n')
        : stretch.text,
    )
    .join('');
}
