import { digest } from '../../base/hash.js';
import { type Diagnosis, without } from '../../models/adaptation.js';
import { type Json, objectsIn, textIn } from '../protocols/loose.js';
import { Recent } from '../recent.js';
import { isThought } from '../translation/thoughts.js';

const REMEMBERED_MESSAGES = 20_000;
/** Where Chat Completions relays to Claude carry its signed thinking. */
const RELAYED = ['reasoning_details', 'thinking_blocks'];

/** Names the signed thinking of a message, for one model. `undefined` when it has none. */
function signatureOf({ model }: Json, message: Json): string | undefined {
  const signed = [
    ...objectsIn(message.content).filter(isThought),
    ...RELAYED.flatMap((key) => objectsIn(message[key])),
  ];
  return signed.length > 0
    ? digest([model, ...signed.map(({ signature, data }) => textIn(signature ?? data))].join(' '))
    : undefined;
}

function withoutThinking(message: Json): Json[] {
  const rest = without(message, ...RELAYED);
  if (!Array.isArray(message.content)) return [rest];
  const content = objectsIn(message.content).filter((block) => !isThought(block));
  return content.length > 0 || message.tool_calls ? [{ ...rest, content }] : [];
}

/**
 * Claude binds a thinking block to the system prompt, tools and messages before it, and the gateway changes those:
 * it renews the profile, drops cards and fact lines, and leaves its own tool rounds out. So whatever the change was,
 * a block that is refused goes, with those after it, and stays out, so that the thinking that follows holds.
 */
export class StaleThoughts {
  readonly #refused = new Recent<true>(REMEMBERED_MESSAGES);

  leftOutOf(body: Json): Json {
    const messages = objectsIn(body.messages);
    const stale = new Set(messages.filter((message) => this.#refused.get(signatureOf(body, message) ?? '')));
    if (stale.size === 0) return body;
    return { ...body, messages: messages.flatMap((one) => (stale.has(one) ? withoutThinking(one) : [one])) };
  }

  readonly diagnose: Diagnosis = (complaint, refused) => {
    // Some models go on with a tool turn that has lost its thinking only if they need not think.
    if (/expected .?thinking|must start with a thinking block/i.test(complaint))
      return { change: (body) => without(body, 'thinking'), lasting: false };
    if (!/thinking.? block/i.test(complaint) || !/signature|bound|invalid|modified|mismatch/i.test(complaint))
      return undefined;
    const messages = objectsIn(refused.messages);
    const at = Number(/messages\.(\d+)/.exec(complaint)?.[1] ?? 0);
    // A relay counts the messages in its own way.
    const from = objectsIn(messages[at]?.content).some(isThought) ? at : 0;
    for (const signature of messages.slice(from).flatMap((message) => signatureOf(refused, message) ?? []))
      this.#refused.set(signature, true);
    return { change: (body) => this.leftOutOf(body), lasting: false };
  };
}
