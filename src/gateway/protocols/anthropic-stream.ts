import { tryParseJson } from '../../base/json.js';
import { anthropicReply, isOwnBlock, toolUses } from './anthropic-answer.js';
import { type Frame, goesOn, type IsOwn, type Relay, typedFrame } from './dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from './loose.js';

interface Block {
  content: Json;
  /** The arguments of a tool call so far. */
  json: string;
  /** Its index for the app, unless it is hidden. */
  shownAt: number | undefined;
}

function extend(block: Block, delta: Json): void {
  const { content } = block;
  block.json += textIn(delta.partial_json);
  for (const key of ['text', 'thinking', 'signature'])
    if (typeof delta[key] === 'string') content[key] = textIn(content[key]) + delta[key];
  if (delta.citation) content.citations = [...objectsIn(content.citations), delta.citation];
}

/** Gathers the content blocks of one streamed answer. */
export class Blocks {
  readonly #byIndex = new Map<number, Block>();

  /** The block that the event is about, if it is about one. */
  take(event: Json): Block | undefined {
    if (!textIn(event.type).startsWith('content_block_')) return undefined;
    const index = numberIn(event.index);
    if (event.type === 'content_block_start')
      this.#byIndex.set(index, {
        content: { ...objectIn(event.content_block) },
        json: '',
        shownAt: undefined,
      });
    const block = this.#byIndex.get(index);
    if (block && event.type === 'content_block_delta') extend(block, objectIn(event.delta));
    return block;
  }

  get content(): Json[] {
    return [...this.#byIndex.values()].map(({ content, json }) =>
      json ? { ...content, input: objectIn(tryParseJson(json)) } : content,
    );
  }
}

export class AnthropicRelay implements Relay {
  state: Relay['state'] = 'open';
  readonly #isOwn: IsOwn;
  #blocks = new Blocks();
  #shown = 0;
  #id: string | undefined;
  #last: Frame | undefined;

  constructor(isOwn: IsOwn) {
    this.#isOwn = isOwn;
  }

  take(frame: Frame): Frame[] {
    const event = objectIn(tryParseJson(frame.data));
    const block = this.#blocks.take(event);
    if (block) {
      if (isOwnBlock(block.content, this.#isOwn)) return [];
      block.shownAt ??= this.#shown++;
      return [block.shownAt === event.index ? frame : typedFrame({ ...event, index: block.shownAt })];
    }
    switch (event.type ?? frame.event) {
      case 'message_start':
        if (this.#id !== undefined) return [];
        this.#id = textIn(objectIn(event.message).id);
        return [frame];
      case 'message_delta':
        return goesOn(toolUses(this.#blocks.content), this.#isOwn) ? [] : [frame];
      case 'message_stop':
        this.state = 'ended';
        this.#last = frame;
        return [];
      case 'error':
        this.state = 'failed';
        return [frame];
      default:
        return [frame];
    }
  }

  close(): ReturnType<Relay['close']> {
    if (this.state !== 'ended' || !this.#last) return undefined;
    const reply = anthropicReply(this.#id ?? '', this.#blocks.content);
    this.#blocks = new Blocks();
    this.state = 'open';
    return { reply, last: this.#last };
  }
}
