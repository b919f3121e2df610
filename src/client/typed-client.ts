// Runs in browsers too: it imports nothing of Node.
import { isErrorCode, KeepsakeError } from '../base/errors.js';
import { isObject, tryParseJson } from '../base/json.js';
import type { Operations } from '../features/registry.js';

export type OperationName = keyof Operations;
export type InputOf<N extends OperationName> = Operations[N]['input'];
export type OutputOf<N extends OperationName> = Operations[N]['output'];

export interface Answer {
  status: number;
  text: string;
}

/** Sends a POST when there is a body, and a GET otherwise. */
export type Transport = (path: string, body?: string) => Promise<Answer>;

export interface Client {
  /** Runs an operation. A failure is thrown as a `KeepsakeError`. */
  call<N extends OperationName>(name: N, input: InputOf<N>): Promise<OutputOf<N>>;
  /** The same, for a name that is known only at run time. */
  callByName(name: string, input: unknown): Promise<Record<string, unknown>>;
  /** Any other JSON route. `T` is taken on trust. */
  request<T>(path: string, body?: unknown): Promise<T>;
}

export function clientOver(transport: Transport): Client {
  async function request<T>(path: string, body?: unknown): Promise<T> {
    const { status, text } = await transport(path, body === undefined ? undefined : JSON.stringify(body));
    // The server has checked its answer against the operation's schema.
    if (status < 300) return JSON.parse(text);
    const answer = tryParseJson(text);
    const { code, message } =
      isObject(answer) && isObject(answer.error)
        ? answer.error
        : { code: undefined, message: `HTTP ${status}` };
    throw new KeepsakeError(isErrorCode(code) ? code : 'unavailable', String(message));
  }
  const call = <T>(name: string, input: unknown): Promise<T> =>
    request(`/api/ops/${encodeURIComponent(name)}`, input);
  return { call, callByName: call, request };
}
