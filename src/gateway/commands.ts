export type Command =
  | { name: 'remember' | 'resume' | 'private' | 'forget'; text: string }
  | { name: 'public' | 'about' | 'confirm' | 'decline'; text: '' };

/** `!` works too, since SillyTavern and Open WebUI keep `/` for commands of their own. */
const COMMAND = /^\s*[/／!！](remember|resume|private|forget|about)(?:$|[\s:：]+|(?=[^\p{ASCII}]))/iu;

const YES = /^((y|yes|yeah|yep|ok|okay|confirm)(,? please)?|是的?|好的?|确认|確認|确定|確定)[.!。！]?$/i;
const NO = /^(n|no(,? thanks)?|nope|cancel|不|否|不要|不用了?|取消|算了)[.!。！]?$/i;

/** A command counts only at the start of what the person typed. A bare yes or no answers `/forget words`. */
export function commandIn(typed: string, before?: Command): Command | undefined {
  const [whole = '', written = ''] = COMMAND.exec(typed) ?? [];
  const [name, text] = [written.toLowerCase(), typed.slice(whole.length).trim()];
  const answers = name === 'forget' || (name === '' && before?.name === 'forget' && before.text !== '');
  if (answers && YES.test(text)) return { name: 'confirm', text: '' };
  if (answers && NO.test(text)) return { name: 'decline', text: '' };
  if (name === 'forget')
    return {
      name,
      text: /^(that|this|it|last|[这這那]个|[刚剛]才的?|上一[条條句])[.!。]?$/i.test(text) ? '' : text,
    };
  if (name === 'private' && /^(off|stop|end|关|关闭|结束)$/i.test(text)) return { name: 'public', text: '' };
  if (name === 'about' && text === '') return { name, text };
  if (name === 'private') return { name, text: /^(on|开|开启)$/i.test(text) ? '' : text };
  return name === 'remember' || name === 'resume' ? { name, text } : undefined;
}

/** Whether the gateway answers it itself, with no call to a model. */
export const isAnsweredHere = (command: Command | undefined): boolean =>
  command !== undefined &&
  command.name !== 'resume' &&
  (command.name === 'remember' || isForgetting(command) || command.text === '');

/** It and its answer name what is to be forgotten, so neither is archived or sent to a model. */
export const isForgetting = (command: Command | undefined): boolean =>
  command?.name === 'forget' || command?.name === 'confirm' || command?.name === 'decline';

export const leavesNoTrace = (command: Command | undefined): boolean =>
  isAnsweredHere(command) && command?.name !== 'remember';

/** What the model is sent for a command that goes on to it. */
export function withoutCommand(message: string, whenBare: string): string {
  const rest = message.replace(new RegExp(COMMAND.source, 'imu'), '');
  return rest.trim() === '' && rest !== message ? whenBare : rest;
}
