import { tryParseJson } from '../../base/json.js';
import { accumulate, callsOf, chatReply, continuedItem, firstChoice } from './chat-answer.js';
import { dataFrame, type Frame, goesOn, type IsOwn, type Relay } from './dialect.js';
import { type Json, objectIn, objectsIn, textIn } from './loose.js';

export const DONE: Frame = { data: '[DONE]' };

export class ChatRelay implements Relay {
  state: Relay['state'] = 'open';
  readonly #isOwn: IsOwn;
  #message: Json = { role: 'assistant' };
  #finished = false;
  #id: string | undefined;
  #round = 0;
  /** Whether an earlier round has shown text, from which the next must be set apart. */
  #owesBreak = false;

  constructor(isOwn: IsOwn) {
    this.#isOwn = isOwn;
  }

  take(frame: Frame): Frame[] {
    if (frame.data.trim() === DONE.data) {
      this.state = 'ended';
      return [];
    }
    const chunk = objectIn(tryParseJson(frame.data));
    const choice = firstChoice(chunk);
    if (chunk.error || choice?.finish_reason === 'error') this.state = 'failed';
    const delta = objectIn(choice?.delta);
    accumulate(this.#message, delta);
    this.#id ??= textIn(chunk.id) || undefined;
    this.#finished ||= Boolean(choice?.finish_reason);
    const calls = callsOf(this.#message);
    if (this.state === 'failed' || (this.#round === 0 && !calls.some(({ name }) => this.#isOwn(name))))
      return [frame];
    const hidesEnd = goesOn(calls, this.#isOwn);
    if (!choice) return hidesEnd ? [] : [dataFrame({ ...chunk, id: this.#id })];
    const shown = {
      ...choice,
      delta: this.#shown(delta),
      finish_reason: hidesEnd ? null : choice.finish_reason,
    };
    return [dataFrame({ ...chunk, id: this.#id, choices: [shown] })];
  }

  /** The delta without the gateway's own calls, and with the app's numbered from zero. */
  #shown({ tool_calls, ...delta }: Json): Json {
    const theirs = objectsIn(this.#message.tool_calls).filter(
      (call) => !this.#isOwn(textIn(objectIn(call.function).name)),
    );
    const fragments = objectsIn(tool_calls).flatMap((fragment) => {
      const index = theirs.indexOf(continuedItem(objectsIn(this.#message.tool_calls), fragment) ?? {});
      return index === -1 ? [] : [{ ...fragment, index }];
    });
    const breaks = this.#owesBreak && textIn(delta.content) !== '';
    if (breaks) this.#owesBreak = false;
    return {
      ...delta,
      ...(breaks && { content: `\n\n${delta.content}` }),
      ...(fragments.length > 0 && { tool_calls: fragments }),
    };
  }

  /** Some compatible servers end with a finish reason and no `[DONE]`, and others the other way round. */
  close(): ReturnType<Relay['close']> {
    if (this.state !== 'ended' && !this.#finished) return undefined;
    const { tool_calls, ...message } = this.#message;
    const calls = objectsIn(tool_calls).map(({ index: _index, ...call }) => call);
    const reply = chatReply(this.#id ?? '', {
      content: null,
      ...message,
      ...(calls.length > 0 && { tool_calls: calls }),
    });
    this.#owesBreak ||= reply.text !== '';
    this.#message = { role: 'assistant' };
    this.#finished = false;
    this.#round++;
    this.state = 'open';
    return { reply, last: DONE };
  }
}
