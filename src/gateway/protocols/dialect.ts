import { KeepsakeError } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import type { SentFile } from '../../features/conversations/index.js';
import type { Upstream } from '../../vault/settings/local.js';
import type { Json } from './loose.js';

export interface ToolCall {
  id: string;
  name: string;
  /** JSON, as the model wrote it. */
  input: string;
}

export interface ToolResult {
  id: string;
  text: string;
}

export interface ToolOffer {
  name: string;
  description: string;
  schema: Json;
}

/** One entry of a request's history, whatever its protocol. */
export interface Item {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  files: SentFile[];
  calls: ToolCall[];
  results: ToolResult[];
}

/** One complete answer of an upstream. */
export interface Reply {
  id: string;
  text: string;
  calls: ToolCall[];
  /** The answer as it stands in a history. */
  entries: Json[];
}

/** One server-sent event. */
export interface Frame {
  event?: string | undefined;
  data: string;
}

/** Whether a tool is one that the gateway runs, unseen by the app. */
export type IsOwn = (name: string) => boolean;

/** Joins the streams of one or more rounds into the single stream that the app sees. */
export interface Relay {
  /** Whether the round's last frame has come, and whether that was an error. */
  readonly state: 'open' | 'ended' | 'failed';
  /** What to send on at once. The frame that ends a stream is held for `close`. */
  take(frame: Frame): Frame[];
  /** Ends the round. `undefined` when the stream broke off. */
  close(): { reply: Reply; last: Frame } | undefined;
}

/** What differs between the three protocols. */
export interface Dialect {
  protocol: Upstream['protocol'];
  /** The key of the body that holds the history. */
  history: 'messages' | 'input';
  /** The type of a text part in a user message. */
  textPart: 'text' | 'input_text';
  /** The history. Throws `invalid` when the body has none. */
  entries(body: Json): Json[];
  read(entry: Json): Item;
  /** The instructions that stand outside the history. */
  system(body: Json): string;
  withSystem(body: Json, added: string): Json;
  tool(offer: ToolOffer): Json;
  results(results: readonly ToolResult[]): Json[];
  /** `undefined` for a body that is no complete answer. */
  reply(answer: Json): Reply | undefined;
  /** The answers of all rounds as one, without the gateway's own tool calls. */
  merge(answers: readonly Json[], isOwn: IsOwn): Json;
  relay(isOwn: IsOwn): Relay;
  /** An answer that the gateway gives itself, whole and as a stream. */
  say(text: string, model: string, seconds: number): { answer: Json; frames: Frame[] };
  error(status: number, message: string): Json;
  errorFrame(message: string): Frame;
}

export const dataFrame = (data: Json): Frame => ({ data: JSON.stringify(data) });
export const typedFrame = (data: Json): Frame => ({ event: String(data.type), data: JSON.stringify(data) });

/** Whether a round only called the gateway's own tools, so that another follows it. */
export const goesOn = (calls: readonly ToolCall[], isOwn: IsOwn): boolean =>
  calls.length > 0 && calls.every(({ name }) => isOwn(name));

export function requireMessages({ messages }: Json): Json[] {
  if (!Array.isArray(messages) || messages.length === 0)
    throw new KeepsakeError('invalid', 'messages: Expected a list of at least one message.');
  const bad = messages.findIndex((message) => !isObject(message) || typeof message.role !== 'string');
  if (bad !== -1) throw new KeepsakeError('invalid', `messages.${bad}: Expected an object with a role.`);
  return messages;
}

export function roleOf({ role }: Json): Item['role'] {
  if (role === 'user' || role === 'assistant') return role;
  return role === 'system' || role === 'developer' ? 'system' : 'tool';
}
