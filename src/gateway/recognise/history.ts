import type { View } from '../../access/view.js';
import { digest } from '../../base/hash.js';
import type { SentFile } from '../../features/conversations/index.js';
import {
  hasErrandShape,
  isBlank,
  isErrand,
  isHeartbeat,
  keptIn,
  type Said,
  typedIn,
} from '../../features/conversations/index.js';
import type { Redactor } from '../../vault/redaction/redactor.js';
import { fingerprintOf } from '../../vault/transcript/message.js';
import { type Command, commandIn, isAnsweredHere, isForgetting } from '../commands.js';
import type { Item } from '../protocols/dialect.js';

/** What the person typed, or all that the assistant said before they typed again. */
export interface Line extends Said {
  /** The index of its first item. */
  at: number;
  /** Of its redacted text, as the archive has that. */
  fingerprint: number;
  /** The print of the line before it, or 0. */
  before: number;
  /** The same in every request in which the history up to it is unchanged. */
  key: string;
  command: Command | undefined;
  /** Part of a heartbeat, or said by the gateway: never archived. */
  mechanical: boolean;
  /** Between `/private` and `/private off`, or a command to forget. */
  private: boolean;
}

export interface History {
  /** Before the person's latest message. */
  earlier: Line[];
  current: Line;
  /** What has been answered to it so far, in earlier tool rounds or as a prefill. */
  begun: string;
  /** Whether tool results or a begun answer follow it. */
  continues: boolean;
  /** Tells this history from any other. Numbers in the system prompt do not count, since they may be a clock. */
  hash: string;
}

const CACHED_CHARS = 4_000_000;
const fingerprintCaches = new WeakMap<Redactor, { chars: number; fingerprints: Map<string, number> }>();

/** Apps send the whole history each turn, and redacting it again would cost more than all else. */
export function redactedFingerprint({ redactor }: View, role: string, text: string): number {
  let cache = fingerprintCaches.get(redactor);
  if (!cache || cache.chars > CACHED_CHARS) cache = { chars: 0, fingerprints: new Map() };
  fingerprintCaches.set(redactor, cache);
  const known = cache.fingerprints.get(role + text);
  if (known !== undefined) return known;
  const fingerprint = fingerprintOf({ role, text: redactor.redact(text) });
  cache.fingerprints.set(role + text, fingerprint);
  cache.chars += text.length;
  return fingerprint;
}

function spokenIn(items: readonly Item[]): (Said & { at: number })[] {
  const spoken: (Said & { at: number })[] = [];
  for (const [at, { role, text, files }] of items.entries()) {
    if (role === 'user') {
      const typed = typedIn(text);
      const said = { role, at, text: typed.text, files: [...typed.files, ...files] };
      // Chat Completions has no images in tool results, so apps send those as the user.
      const ofTool =
        typed.text.trim() === '' && (items[at - 1]?.role === 'tool' || items[at]?.results.length);
      if (!isBlank(said) && !ofTool) spoken.push(said);
    } else if (role === 'assistant' && keptIn(text).trim() !== '') {
      const last = spoken.at(-1);
      if (last?.role === role) last.text += `\n\n${keptIn(text)}`;
      else spoken.push({ role, at, text: keptIn(text), files: [] });
    }
  }
  return spoken;
}

const stampOf = ({ base64 = '', name }: SentFile): string => `${name} ${base64.length} ${base64.slice(-64)}`;

function linesOf(view: View, items: readonly Item[], coding: boolean): Line[] {
  const ignored = view.settings.gateway.ignore;
  const occurrences = new Map<string, number>();
  let [before, paused, answersMachine] = [0, false, false];
  let lastCommand: Command | undefined;
  return spokenIn(items).map((said) => {
    const asks = said.role === 'user';
    const command = asks ? commandIn(said.text, lastCommand) : undefined;
    if (asks) lastCommand = command;
    const scheduled =
      asks &&
      (isHeartbeat(said.text, coding) || ignored.some((start) => said.text.trimStart().startsWith(start)));
    const mechanical = asks ? scheduled : answersMachine;
    if (asks) answersMachine = scheduled || isAnsweredHere(command);
    if (command?.name === 'private') paused = true;
    const fingerprint = redactedFingerprint(view, said.role, said.text);
    const pair = `${before}.${fingerprint}${said.files.length > 0 ? digest(said.files.map(stampOf).join(), 8) : ''}`;
    const occurrence = occurrences.get(pair) ?? 0;
    occurrences.set(pair, occurrence + 1);
    const line = {
      ...said,
      fingerprint,
      before,
      key: `${pair}.${occurrence}`,
      command,
      mechanical,
      private: paused || command?.name === 'public' || isForgetting(command),
    };
    if (command?.name === 'public') paused = false;
    before = fingerprint;
    return line;
  });
}

/** `undefined` for a request that is no turn of a chat: the app is asking for a title or the like. */
export function readHistory(
  view: View,
  items: readonly Item[],
  system: string,
  agentSession?: string,
): History | undefined {
  const coding = agentSession !== undefined;
  const lines = linesOf(view, items, coding);
  const at = lines.findLastIndex(({ role }) => role === 'user');
  const current = lines[at];
  if (!current) return undefined;
  const instructions = [system, ...items.filter(({ role }) => role === 'system').map(({ text }) => text)];
  const after = items.slice(current.at + 1);
  const asked = [
    current.text,
    // An errand is one message. In a longer chat, the system prompt is the person's own.
    ...(at === 0 ? instructions.slice(0, 2) : []),
    ...after.filter(({ role }) => role === 'system').map(({ text }) => text),
  ];
  if (asked.some((text) => isErrand(text, coding))) return undefined;
  if (!coding && lines.length === 1 && hasErrandShape(current.text, instructions.join('\n')))
    return undefined;
  const earlier = lines.slice(0, at);
  return {
    earlier,
    current,
    begun: lines[at + 1]?.text ?? '',
    continues: after.some(({ role, results }) => role === 'assistant' || results.length > 0),
    hash: digest(
      `${instructions.join().replace(/\d+/g, '')} ${earlier.map(({ fingerprint }) => fingerprint)} ${current.key}${agentSession ?? ''}`,
    ),
  };
}
