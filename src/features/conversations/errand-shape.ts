import { z } from 'zod';
import { dataFile } from '../../vault/data-file.js';

const pattern = (flags: string) => z.string().transform((source) => new RegExp(source, flags));

const signs = dataFile(
  'chat-apps.yaml',
  z
    .object({
      errand_shape: z.object({
        block: pattern('gim'),
        user_line: pattern('im'),
        assistant_line: pattern('im'),
        personal: pattern('i'),
        about_the_chat: pattern('i'),
        dictates: pattern('i'),
        answer_template: pattern('im'),
        about_memory: pattern('i'),
      }),
    })
    .transform(({ errand_shape }) => errand_shape),
);

/** In UTF-8, where Chinese and English say about as much in as many. People type less; apps' templates are longer. */
const MIN_TEMPLATE_BYTES = 150;

/** Where a chat that is quoted with both its speakers begins, or -1. */
function transcriptAt(text: string): number {
  const { user_line, assistant_line } = signs();
  return Math.min(text.search(user_line), text.search(assistant_line));
}

/**
 * Whether the only message of a request is an app's own, whatever its first words: impersonal instructions around
 * material that was filled in, or about memories and with a form to answer in. People can edit these prompts, and
 * each app has its own. `system` counts only when the message is nothing but material.
 */
export function hasErrandShape(message: string, system: string): boolean {
  const { block, personal, about_the_chat, dictates, answer_template, about_memory } = signs();
  // What stands in a code fence was pasted by a person.
  const text = message.replace(/^```[\s\S]*?^```/gm, '');
  const blocks = text.match(block) ?? [];
  const outside = text.replace(block, '');
  const quoted = transcriptAt(outside);
  const own = (quoted === -1 ? outside : outside.slice(0, quoted)).trim();
  const filled = blocks.length > 0 || quoted !== -1;
  const instructions = own === '' && filled ? system : own;
  if (personal.test(instructions)) return false;
  if (blocks.some((one) => transcriptAt(one) !== -1)) return about_the_chat.test(instructions);
  if (Buffer.byteLength(instructions) < MIN_TEMPLATE_BYTES) return false;
  if (filled) return dictates.test(instructions) || (blocks.length > 0 && about_the_chat.test(instructions));
  return dictates.test(instructions) && answer_template.test(instructions) && about_memory.test(instructions);
}
