import type { IncomingHttpHeaders } from 'node:http';
import { createParser } from 'eventsource-parser';
import { tryParseJson } from '../../base/json.js';
import { sendAdapted } from '../../models/adaptation.js';
import { fetchRemote, type Response } from '../../models/http.js';
import { upstreamHeaders, upstreamUrl } from '../../models/upstream.js';
import type { Dialect, Frame } from '../protocols/dialect.js';
import { type Json, objectIn } from '../protocols/loose.js';
import { fromAnthropic, streamFromAnthropic } from '../translation/answer.js';
import { toAnthropic } from '../translation/request.js';
import type { Thoughts } from '../translation/thoughts.js';
import type { Destination } from './model-names.js';
import type { StaleThoughts } from './stale-thoughts.js';

/** Only these cross, so that neither the gateway's key nor a cookie can. */
const SENT_ON = /^(anthropic-(version|beta)|openai-beta|http-referer|x-title|user-agent)$/;
const SENT_BACK =
  /^(content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id|(x|anthropic)-ratelimit-.*)$/;

/** What stays the same for every round of one request. */
export interface Route extends Destination {
  dialect: Dialect;
  headers: IncomingHttpHeaders;
  thoughts: Thoughts;
  staleThoughts: StaleThoughts;
  signal: AbortSignal;
  /** Now, in epoch seconds. */
  seconds: number;
  /** Another route of the upstream than the one on which it chats. */
  path?: string | undefined;
}

/** A string in `frames` is a comment, which keeps a quiet connection open. */
export type Answered = { status: number; headers: Record<string, string> } & (
  | { frames: AsyncIterable<Frame | string> }
  | { raw: Buffer | string; answer: Json | undefined }
);

async function* framesOf(
  response: Response,
  translate: (frame: Frame) => Frame[],
): AsyncGenerator<Frame | string> {
  const arrived: (Frame | string)[] = [];
  const parser = createParser({
    onEvent: (frame) => arrived.push(...translate(frame)),
    onComment: (comment) => arrived.push(comment),
  });
  const decoder = new TextDecoder();
  let tail = '';
  for await (const bytes of response.body ?? []) {
    const text = decoder.decode(bytes, { stream: true });
    tail = (tail + text).slice(-16);
    parser.feed(text);
    yield* arrived.splice(0);
  }
  // A last line that is whole counts without the blank line after it.
  if (/([\r\n]|\[DONE\])$/.test(tail)) parser.feed('\n\n');
  yield* arrived;
}

/** Gives the answer in the client's protocol. Only a request that was refused for its form is sent again. */
export async function callUpstream(route: Route, body: Json): Promise<Answered> {
  const { upstream, model, thoughts, staleThoughts, signal, seconds } = route;
  const translates = route.dialect.protocol !== upstream.protocol;
  const carried = Object.entries(route.headers).filter(([name]) => SENT_ON.test(name));
  const url = upstreamUrl(upstream, route.path);
  const send = (adapted: Json) =>
    fetchRemote(url, {
      method: 'POST',
      headers: {
        ...upstreamHeaders(upstream),
        ...Object.fromEntries(carried.map(([name, value]) => [name, String(value)])),
      },
      body: JSON.stringify(adapted),
      redirect: 'manual',
      ownConnection: true,
      signal,
    });
  const request = staleThoughts.leftOutOf({ ...(translates ? toAnthropic(body, thoughts) : body), model });
  const response = await sendAdapted(url, request, send, staleThoughts.diagnose);
  const { status, ok } = response;
  const headers = Object.fromEntries([...response.headers].filter(([name]) => SENT_BACK.test(name)));
  const type = headers['content-type'] ?? '';
  if (ok && (type.includes('event-stream') || (body.stream === true && !type.includes('json')))) {
    const translate = translates ? streamFromAnthropic(body, thoughts, seconds) : (frame: Frame) => [frame];
    return { status, headers, frames: framesOf(response, translate) };
  }
  const raw = Buffer.from(await response.arrayBuffer());
  if (!ok) return { status, headers, raw, answer: undefined };
  const parsed = objectIn(tryParseJson(raw.toString()));
  const answer = translates ? fromAnthropic(parsed, thoughts, seconds) : parsed;
  return { status, headers, raw: answer === parsed ? raw : JSON.stringify(answer), answer };
}
