// `/forget`, `/forget words` and the yes that confirms it. No model is asked.
import type { View } from '../../access/view.js';
import { within } from '../../base/pacing.js';
import { clip, oneLine } from '../../base/text.js';
import { matterIn, type Spread, selectMatching, stampOf } from '../../features/forget/index.js';
import { EVERY_SPACE, type VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { leavesNoTrace } from '../commands.js';
import { phrase } from '../phrases.js';
import { agentView, type Gateway, type Turn } from '../state.js';

const SHOWN = 8;
/** The files go at once. Erasing vectors may wait for a model that is still downloading. */
const WAIT_MS = 20_000;

const amounts = (view: View, { messages, records }: Spread): string =>
  [
    phrase(view, 'forget_messages', String(messages.length)),
    phrase(view, 'forget_records', String(records.length)),
  ].join(phrase(view, 'and'));

function listed(lines: string[]): string {
  const shown = lines.slice(0, SHOWN).map((line) => `- ${clip(oneLine(line), 100)}`);
  return [...shown, ...(lines.length > SHOWN ? [`- … +${lines.length - SHOWN}`] : [])].join('\n');
}

/** The app's token is an agent's, so it is shown no title that an agent could not open. */
const titlesOf = (view: View, records: VaultRecord[]): string[] =>
  records.map((record) => (view.admits(record) ? `${record.kind}: ${record.title}` : record.kind));

async function carryOut({ services }: Gateway, view: View, spread: Spread): Promise<string> {
  await within(WAIT_MS, services.forgetting.forget(spread));
  return [
    phrase(view, 'forgot', amounts(view, spread)),
    spread.rebuilt.length > 0 && phrase(view, 'forget_rebuilt', String(spread.rebuilt.length)),
    spread.left.length > 0 &&
      `${phrase(view, 'forget_left')}\n${listed(spread.left.map(({ kind, id }) => `${kind} ${id}`))}`,
    phrase(view, 'forget_history'),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The person's last message before the command. The same command sent again means the same one, which is gone. */
function lastAsked(
  { view }: Gateway,
  { window, history, record }: Turn,
): { key: string; message: Message | undefined } | undefined {
  const line = history.earlier.findLast(
    ({ role, command, mechanical }) => role === 'user' && !mechanical && !leavesNoTrace(command),
  );
  // A client that sends no history has only the window to go by.
  const turn = window.turns.findLast((one) =>
    line ? one.key === line.key : one !== record && (one.message || (one.private && window.paused)),
  );
  const key = line?.key ?? turn?.key;
  if (key === undefined) return undefined;
  if (turn?.message || turn?.private || window.forgot?.includes(key))
    return { key, message: view.storedMessage(turn?.message ?? '') };
  // It was archived by an import, or on another machine.
  const last = view.conversation(window.head)?.messages.findLast(({ role }) => role === 'user');
  return { key, message: last && last.fingerprint === line?.fingerprint ? last : undefined };
}

export async function forgetLast(gateway: Gateway, turn: Turn): Promise<string> {
  const { window } = turn;
  const view = agentView(gateway, window);
  const { key, message } = lastAsked(gateway, turn) ?? {};
  if (key !== undefined) window.forgot = [...new Set([...(window.forgot ?? []), key])];
  if (!message) return phrase(view, 'forget_nothing');
  const spread = await gateway.services.forgetting.spreadOf(
    view,
    { records: [], messages: [message] },
    { whole: true },
  );
  return carryOut(gateway, view, spread);
}

async function spreadOfWords(gateway: Gateway, view: View, words: string): Promise<Spread> {
  let matching = await selectMatching(view, words);
  // As in "/forget what I said about Marek". The person sees what matches before anything goes.
  const matter = matterIn(words).map(({ written }) => written);
  if (matching.records.length + matching.messages.length === 0 && matter.length > 0)
    matching = await selectMatching(view, matter.join(' '));
  // What all spaces share is not one chat's to remove.
  const records = matching.records.filter(({ space }) => space !== EVERY_SPACE);
  return gateway.services.forgetting.spreadOf(view, { ...matching, records }, { whole: true });
}

export async function offerToForget(gateway: Gateway, turn: Turn, words: string): Promise<string> {
  const view = agentView(gateway, turn.window);
  const spread = await spreadOfWords(gateway, view, words);
  if (spread.messages.length + spread.records.length === 0) return phrase(view, 'forget_no_match');
  gateway.offers.set(`${turn.window.head.space} ${turn.window.name}`, {
    key: turn.record.key,
    words,
    stamp: stampOf(spread),
  });
  return [
    phrase(view, 'forget_offer', amounts(view, spread)),
    listed(spread.messages.map(({ speaker, text }) => `${speaker}: ${text}`)),
    listed(titlesOf(view, spread.records)),
    spread.rebuilt.length > 0 && phrase(view, 'forget_rebuilt', String(spread.rebuilt.length)),
    spread.left.length > 0 && `${phrase(view, 'forget_left')}\n${listed(titlesOf(view, spread.left))}`,
    phrase(view, 'forget_confirm'),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A yes counts only right after the offer, and only for what was shown. */
export async function confirmForgetting(gateway: Gateway, turn: Turn): Promise<string> {
  const { window, history, record } = turn;
  const view = agentView(gateway, window);
  const name = `${window.head.space} ${window.name}`;
  const offer = gateway.offers.get(name);
  const before =
    history.earlier.findLast(({ role }) => role === 'user') ?? window.turns.findLast((one) => one !== record);
  if (!offer || offer.key !== before?.key) return phrase(view, 'forget_not_offered');
  const spread = await spreadOfWords(gateway, view, offer.words);
  if (stampOf(spread) !== offer.stamp) return offerToForget(gateway, turn, offer.words);
  gateway.offers.set(name, undefined);
  return carryOut(gateway, view, spread);
}
