import type { View } from '../../access/view.js';
import type { Branch, Said } from '../../features/conversations/index.js';
import { exchangeName } from '../../vault/forgotten.js';
import type { Message } from '../../vault/transcript/message.js';
import type { ChatWindow, TurnRecord } from '../window-store.js';
import { type Alignment, align } from './alignment.js';
import type { FingerprintIndex } from './fingerprints.js';
import { replacedByEdit } from './first-edit.js';
import type { History } from './history.js';

export interface Continuation extends Branch {
  /** The person's latest message, when it is archived already and is only being answered again. */
  asked: Message | undefined;
  met: Alignment | undefined;
}

/** Of the history's lines from `start` on, those that belong in the archive and are not there. */
function unarchived(
  view: View,
  window: ChatWindow,
  { earlier: lines, current }: History,
  start: number,
  rejected: readonly Message[],
): Said[] {
  if (start >= lines.length) return [];
  const files = view.conversation(window.head)?.files ?? [];
  const stored = new Map(
    files.flatMap(({ messages }) => messages).map((message) => [message.fingerprint, message]),
  );
  const passed = new Set(
    window.turns.flatMap(({ key, user, replies }) =>
      replies.length > 0 && key !== current.key ? [user, ...replies] : [],
    ),
  );
  const hidden = new Set(window.turns.filter((turn) => turn.private).map(({ user }) => user));
  // What came through before and is not stored was private, or has been forgotten.
  const lastPassed = lines.findLastIndex(
    ({ role, fingerprint }) => role === 'user' && (passed.has(fingerprint) || hidden.has(fingerprint)),
  );
  // With no question before it, an assistant's line is the greeting of a character card.
  let answers = start > 0;
  /** Of the turn that the line is part of, if that came through this window. */
  let turnTime: string | undefined;
  return lines.slice(start).flatMap((line, offset) => {
    const { role, text, files, fingerprint } = line;
    const withheld = role === 'user' ? start + offset <= lastPassed : passed.has(fingerprint);
    const [asked, answered] =
      role === 'user' ? [line, lines[start + offset + 1]] : [lines[start + offset - 1], line];
    const name =
      asked && answered && exchangeName(role, window.head.space, asked.fingerprint, answered.fingerprint);
    const kept =
      !view.vault.forgotten.has(name ?? '') &&
      !line.mechanical &&
      !line.private &&
      (stored.has(fingerprint) || !withheld) &&
      (role === 'user' ? !hidden.has(fingerprint) : answers);
    if (role === 'user') answers = kept;
    if (role === 'user') turnTime = window.turns.findLast(({ key }) => key === line.key)?.time;
    const earlier =
      stored.get(fingerprint) ?? (offset === 0 && rejected[0]?.role === role ? rejected[0] : undefined);
    return kept
      ? [{ role, text, files, time: earlier?.timeUnknown ? undefined : (earlier?.time ?? turnTime) }]
      : [];
  });
}

/** How the archive must change to hold the history before the person's latest message. */
export function continuation(
  view: View,
  index: FingerprintIndex,
  window: ChatWindow,
  history: History,
  repeated: TurnRecord | undefined,
): Continuation {
  const { current } = history;
  const conversation = view.conversation(window.head);
  const messages = conversation?.messages ?? [];
  const met =
    conversation && align(view, index, history, ({ head }) => view.conversation(head) === conversation);
  const again = met ? undefined : view.message(repeated?.message ?? '');
  const replaced = messages.slice(0, again ? 0 : replacedByEdit(view, window, history, messages));
  const last = replaced.length > 0 ? -1 : messages.length - 1;
  const position = met?.position ?? (again && conversation ? conversation.positionOf(again) - 1 : last);
  const rejected = messages.slice(position + 1);
  const said = unarchived(view, window, history, met ? met.line + 1 : 0, rejected);
  const [first] = rejected;
  const same = first && said.length === 0 && first.fingerprint === current.fingerprint;
  const asked = same && (current.files.length === 0 || first.id === repeated?.message) ? first : undefined;
  const left = [...rejected.slice(asked ? 1 : 0), ...replaced.slice(0, position + 1)];
  return { after: asked ?? messages[position], said, rejected: left, asked, met };
}
