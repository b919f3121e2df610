import type { View } from '../../access/view.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import type { FingerprintIndex } from './fingerprints.js';
import type { History, Line } from './history.js';

/** Where a request's history meets an archived conversation. */
export interface Alignment {
  conversation: Conversation;
  /** The last line that is archived, and its position in the conversation. */
  line: number;
  position: number;
  /** Of the lines up to it that were compared. */
  matched: Message[];
  missed: number;
  /** What the conversation has after it, and the app no longer has. */
  rejected: Message[];
}

const ANCHOR_LINES = 6;
const ANCHORS_A_LINE = 48;
const COMPARED_LINES = 48;
/** How many archived messages in a row the person may have deleted in the app. */
const LOOK_BACK = 6;

function alignAt(
  lines: readonly Line[],
  conversation: Conversation,
  anchor: { line: number; position: number },
  floor: number,
) {
  const { messages } = conversation;
  const same = (line: number, position: number): boolean => {
    const message = messages[position];
    return message !== undefined && lines[line]?.fingerprint === message.fingerprint;
  };
  let { line, position } = anchor;
  while (same(line + 1, position + 1)) [line, position] = [line + 1, position + 1];
  const matched: Message[] = [];
  let [missed, skipped] = [0, 0];
  for (let [at, next] = [line, position]; at >= floor && next >= 0; at--) {
    let gap = 0;
    while (gap <= LOOK_BACK && !same(at, next - gap)) gap++;
    const message = gap <= LOOK_BACK ? messages[next - gap] : undefined;
    if (message) {
      matched.push(message);
      skipped += gap;
      next -= gap + 1;
    } else if (!lines[at]?.mechanical && !lines[at]?.private) missed++;
  }
  return { conversation, line, position, matched, missed, score: matched.length - (missed + skipped) / 4 };
}

/** The best meeting point with any message that `accept` allows. Among equals, the one that rejects least. */
export function align(
  view: View,
  index: FingerprintIndex,
  { earlier }: History,
  accept: (message: Message) => boolean,
): Alignment | undefined {
  const found: ReturnType<typeof alignAt>[] = [];
  for (let [line, tried, floor] = [earlier.length - 1, 0, 0]; line >= 0 && tried < ANCHOR_LINES; line--) {
    const anchors = index.with(earlier[line]?.fingerprint ?? -1).filter(accept);
    if (anchors.length === 0) continue;
    if (tried++ === 0) floor = Math.max(0, line - COMPARED_LINES);
    for (const message of anchors.sort((a, b) => a.at - b.at).slice(-ANCHORS_A_LINE)) {
      const conversation = view.conversation(message.head);
      const position = conversation?.positionOf(message) ?? -1;
      if (conversation && position !== -1)
        found.push(alignAt(earlier, conversation, { line, position }, Math.min(floor, line)));
    }
  }
  const rest = ({ conversation, position }: (typeof found)[number]): number =>
    conversation.messages.length - position;
  const time = ({ matched }: (typeof found)[number]): number => matched[0]?.at ?? 0;
  const [best] = found.sort((a, b) => b.score - a.score || rest(a) - rest(b) || time(b) - time(a));
  return best && { ...best, rejected: best.conversation.messages.slice(best.position + 1) };
}
