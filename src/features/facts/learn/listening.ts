// Follows each conversation message by message, since a game or a name carries over from one to the next.
import type { View } from '../../../access/view.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { Reading, usableVector } from '../../../search/classifiers/reading.js';
import { namesIn } from '../../../vault/settings/schema.js';
import { conversationKey, type Message } from '../../../vault/transcript/message.js';
import type { Mention } from '../people.js';
import { wording } from '../wording.js';
import { relays } from './clauses.js';
import { type Frame, type OwnWords, ownWordsOf, type Reader } from './own-words.js';
import { referentIn } from './statements.js';

export interface Heard {
  words: OwnWords;
  /** Whom the messages before it spoke of last. */
  referent: Mention | undefined;
}

interface Place {
  /** The last of the person's messages that was followed. */
  message: Message;
  frame: Frame;
  referent: Mention | undefined;
  /** How many messages have not spoken of them since. */
  silence: number;
}

export const NO_FRAME: Frame = { playing: false, relaying: false };
const LOOK_BACK_MESSAGES = 200;
const SKIMMED_MESSAGES = 60;
const SKIMMED_CHARS = 200;
const KEPT_PLACES = 500;
/** "He" may still mean someone after so many messages about other things. */
const PRONOUN_REACH = 2;
/** Below this, the words alone decide that a clause needs no closer look. */
const WORTH_EMBEDDING = 0.04;
const DECISIVE_ACTS = ['fact', 'play', 'leave', 'relay'];

/** Reads with the index's embedder, if it has one. */
export function readerOf({ index }: View): Reader {
  return async (texts) => {
    const embedder = index.semantic?.embedder;
    const plain = texts.map((text) => new Reading(text));
    if (!embedder || !usableVector(embedder, new Float32Array())) return plain;
    const doubtful = plain.filter(({ act }) => sumOf(act, DECISIVE_ACTS) > WORTH_EMBEDDING);
    const vectors =
      doubtful.length > 0
        ? await embedder.embed(
            doubtful.map(({ text }) => text),
            'passage',
          )
        : [];
    return plain.map((reading) => {
      const vector = vectors[doubtful.indexOf(reading)];
      return vector ? new Reading(reading.text, vector) : reading;
    });
  };
}

/** In an imported group chat, "I" is the user only when they are the one who speaks. */
export function isThePerson(view: View, message: Message): boolean {
  const { role, speaker, head } = message;
  if (role !== 'user') return false;
  const own = [role, namesIn(view.settings, head.space).user].some(
    (name) => name?.toLowerCase() === speaker.toLowerCase(),
  );
  return (
    own || view.around(message, 10, 10).every((other) => other.role !== 'user' || other.speaker === speaker)
  );
}

/** A quick and cautious form of `hear`: whether a game or someone else's text may have been announced before it. */
export function mayBeFramed(place: View, message: Message): boolean {
  const view = place.for('upkeep');
  const conversation = view.conversation(message.head);
  const first = conversation?.messages.find(({ role }) => role === 'user');
  const earlier = view
    .around(message, SKIMMED_MESSAGES, 0)
    .slice(0, -1)
    .filter(
      (other) => other.role === 'user' && conversation?.sittingOf(other) === conversation?.sittingOf(message),
    );
  const opening = ({ text }: Message): Reading => new Reading(text.slice(0, SKIMMED_CHARS));
  const plays = ({ act, frame, text }: Reading): boolean =>
    Math.max(act.play ?? 0, frame.play ?? 0) > 0.3 || wording().game.test(text);
  return (
    [first ?? [], earlier].flat().map(opening).some(plays) ||
    earlier.slice(-1).some((last) => relays(opening(last), 0.5))
  );
}

export class Listener {
  readonly #view: View;
  readonly #places = new Map<string, Place>();

  /** Its view sees withheld messages too: the one that opened a game still frames what follows. */
  constructor(upkeep: View) {
    this.#view = upkeep;
  }

  async hear(message: Message): Promise<Heard> {
    const view = this.#view;
    const [key, conversation] = [conversationKey(message.head), view.conversation(message.head)];
    const known = this.#places.get(key);
    const asked = (messages: readonly Message[]): Message[] => messages.filter(({ role }) => role === 'user');
    const sitting = conversation?.sittingOf(message);
    const earlier = asked(view.around(message, LOOK_BACK_MESSAGES, 0).slice(0, -1)).filter(
      (other) => conversation?.sittingOf(other) === sitting,
    );
    const resumes = known && earlier.includes(known.message);
    let place: Omit<Place, 'message'> = resumes
      ? known
      : { frame: await this.#openingFrame(message, earlier), referent: undefined, silence: 0 };
    let heard: Heard = {
      words: { clauses: [], remembered: false, long: false, after: NO_FRAME },
      referent: undefined,
    };
    for (const next of [...earlier.slice(resumes ? earlier.indexOf(known.message) + 1 : 0), message]) {
      const frame = { ...place.frame, playing: place.frame.playing || this.#wasInvited(next) };
      heard = {
        words: await ownWordsOf(next.text.trimEnd(), frame, readerOf(view)),
        referent: place.referent,
      };
      const said = heard.words.clauses.map(({ reading }) => reading.text).join(' ');
      const people = view.inSpace(message.head.space).list('person');
      const named = referentIn(said, people);
      const silence = named || /\b(s?he|her|him|his)\b|[他她它]/i.test(said) ? 0 : place.silence + 1;
      const referent = named ?? (silence <= PRONOUN_REACH ? place.referent : undefined);
      place = { frame: heard.words.after, referent, silence };
    }
    if (this.#places.size >= KEPT_PLACES) this.#places.clear();
    this.#places.set(key, { ...place, message });
    return heard;
  }

  /** A game lasts for a sitting. One with which a conversation began, and that was never left, lasts for all of it. */
  async #openingFrame(message: Message, inSitting: readonly Message[]): Promise<Frame> {
    const all = this.#view.conversation(message.head)?.messages ?? [];
    const first = all.find(({ role }) => role === 'user');
    if (!first || first === message || inSitting.includes(first)) return NO_FRAME;
    const { playing } = (await ownWordsOf(first.text, NO_FRAME, readerOf(this.#view))).after;
    const leaves = ({ role, at, text }: Message): boolean =>
      role === 'user' && at < message.at && (new Reading(text.slice(0, 100)).act.leave ?? 0) > 0.4;
    return { playing: playing && !all.slice(0, LOOK_BACK_MESSAGES).some(leaves), relaying: false };
  }

  /** Whether the assistant has just opened a game. */
  #wasInvited(message: Message): boolean {
    const [before] = this.#view.around(message, 1, 0);
    return (
      before?.role === 'assistant' &&
      before.text.length < 300 &&
      (new Reading(before.text).act.play ?? 0) > 0.95
    );
  }
}
