// One chat request from start to end: recognise its window, add memory, relay the answer, archive the turn.

import type { IncomingHttpHeaders } from 'node:http';
import { KeepsakeError } from '../base/errors.js';
import { quietFor } from '../base/pacing.js';
import { newTurn, renewTurn } from './add/new-pieces.js';
import { upstreamBody } from './add/upstream-body.js';
import { finishTurn } from './archive/finish.js';
import { answerCommand } from './archive/own-answers.js';
import type { ChatRequest } from './chat-request.js';
import { isAnsweredHere } from './commands.js';
import { objectsIn, textIn } from './protocols/loose.js';
import { findTurn, findWindow } from './recognise/turn.js';
import type { Downstream } from './relay/downstream.js';
import { destinationOf } from './relay/model-names.js';
import { offeredTools } from './relay/own-tools.js';
import { chain, participantIn } from './relay/participant.js';
import { converse } from './relay/rounds.js';
import type { Gateway, Turn } from './state.js';

const QUIET_MS = 20;

/** `undefined` when the request is to pass through, as it also does when memory fails. */
async function openTurn(gateway: Gateway, request: ChatRequest): Promise<Turn | undefined> {
  try {
    const arrived = await findWindow(gateway, request);
    if (!arrived) return undefined;
    const { window, history } = arrived;
    return await gateway.view.vault.writer.inTurn(`window ${request.space} ${window.name}`, async () => {
      const { known, plan } = findTurn(gateway, arrived);
      if (known) known.private ||= window.paused || history.current.private;
      if (known && !history.continues) renewTurn(gateway, request, arrived, plan, known);
      return { window, history, record: known ?? (await newTurn(gateway, request, arrived, plan)) };
    });
  } catch (error) {
    if (error instanceof KeepsakeError && error.code === 'too_large') throw error;
    gateway.services.log.warn('A chat went on without memory', error instanceof Error ? error.stack : error);
    return undefined;
  }
}

async function answerTurn(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn | undefined,
  headers: IncomingHttpHeaders,
  client: Downstream,
): Promise<void> {
  const { services, thoughts, staleThoughts, view } = gateway;
  const { dialect, model } = request;
  const seconds = Math.floor(view.clock.now() / 1000);

  if (turn && isAnsweredHere(turn.history.current.command)) {
    const text = await answerCommand(gateway, turn);
    const { answer, frames } = dialect.say(text, model, seconds);
    const upstreamId = textIn(request.body.previous_response_id) || undefined;
    chain(gateway, request, turn, { id: textIn(answer.id), text, calls: [] }, upstreamId);
    if (request.body.stream !== true) return client.send(200, {}, JSON.stringify(answer));
    client.openStream({});
    return client.end(frames);
  }

  const destination = destinationOf(services, dialect.protocol, model);
  const route = { ...destination, dialect, headers, thoughts, staleThoughts, seconds, signal: client.signal };
  const body = await upstreamBody(gateway, request, turn);
  if (!turn) return converse(route, body, client);

  const tools = offeredTools(view.settings, body);
  const offered = tools.length > 0 && { tools: [...objectsIn(body.tools), ...tools.map(dialect.tool)] };
  const names = tools.map(({ name }) => name);
  const participant = participantIn(gateway, request, turn, names, (reply, scenes) =>
    finishTurn(gateway, turn, reply, scenes, request.items),
  );
  return converse(route, offered ? { ...body, ...offered } : body, client, participant);
}

export async function exchange(
  gateway: Gateway,
  request: ChatRequest,
  headers: IncomingHttpHeaders,
  client: Downstream,
): Promise<void> {
  quietFor(QUIET_MS);
  const turn = await openTurn(gateway, request);
  if (turn && request.hostSession)
    gateway.services.hostSessions.get(request.space, request.hostSession).relayed = true;
  try {
    await answerTurn(gateway, request, turn, headers, client);
  } finally {
    if (turn && !turn.awaitsTools) gateway.memos.release(turn.window);
  }
}
