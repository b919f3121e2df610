import { KeepsakeError } from '../base/errors.js';
import { tryParseJson } from '../base/json.js';
import { withoutReasoning } from '../base/reasoning.js';
import type { ChatJob, LocalSettings, Upstream } from '../vault/settings/local.js';
import { type Diagnosis, sendAdapted, without } from './adaptation.js';
import { PROTOCOLS, type Prompt, usage } from './chat-protocols.js';
import { fetchRemote } from './http.js';
import { sendPatiently } from './retry-after.js';
import { upstreamHeaders, upstreamUrl } from './upstream.js';

export type { Prompt };

export interface Completion {
  text: string;
  /** In and out together, of every try; estimated when the upstream does not say. */
  tokens: number;
}

/** One question and one answer, for background jobs. A failure is thrown as `unavailable`. */
export interface ChatModel {
  readonly name: string;
  complete(prompt: Prompt): Promise<Completion>;
}

/** The prompt or its answer did not fit. A smaller piece of work may. */
export class Overflow extends KeepsakeError {
  /** Spent in vain. */
  readonly tokens: number;

  constructor(message: string, tokens: number) {
    super('unavailable', message);
    this.tokens = tokens;
  }
}

interface Target {
  name: string;
  upstream: Upstream;
  url: string;
  model: string;
  timeoutSeconds: number;
}

/** The limits that are tried in turn for a model that thinks before it answers. */
const THINKING_TOKENS = [16_384, 65_536];
const UNENDED_REASONING = /^\s*<think(ing)?>[\s\S]*/;
const SMALLEST_CONTEXT_TOKENS = 2048;
/** A server that cuts a prompt keeps a few tokens more or less than its context, or than half of it. */
const CUT_SLACK_TOKENS = 4;

/** About four characters of English to a token, and one of Chinese. */
export function estimateTokens(text: string): number {
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return Math.ceil(wide + (text.length - wide) / 4);
}

/** A complaint about one schema says nothing of the next. */
const refusedFormat =
  (key: string): Diagnosis =>
  (complaint) =>
    /format|schema|grammar|structured|output_config/i.test(complaint)
      ? { change: (body) => without(body, key), lasting: !/invalid schema|format\.schema/i.test(complaint) }
      : undefined;

async function ask({ name, upstream, url, model, timeoutSeconds }: Target, prompt: Prompt) {
  const { body, format, answer } = PROTOCOLS[upstream.protocol];
  const request = {
    model,
    ...body(prompt),
    ...(prompt.schema && { [format.key]: format.of(prompt.schema) }),
  };
  let timeout: AbortSignal | undefined;
  function send(adapted: object) {
    timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    return fetchRemote(url, {
      method: 'POST',
      headers: upstreamHeaders(upstream),
      body: JSON.stringify(adapted),
      signal: AbortSignal.any([timeout, ...(prompt.signal ? [prompt.signal] : [])]),
    });
  }
  try {
    const response = await sendAdapted(
      url,
      request,
      (adapted) => sendPatiently({ url, model }, () => send(adapted), prompt.signal),
      refusedFormat(format.key),
    );
    const json = tryParseJson(await response.text());
    const given = response.ok ? answer.safeParse(json).data : undefined;
    // The body is left out: services echo the prompt, and this message is logged.
    if (!given)
      throw new KeepsakeError(
        'unavailable',
        `${name} answered ${response.ok ? 'in an unknown shape' : `with HTTP ${response.status}`}.`,
      );
    const { read, total } = usage.safeParse(json).data ?? {};
    return {
      text: withoutReasoning(given.text).replace(UNENDED_REASONING, '').trim(),
      cutOff: given.cutOff,
      read,
      tokens: total ?? estimateTokens(prompt.system + prompt.user + given.text),
    };
  } catch (error) {
    if (timeout?.aborted)
      throw new KeepsakeError('unavailable', `${name} did not answer in ${timeoutSeconds} seconds.`);
    throw error;
  }
}

/** Ollama cuts a prompt to its context and answers as if it had read it all. Only its count of tokens hints at that. */
function mayBeCut({ system, user }: Prompt, read: number): boolean {
  const round = (read + CUT_SLACK_TOKENS) % 1024 <= 2 * CUT_SLACK_TOKENS;
  return (
    read + CUT_SLACK_TOKENS >= SMALLEST_CONTEXT_TOKENS && (round || read < estimateTokens(system + user) / 2)
  );
}

/** By address and model, the limit that its thinking has needed. */
const neededTokens = new Map<string, number>();

async function complete(target: Target, prompt: Prompt): Promise<Completion> {
  const key = `${target.url} ${target.model}`;
  let maxTokens = Math.max(prompt.maxTokens, neededTokens.get(key) ?? 0);
  for (let tokens = 0; ; ) {
    const { text, cutOff, read = 0, tokens: used } = await ask(target, { ...prompt, maxTokens });
    tokens += used;
    if (mayBeCut(prompt, read)) {
      // It was cut if a longer prompt counts the same.
      const longer = await ask(target, { ...prompt, user: prompt.user + ' .'.repeat(50), maxTokens: 16 });
      tokens += longer.tokens;
      if (longer.read === read)
        throw new Overflow(
          `${target.name} read only ${read} tokens of a longer prompt. Give it a larger context; for Ollama, set OLLAMA_CONTEXT_LENGTH.`,
          tokens,
        );
    }
    const thought = cutOff && estimateTokens(text) < prompt.maxTokens / 2;
    // Prose that is cut off is still of use, and JSON is not.
    if (!thought && !(cutOff && prompt.schema)) {
      if (maxTokens > prompt.maxTokens) neededTokens.set(key, maxTokens);
      return { text, tokens };
    }
    const more = thought && THINKING_TOKENS.find((limit) => limit > maxTokens);
    if (!more)
      throw new Overflow(
        `${target.name} reached its limit of ${maxTokens} tokens ${thought ? 'while thinking' : 'before its answer ended'}.`,
        tokens,
      );
    maxTokens = more;
  }
}

function targetOf(name: string, { upstreams, chat_timeout_seconds }: LocalSettings): Target {
  const [upstreamName = '', ...rest] = name.split('/');
  const upstream = Object.hasOwn(upstreams, upstreamName) ? upstreams[upstreamName] : undefined;
  if (!upstream || rest.length === 0)
    throw new KeepsakeError(
      'unavailable',
      `The chat model "${name}" must be UPSTREAM/MODEL, with an upstream from the settings.`,
    );
  const model = upstream.aliases[rest.join('/')] ?? rest.join('/');
  return { name, upstream, url: upstreamUrl(upstream), model, timeoutSeconds: chat_timeout_seconds };
}

export function chatModelFor(job: ChatJob, settings: LocalSettings): ChatModel | undefined {
  const name = settings.chat_models[job] ?? (job === 'facts' ? undefined : settings.chat_models.default);
  return name === undefined || name === 'off'
    ? undefined
    : { name, complete: async (prompt) => complete(targetOf(name, settings), prompt) };
}

/** The JSON object in a model's answer, whatever prose or code fence surrounds it. */
export function jsonIn(answer: string): unknown {
  return tryParseJson(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
}
