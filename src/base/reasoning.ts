const OPENED = /^\s*<(think|thinking)>[\s\S]*?<\/\1>\s*/;
/** A tag that is spoken of stands between spaces or quotation marks. */
const CLOSING = /(?<![`"'“ ])<\/think(?:ing)?>\s*|<\/think(?:ing)?>[ \t]*\r?\n\s*/;

/** A reply without the reasoning in front of it. A chat template may hold the opening tag, so that only the closing one comes. */
export function withoutReasoning(reply: string): string {
  if (!reply.includes('</think')) return reply;
  if (OPENED.test(reply)) return reply.replace(OPENED, '');
  const closing = CLOSING.exec(reply);
  if (!closing) return reply;
  const before = reply.slice(0, closing.index);
  const inCode = before.split('```').length % 2 === 0;
  return inCode || before.includes('<think') ? reply : reply.slice(closing.index + closing[0].length);
}
