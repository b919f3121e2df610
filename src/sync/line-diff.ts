import { diffComm } from 'node-diff3';

const CONTEXT_LINES = 3;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

/** Lines that start with `-`, `+` or a space, and `@@` where unchanged ones are left out. Empty for equal texts. */
export function lineDiff(before: string, after: string): string {
  const parts = before === after ? [] : diffComm(linesOf(before), linesOf(after));
  const marked = (mark: string, lines: string[]): string[] => lines.map((line) => mark + line);
  return parts
    .flatMap(({ common, buffer1, buffer2 }, index) => {
      if (!common) return [...marked('-', buffer1), ...marked('+', buffer2)];
      const [head, tail] = [index > 0 ? CONTEXT_LINES : 0, index < parts.length - 1 ? CONTEXT_LINES : 0];
      const lines = marked(' ', common);
      return lines.length <= head + tail + 1
        ? lines
        : [...lines.slice(0, head), '@@', ...lines.slice(lines.length - tail)];
    })
    .join('\n');
}
