import { digest } from '../../../base/hash.js';
import { type Found, type FoundMessage, leftOut, skipped } from '../found.js';
import { array, isSet, type Loose, object, string } from '../loose.js';
import { bareName } from '../source/source.js';
import { firstTime } from '../times.js';
import { type JsonFormat, MACHINERY, soundItems } from './chat-format.js';

const isHeader = (line: Loose): boolean =>
  !('mes' in line) && ('chat_metadata' in line || ('user_name' in line && 'character_name' in line));

/** The chosen swipe, then the others. `mes` is the chosen one with any later edit. */
function versionsOf(line: Loose): [FoundMessage, ...FoundMessage[]] {
  const swipes = array(line.swipes).map((swipe) => string(swipe) ?? '');
  const chosen = Number(line.swipe_id ?? 0);
  const message: FoundMessage = {
    role: isSet(line.is_user) ? 'user' : 'assistant',
    speaker: string(line.name),
    time: line.send_date,
    text: string(line.mes) ?? swipes[chosen] ?? '',
  };
  const others = swipes.flatMap((text, index) => {
    const time = object(array(line.swipe_info)[index]).send_date ?? line.send_date;
    return index === chosen || text === message.text ? [] : { ...message, text, time };
  });
  return [message, ...others];
}

/** `is_system` alone only hides a line from the model. The app's own notices have a type or its name. */
const isNotice = ({ is_system, name, extra }: Loose): boolean =>
  isSet(is_system) && (/^(SillyTavern )?System$/.test(String(name)) || object(extra).type === 'comment');

export const sillyTavern: JsonFormat = {
  name: 'SillyTavern',
  matches: (line) => isHeader(line) || ('mes' in line && ('is_user' in line || 'send_date' in line)),
  comesLast: (line) => object(line.chat_metadata).main_chat !== undefined,
  async *read(items, file, { zone }) {
    const [messages, abandoned, remarks]: [FoundMessage[], FoundMessage[], Found[]] = [[], [], []];
    let header: Loose = {};
    for await (const line of soundItems(items, remarks)) {
      if (isHeader(line)) header = line;
      else if (!('mes' in line)) remarks.push(skipped(`message ${messages.length + 1}`, 'It has no "mes".'));
      else if (isNotice(line)) remarks.push(leftOut(MACHINERY));
      else {
        const [chosen, ...others] = versionsOf(line);
        messages.push(chosen);
        abandoned.push(...others);
      }
    }
    yield* remarks;
    // A chat has no id, and its file can be renamed. Its opening stays, and its branches share that.
    const character = messages.find(({ role }) => role === 'assistant')?.speaker ?? 'Chat';
    const started = firstTime(zone, messages[0]?.time, header.create_date);
    const opening = started && new Date(started).toISOString();
    const trunk = `${character} ${opening ?? digest(JSON.stringify(messages.slice(0, 2)), 8)}`;
    const branch = string(object(header.chat_metadata).main_chat) !== undefined;
    yield {
      type: 'chat',
      source: 'sillytavern',
      conversation: branch ? `${trunk}, ${bareName(file.path)}` : trunk,
      branchOf: branch ? trunk : undefined,
      title: bareName(file.path),
      started: header.create_date,
      messages,
      abandoned,
    };
  },
};
