const ANYTHING = '(.*?)';
const WITHIN_A_SENTENCE = '((?:(?!\\. ).)*?)';
const NAMED_PART = /^(\S+: )(.+)$/s;
const FIRST_SENTENCE = /^(.*?\. )(.+)$/s;

const fixedLength = (phrase: string): number => phrase.replace(/{\w*}/g, '').length;

function patternOf(phrase: string): RegExp {
  const source = phrase
    .replace(/[\\^$.*+?()[\]|]/g, '\\$&')
    .replace(/(?<="){}(?=")|{}$/g, ANYTHING)
    .replaceAll('{}', WITHIN_A_SENTENCE)
    .replaceAll('{word}', '(\\S+)');
  return new RegExp(`^${source}${phrase.endsWith('.') ? '(?: |$)' : '$'}`, 's');
}

/**
 * Rewords a message phrase by phrase, since the server joins causes and advice freely. In a phrase, `{}` or `{word}`
 * is a part that varies, and `$1` in its wording is the first of them. What is not known stays as it is, and so
 * does a part in quotes, which is the person's own text.
 */
export function rephraser(wordings: Record<string, string>): (message: string) => string {
  const known = Object.entries(wordings)
    .sort(([a], [b]) => fixedLength(b) - fixedLength(a))
    .map(([phrase, wording]) => ({ pattern: patternOf(phrase), wording }));

  function rephrase(message: string): string {
    for (const { pattern, wording } of known) {
      const found = pattern.exec(message);
      if (!found) continue;
      const said = wording.replace(/\$(\d)/g, (_sign, n: string) => {
        const part = found[Number(n)] ?? '';
        return message.includes(`"${part}"`) ? part : rephrase(part);
      });
      const rest = message.slice(found[0].length);
      return rest ? said + (said.endsWith('。') ? '' : ' ') + rephrase(rest) : said;
    }
    const [, head, rest] = NAMED_PART.exec(message) ?? FIRST_SENTENCE.exec(message) ?? [];
    return head && rest ? head + rephrase(rest) : message;
  }
  return (message) =>
    message
      .split(/; (?=[\w.]+: )/)
      .map(rephrase)
      .join('; ');
}
