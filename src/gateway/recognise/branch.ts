import type { Branch, Said } from '../../features/conversations/index.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Vault } from '../../vault/vault.js';
import type { ChatWindow, TurnRecord } from '../window-store.js';
import { align } from './alignment.js';
import { type PrintIndex, printOfMessage } from './fingerprints.js';
import { replacedByEdit } from './first-edit.js';
import type { History, Line } from './history.js';

export interface Continuation extends Branch {
  /** The person's latest message, when it is archived already and is only being answered again. */
  asked: Message | undefined;
}

/** Of the history's lines from `start` on, those that belong in the archive and are not there. */
function unarchived(
  vault: Vault,
  window: ChatWindow,
  lines: readonly Line[],
  start: number,
  rejected: readonly Message[],
): Said[] {
  if (start >= lines.length) return [];
  const files = vault.archive.conversation(window.head)?.files ?? [];
  const stored = new Map(
    files.flatMap(({ messages }) => messages).map((message) => [printOfMessage(message), message]),
  );
  const passed = new Set(
    window.turns.flatMap((turn) => (turn.replies.length > 0 ? [turn.user, ...turn.replies] : [])),
  );
  const hidden = new Set(window.turns.filter((turn) => turn.private).map(({ user }) => user));
  // What came through before and is not stored was private, or has been forgotten.
  const lastPassed = lines.findLastIndex(
    ({ role, print }) => role === 'user' && (passed.has(print) || hidden.has(print)),
  );
  // With no question before it, an assistant's line is the greeting of a character card.
  let answers = start > 0;
  /** Of the turn that the line is part of, if that came through this window. */
  let turnTime: string | undefined;
  return lines.slice(start).flatMap((line, offset) => {
    const { role, text, files, print } = line;
    const withheld = role === 'user' ? start + offset <= lastPassed : passed.has(print);
    const kept =
      !line.mechanical &&
      !line.private &&
      (stored.has(print) || !withheld) &&
      (role === 'user' ? !hidden.has(print) : answers);
    if (role === 'user') answers = kept;
    if (role === 'user') turnTime = window.turns.findLast(({ key }) => key === line.key)?.time;
    const earlier =
      stored.get(print) ?? (offset === 0 && rejected[0]?.role === role ? rejected[0] : undefined);
    return kept
      ? [{ role, text, files, time: earlier?.timeUnknown ? undefined : (earlier?.time ?? turnTime) }]
      : [];
  });
}

/** How the archive must change to hold the history before the person's latest message. */
export function continuation(
  vault: Vault,
  index: PrintIndex,
  window: ChatWindow,
  history: History,
  repeated: TurnRecord | undefined,
): Continuation {
  const { archive } = vault;
  const { earlier, current } = history;
  const conversation = archive.conversation(window.head);
  const messages = conversation?.messages ?? [];
  const met =
    conversation && align(archive, index, history, ({ head }) => archive.conversation(head) === conversation);
  const again = met ? undefined : archive.get(repeated?.message ?? '');
  const replaced = messages.slice(0, again ? 0 : replacedByEdit(vault, window, history, messages));
  const last = replaced.length > 0 ? -1 : messages.length - 1;
  const position = met?.position ?? (again && conversation ? conversation.positionOf(again) - 1 : last);
  const rejected = messages.slice(position + 1);
  const said = unarchived(vault, window, earlier, met ? met.line + 1 : 0, rejected);
  const [first] = rejected;
  const same = first && said.length === 0 && printOfMessage(first) === current.print;
  const asked = same && (current.files.length === 0 || first.id === repeated?.message) ? first : undefined;
  const left = [...rejected.slice(asked ? 1 : 0), ...replaced.slice(0, position + 1)];
  return { after: asked ?? messages[position], said, rejected: left, asked };
}
