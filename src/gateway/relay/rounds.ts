import { KeepsakeError, messageOf } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import {
  type Frame,
  goesOn,
  type IsOwn,
  type Relay,
  type Reply,
  type ToolCall,
  type ToolResult,
} from '../protocols/dialect.js';
import type { Json } from '../protocols/loose.js';
import type { Downstream } from './downstream.js';
import { callUpstream, type Route } from './upstream-call.js';

/** How often the model may call the gateway's own tools before it must answer. */
const MAX_TOOL_ROUNDS = 8;

/** All that the upstream said to one request. */
export interface Outcome {
  replies: Reply[];
  /** The answers of every round and the results of the gateway's own calls, as they stand in a history. */
  entries: Json[];
  /** Of those, the results of the last round. */
  lastResults: Json[];
}

/** The gateway's part in a request. Without one, the request only passes through. */
export interface Participant {
  isOwn: IsOwn;
  runTool(call: ToolCall): Promise<ToolResult>;
  /** Runs after a complete answer, and before the app is told that it has ended. It never throws. */
  complete(outcome: Outcome): Promise<void>;
}

const broken = (cause: string): KeepsakeError =>
  new KeepsakeError('unavailable', `The upstream's answer broke off (${cause}). It was not archived.`);

/** `undefined` when the upstream sent an error of its own, which the app has been given. */
async function relayRound(frames: AsyncIterable<Frame | string>, relay: Relay, client: Downstream) {
  try {
    for await (const frame of frames) {
      await client.write(typeof frame === 'string' ? [frame] : relay.take(frame));
      if (relay.state !== 'open') break;
    }
  } catch (error) {
    throw broken(messageOf(error));
  }
  if (relay.state === 'failed') return undefined;
  const closed = relay.close();
  if (!closed) throw broken('the stream ended early');
  return closed;
}

/** Asks the upstream, again after each round of the gateway's own tools, and gives the app one answer. */
export async function converse(
  route: Route,
  body: Json,
  client: Downstream,
  participant?: Participant,
): Promise<void> {
  const { dialect } = route;
  const isOwn = participant?.isOwn ?? (() => false);
  const relay = dialect.relay(isOwn);
  const outcome: Outcome = { replies: [], entries: [], lastResults: [] };
  const answers: Json[] = [];

  /** Runs the round's own calls, and tells whether another round follows. */
  async function settle(reply: Reply): Promise<boolean> {
    const results: ToolResult[] = [];
    for (const call of reply.calls)
      if (participant && isOwn(call.name)) results.push(await participant.runTool(call));
    outcome.lastResults = results.length > 0 ? dialect.results(results) : [];
    outcome.entries.push(...reply.entries, ...outcome.lastResults);
    outcome.replies.push(reply);
    if (goesOn(reply.calls, isOwn)) return true;
    if (!client.signal.aborted) await participant?.complete(outcome);
    return false;
  }

  /** A stored conversation already holds all but the newest results. */
  const nextBody = (round: number): Json => ({
    ...body,
    [dialect.history]: body.conversation
      ? outcome.lastResults
      : [...dialect.entries(body), ...outcome.entries],
    ...(round === MAX_TOOL_ROUNDS && {
      tool_choice: dialect.protocol === 'anthropic' ? { type: 'none' } : 'none',
    }),
  });

  for (let round = 0; round <= MAX_TOOL_ROUNDS; round++) {
    const answered = await callUpstream(route, round === 0 ? body : nextBody(round));
    const { status, headers } = answered;
    if ('frames' in answered) {
      client.openStream(headers);
      const closed = await relayRound(answered.frames, relay, client);
      if (closed && (await settle(closed.reply))) continue;
      return client.end(closed ? [closed.last] : []);
    }
    if (client.streaming) throw broken(`HTTP ${status}: ${clip(answered.raw.toString(), 500)}`);
    const reply = answered.answer && dialect.reply(answered.answer);
    if (!answered.answer || !reply) return client.send(status, headers, answered.raw);
    answers.push(answered.answer);
    if (await settle(reply)) continue;
    const untouched = round === 0 && outcome.lastResults.length === 0;
    return client.send(
      status,
      headers,
      untouched ? answered.raw : JSON.stringify(dialect.merge(answers, isOwn)),
    );
  }
  throw new KeepsakeError(
    'unavailable',
    `The model called Keepsake's tools ${MAX_TOOL_ROUNDS + 1} times and gave no answer.`,
  );
}
