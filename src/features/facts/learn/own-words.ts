// Which words of a message the person says as themselves: not quoted, pasted, translated or played.

import { withoutContext } from '../../../recall/wrapper.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { tokensOf } from '../../../search/classifiers/ngrams.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { sentences } from '../../../search/passages.js';
import { proseOf } from '../../../vault/markdown.js';
import { isErrand, isHeartbeat, typedIn } from '../../conversations/index.js';
import { wording } from '../wording.js';
import { ADDRESSES, clausesOf, relays } from './clauses.js';

/** Gives each text its best reading: with its vector, when there is an embedder. */
export type Reader = (texts: readonly string[]) => Promise<Reading[]>;

/** What earlier messages have opened. */
export interface Frame {
  playing: boolean;
  /** Someone else's text was announced, and has not come yet. */
  relaying: boolean;
}

export interface Clause {
  reading: Reading;
  /** Its sentence's place in the message. */
  sentence: number;
}

export interface OwnWords {
  clauses: Clause[];
  /** The person asked for it to be remembered. */
  remembered: boolean;
  /** It is too long to be sure that it was typed. */
  long: boolean;
  after: Frame;
}

const TYPED_CHARS = 700;
const MAX_READ_CHARS = 4000;
const MAX_SENTENCE_CHARS = 600;
const SURE_FRAME = { play: 0.5, relay: 0.6 };
const QUOTED_TOKENS = 5;
const REMEMBER = /^\s*[/／!！]remember(?:$|[\s:：]+|(?=[^\p{ASCII}]))/iu;
const QUOTATION =
  /"[^"]*"|“[^”]*”|「[^」]*」|『[^』]*』|«[^»]*»|(?<!\S)['‘](?:[^'’\n]|['’]\p{L})*['’](?!\p{L})/gu;
/** A colon that introduces something, and not one in a time or an address. */
const COLON = /(?<=\D:(?!\/)|：)/;
const STAGE_ACTION = /(?<![*\w])\*\p{L}[^*\n]{5,}\*(?![*\w])/u;

const introduces = ({ act }: Reading): boolean =>
  (act.relay ?? 0) > 0.25 || sumOf(act, ['relay', 'request', 'fiction', 'play']) > 0.85;

/** The full stop of "Dr." ends no sentence, and a bare number is none: "It's my birthday. 32." */
function wholeSentences(text: string): string[] {
  const whole: string[] = [];
  for (const part of sentences(text)) {
    const before = whole.at(-1) ?? '\n';
    const isBare = /\d/.test(part) && !/\p{L}/u.test(part) && !before.endsWith('\n');
    whole.push(isBare || /\b(?:dr|mrs?|ms|prof|st)\. $/i.test(before) ? whole.pop() + part : part);
  }
  return whole;
}

const endsOf = (text: string): string =>
  `${text.slice(0, text.indexOf('\n') + 1)}\ufffc\n${text.slice(text.lastIndexOf('\n') + 1)}`;

/** A quotation of a few words is a title or a name, and stays. */
const withoutQuotations = (text: string): string =>
  text.replace(QUOTATION, (quoted) => {
    const isSpeech = tokensOf(quoted).length >= QUOTED_TOKENS || /\b(I|my)\b|我/i.test(quoted);
    return isSpeech ? '\n\ufffc\n' : quoted;
  });

/** Of a long message that opens or closes with a request, the rest is the material for it. */
function withoutMaterial(prose: string): string {
  const lines = prose.split('\n').filter((line) => line.trim() !== '');
  if (prose.length <= TYPED_CHARS || lines.length < 2) return prose.slice(0, MAX_READ_CHARS);
  const ends = [lines[0] ?? '', lines.at(-1) ?? ''].filter(({ length }) => length < TYPED_CHARS / 2);
  const asks = ends.some((line) =>
    sentences(line).some((one) => sumOf(new Reading(one).act, ADDRESSES) > 0.6),
  );
  return asks || prose.length > MAX_READ_CHARS ? ends.join('\n\ufffc\n') : prose;
}

/** Whether most of it tells of the world or of a story, as a pasted page does. */
function isArticle(clauses: readonly Clause[]): boolean {
  const foreign = clauses.filter(({ reading }) => sumOf(reading.act, ['world', 'fiction']) > 0.5);
  return foreign.length >= 2 && foreign.length >= 0.4 * clauses.length;
}

/**
 * A frame is often announced by no one clause: "Story time. I am an elf and you are the guard." It must also show
 * without the claims, since a person who introduces themselves makes the same ones.
 */
function frameOf(whole: string, clauses: readonly Clause[]): { play: number; relay: number } {
  const rest = clauses.flatMap(({ reading: { act, text } }) => ((act.fact ?? 0) > 0.5 ? [] : text)).join(' ');
  const frames = [whole, rest].map((text) => (text ? new Reading(text.slice(0, TYPED_CHARS)).frame : {}));
  const least = (label: string): number => Math.min(...frames.map((frame) => frame[label] ?? 0));
  return { play: least('play'), relay: least('relay') };
}

export async function ownWordsOf(message: string, before: Frame, read: Reader): Promise<OwnWords> {
  const typed = typedIn(withoutContext(message)).text;
  const remembered = REMEMBER.test(typed);
  const after = { playing: before.playing, relaying: false };
  const none = { clauses: [], remembered, long: typed.length > TYPED_CHARS, after };
  if (isErrand(typed) || isHeartbeat(typed) || (before.relaying && !remembered)) return none;

  const whole = typed.replace(REMEMBER, '');
  const body = whole.length > 4 * MAX_READ_CHARS ? endsOf(whole.trim()) : whole;
  const prose = proseOf(body.slice(0, 4 * MAX_READ_CHARS));
  const letter = prose.split('\n').findIndex((line) => wording().letter.test(`${line}\n`));
  const own = letter === -1 ? prose : [...prose.split('\n').slice(0, letter), '\ufffc'].join('\n');
  const parts = wholeSentences(withoutMaterial(withoutQuotations(own))).flatMap((text, sentence) =>
    text.length > MAX_SENTENCE_CHARS
      ? []
      : text.split(COLON).flatMap((part) => clausesOf(part).map((clause) => ({ text: clause, sentence }))),
  );
  const worded = parts.filter(({ text }) => /\p{L}/u.test(text));
  const readings = await read(worded.map(({ text }) => text.trim()));
  const all = readings.map((reading, at) => ({ reading, sentence: worded[at]?.sentence ?? 0 }));
  if (isArticle(all) && !remembered) return none;

  /** What was to be translated or answered is in a quotation or a code block, and is gone already. */
  const setApart = prose !== body || own !== prose || parts.some(({ text }) => text.includes('\ufffc'));
  const { play, relay } = frameOf(own, all);
  after.playing ||= play > SURE_FRAME.play;
  let isHandedOver = setApart;
  let clauses: Clause[] = [];
  for (const [at, clause] of all.entries()) {
    const { act, text } = clause.reading;
    const asksForGame = wording().game.test(text) && (act.fact ?? 0) < 0.85 && (act.leave ?? 0) < 0.4;
    if ((act.play ?? 0) > 0.7 || asksForGame) after.playing = true;
    else if ((act.leave ?? 0) > 0.4) after.playing = false;
    if (after.playing && !remembered) continue;
    const [opens, last] = [/[:：]$/.test(text), at === all.length - 1];
    const handsOver = relays(clause.reading, last ? 0.85 : 0.5);
    if (
      remembered ||
      !(
        handsOver ||
        (opens &&
          all.some(
            (one, before) => before <= at && one.sentence === clause.sentence && introduces(one.reading),
          ))
      )
    )
      clauses.push(clause);
    else if (!setApart || (opens && !last && !parts.some((part) => part.text.includes('\ufffc')))) {
      after.relaying = last && at === 0 && (opens || (act.relay ?? 0) > 0.9);
      isHandedOver = true;
      if (last && !opens) clauses = [];
      break;
    }
  }
  const isForeign = STAGE_ACTION.test(own) || (relay > SURE_FRAME.relay && !isHandedOver);
  return { ...none, clauses: isForeign && !remembered ? [] : clauses };
}
