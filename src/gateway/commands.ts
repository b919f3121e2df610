export type Command =
  { name: 'remember' | 'resume' | 'private'; text: string } | { name: 'public'; text: '' };

/** `!` works too, since SillyTavern and Open WebUI keep `/` for commands of their own. */
const COMMAND = /^\s*[/／!！](remember|resume|private)(?:$|[\s:：]+|(?=[^\p{ASCII}]))/iu;

/** A command counts only at the start of what the person typed. */
export function commandIn(typed: string): Command | undefined {
  const [whole = '', written = ''] = COMMAND.exec(typed) ?? [];
  const [name, text] = [written.toLowerCase(), typed.slice(whole.length).trim()];
  if (name === 'private' && /^(off|stop|end|关|关闭|结束)$/i.test(text)) return { name: 'public', text: '' };
  if (name === 'private') return { name, text: /^(on|开|开启)$/i.test(text) ? '' : text };
  return name === 'remember' || name === 'resume' ? { name, text } : undefined;
}

/** Whether the gateway answers it itself, with no call to a model. */
export const isAnsweredHere = (command: Command | undefined): boolean =>
  command !== undefined && command.name !== 'resume' && (command.name === 'remember' || command.text === '');

/** What the model is sent for a command that goes on to it. */
export function withoutCommand(message: string, whenBare: string): string {
  const rest = message.replace(new RegExp(COMMAND.source, 'imu'), '');
  return rest.trim() === '' && rest !== message ? whenBare : rest;
}
