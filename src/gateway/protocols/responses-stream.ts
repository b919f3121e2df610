import { tryParseJson } from '../../base/json.js';
import { type Frame, type IsOwn, type Relay, typedFrame } from './dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from './loose.js';
import { isOwnItem, responsesReply } from './responses-answer.js';

const OPENINGS = /^response\.(created|queued|in_progress)$/;
const ENDINGS = /^response\.(completed|incomplete)$/;

export class ResponsesRelay implements Relay {
  state: Relay['state'] = 'open';
  readonly #isOwn: IsOwn;
  /** What the app has seen of earlier rounds. */
  readonly #earlier: Json[] = [];
  #done: Json[] = [];
  /** The output indexes of this round's hidden calls. */
  #hidden: number[] = [];
  #text = '';
  #rewrites = false;
  #round = 0;
  #sequence = 0;
  #ending: { event: Json; frame: Frame } | undefined;

  constructor(isOwn: IsOwn) {
    this.#isOwn = isOwn;
  }

  take(frame: Frame): Frame[] {
    const event = objectIn(tryParseJson(frame.data));
    const type = textIn(event.type);
    if (ENDINGS.test(type)) {
      this.state = 'ended';
      this.#ending = { event, frame };
      return [];
    }
    if (type === 'error' || type === 'response.failed' || event.error) this.state = 'failed';
    if (this.#round > 0 && OPENINGS.test(type)) return [];
    if (type === 'response.output_text.delta') this.#text += textIn(event.delta);
    if (type === 'response.output_item.done') this.#done.push(objectIn(event.item));
    if (typeof event.output_index !== 'number') return [this.#numbered(event, frame)];
    const at = event.output_index;
    if (type === 'response.output_item.added' && isOwnItem(objectIn(event.item), this.#isOwn)) {
      this.#hidden.push(at);
      this.#rewrites = true;
    }
    if (this.#hidden.includes(at)) return [];
    const output_index = this.#earlier.length + at - this.#hidden.filter((index) => index < at).length;
    return [this.#numbered({ ...event, output_index }, frame)];
  }

  /** The frame as it came, until something has been left out. */
  #numbered(event: Json, frame: Frame): Frame {
    if (this.#rewrites) return typedFrame({ ...event, sequence_number: this.#sequence++ });
    this.#sequence = numberIn(event.sequence_number) + 1;
    return frame;
  }

  close(): ReturnType<Relay['close']> {
    if (this.state !== 'ended' || !this.#ending) return undefined;
    const { event, frame } = this.#ending;
    const response = objectIn(event.response);
    // Some services leave the output out of the last event.
    const output = objectsIn(response.output).length > 0 ? objectsIn(response.output) : this.#done;
    const reply = responsesReply(textIn(response.id), output);
    this.#earlier.push(...output.filter((item) => !isOwnItem(item, this.#isOwn)));
    const whole = {
      ...event,
      sequence_number: this.#sequence,
      response: { ...response, output: this.#earlier },
    };
    const closed = {
      reply: { ...reply, text: reply.text || this.#text },
      last: this.#rewrites ? typedFrame(whole) : frame,
    };
    this.#done = [];
    this.#hidden = [];
    this.#text = '';
    this.#round++;
    this.state = 'open';
    return closed;
  }
}
