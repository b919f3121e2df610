import type { IncomingHttpHeaders } from 'node:http';
import { KeepsakeError } from '../base/errors.js';
import { throughEyes } from './add/images.js';
import { blockOf, piecesFor, withPieces } from './add/replay.js';
import type { ChatRequest } from './chat-request.js';
import { isAnsweredHere } from './commands.js';
import type { Gateway } from './gateway.js';
import { answerCommand } from './own-answers.js';
import type { Item, Reply } from './protocols/dialect.js';
import { type Json, objectsIn, textIn } from './protocols/loose.js';
import { orphanedReasoning } from './protocols/responses-answer.js';
import { readHistory } from './recognise/history.js';
import type { Downstream } from './relay/downstream.js';
import { destinationOf } from './relay/model-names.js';
import { offeredTools, runOwnTool, scenesWrittenIn } from './relay/own-tools.js';
import { converse, type Participant } from './relay/rounds.js';
import { finishTurn, openTurn, type Turn } from './turn.js';

/** Enough of a chain of responses to find its place in the archive. */
const CHAINED_TURNS = 6;

/** `undefined` when the request is to pass through, as it also does when memory fails. */
async function turnOf(gateway: Gateway, request: ChatRequest): Promise<Turn | undefined> {
  const { vault, log } = gateway.services;
  const { dialect, body, items, space, windowName } = request;
  try {
    const system = dialect.system(body);
    const history = request.memory ? readHistory(vault, items, system) : undefined;
    if (!history) return undefined;
    const instructions = [system, ...items.filter(({ role }) => role === 'system').map(({ text }) => text)]
      .join('\n')
      .trim();
    const storedUpstream = Boolean(body.previous_response_id ?? body.conversation);
    return await openTurn(gateway, { space, name: windowName, history, instructions, storedUpstream });
  } catch (error) {
    if (error instanceof KeepsakeError && error.code === 'too_large') throw error;
    log.warn('A chat went on without memory', error instanceof Error ? error.stack : error);
    return undefined;
  }
}

/** Lets a Responses client go on from this answer by its id alone. */
function chain(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn,
  reply: Pick<Reply, 'id' | 'text' | 'calls'>,
  upstreamId?: string,
): void {
  if (request.dialect.protocol !== 'responses') return;
  const start = turn.history.earlier.filter(({ role }) => role === 'user').at(-CHAINED_TURNS)?.at ?? 0;
  const answer: Item = { role: 'assistant', text: reply.text, calls: reply.calls, files: [], results: [] };
  const items = [...request.items.slice(start), answer];
  gateway.responses.set(`${request.space} ${reply.id}`, { window: turn.window.name, items, upstreamId });
  turn.record.response = upstreamId;
}

const turnName = ({ window, record }: Turn): string => `${window.head.space} ${window.name} ${record.key}`;

function withMemory(gateway: Gateway, request: ChatRequest, turn: Turn): Json[] {
  const { dialect, entries, items } = request;
  const { earlier, current } = turn.history;
  const offset = items.length - entries.length;
  const pieces = piecesFor(turn.window, earlier).set(current, turn.record.pieces);
  const all = withPieces(gateway.services.vault, dialect, entries, pieces, offset);
  const orphans = new Set(turn.window.turns.flatMap(({ orphans = [] }) => orphans));
  const answersFrom = Math.max(0, current.at - offset + 1);
  return [
    ...all.slice(0, answersFrom).filter(({ id }) => !id || !orphans.has(textIn(id))),
    ...gateway.hidden.restore(turnName(turn), dialect, all.slice(answersFrom)),
  ];
}

function participantIn(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn,
  ownTools: readonly string[],
): Participant {
  const { window, record, history } = turn;
  const isOwn = (name: string): boolean => ownTools.includes(name);
  return {
    isOwn,
    runTool: (call) => runOwnTool(gateway.services, window, record, call),
    async complete(outcome) {
      const text = outcome.replies
        .map(({ text }) => text)
        .filter(Boolean)
        .join('\n\n');
      const { id = '', calls = [] } = outcome.replies.at(-1) ?? {};
      chain(gateway, request, turn, { id, text, calls }, id);
      const orphans = orphanedReasoning(outcome.entries, isOwn);
      if (orphans.length > 0) record.orphans = [...(record.orphans ?? []), ...orphans];
      gateway.hidden.keep(turnName(turn), outcome, isOwn);
      // The turn goes on once the app has run its tools.
      if (calls.length > 0) return void gateway.services.windows.save(window);
      const answered = request.items.slice(history.current.at + 1);
      record.scenes = [...new Set([...record.scenes, ...scenesWrittenIn(answered)])];
      const prefilled = answered.at(-1)?.role === 'assistant';
      await finishTurn(gateway, turn, [history.begun, text].filter(Boolean).join(prefilled ? '' : '\n\n'));
    },
  };
}

/** Serves one chat request from start to end. */
export async function exchange(
  gateway: Gateway,
  request: ChatRequest,
  headers: IncomingHttpHeaders,
  client: Downstream,
): Promise<void> {
  const { services, thoughts } = gateway;
  const { vault } = services;
  const { dialect, model } = request;
  const seconds = Math.floor(vault.clock.now() / 1000);
  const turn = await turnOf(gateway, request);
  if (turn && isAnsweredHere(turn.history.current.command)) {
    const text = await answerCommand(gateway, turn);
    const { answer, frames } = dialect.say(text, model, seconds);
    chain(
      gateway,
      request,
      turn,
      { id: textIn(answer.id), text, calls: [] },
      textIn(request.body.previous_response_id) || undefined,
    );
    if (request.body.stream !== true) return client.send(200, {}, JSON.stringify(answer));
    client.openStream({});
    return client.end(frames);
  }

  const route = {
    ...destinationOf(services, dialect.protocol, model),
    dialect,
    headers,
    thoughts,
    seconds,
    signal: client.signal,
  };
  let entries = turn ? withMemory(gateway, request, turn) : request.entries;
  if (vault.settings.gateway.images === 'eyes' && request.memory) {
    const read = new Map<string, string>();
    entries = await throughEyes(services, dialect, entries, read);
    for (const file of request.items.flatMap(({ files }) => files))
      file.transcription = read.get(file.base64 ?? '');
  }
  const untouched =
    entries.length === request.entries.length && entries.every((entry, at) => entry === request.entries[at]);
  let body = untouched ? request.body : { ...request.body, [dialect.history]: entries };
  if (!turn) return converse(route, body, client);

  const profile = blockOf(vault, turn.window.profile);
  if (profile !== '') body = dialect.withSystem(body, profile);
  const tools = offeredTools(vault.settings, body);
  if (tools.length > 0) body = { ...body, tools: [...objectsIn(body.tools), ...tools.map(dialect.tool)] };
  return converse(
    route,
    body,
    client,
    participantIn(
      gateway,
      request,
      turn,
      tools.map(({ name }) => name),
    ),
  );
}
