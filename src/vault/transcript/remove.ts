import { decodeText, encodeText, lineEndOf, withUnixLineEnds } from '../encoding.js';
import { splitSections } from '../front-matter.js';
import type { Vault } from '../vault.js';
import { parseTranscript } from './grammar.js';
import { conversationKey } from './message.js';

/** The file without the messages and the marks on them, or `null` if nothing else is in it. */
export function withoutMessages(bytes: Buffer, ids: ReadonlySet<string>, zone: string): Buffer | null {
  const decoded = decodeText(bytes);
  const { opening, yaml, closing, body } = splitSections(withUnixLineEnds(decoded.text));
  const { entries, spans } = parseTranscript(body, zone);
  const lines = body.split('\n');
  const dropped = new Uint8Array(lines.length);
  const drop = (from: number, to: number): void =>
    void dropped.fill(1, lines[from - 1] === '' ? from - 1 : from, to);
  for (const [index, [from, to]] of spans.entries()) if (ids.has(entries[index]?.id ?? '')) drop(from, to);
  for (const [index, line] of lines.entries())
    if (line.startsWith('<!-- mark ') && parseTranscript(line, zone).marks.some(({ id }) => ids.has(id)))
      drop(index, index + 1);
  const rest = lines.filter((_line, index) => !dropped[index]).join('\n');
  if (rest.trim() === '') return null;
  return encodeText({
    ...decoded,
    text: (opening + yaml + closing + rest).replaceAll('\n', lineEndOf(decoded.text)),
  });
}

/** Takes messages out of every device's files, with the marks on them. Returns the paths that changed. */
export async function removeMessages(vault: Vault, ids: ReadonlySet<string>): Promise<string[]> {
  const holds = ({ id }: { id: string }): boolean => ids.has(id);
  const files = [...vault.archive.conversations()]
    .flatMap(({ files }) => files)
    .filter(({ messages, marks }) => messages.some(holds) || marks.some(holds));
  for (const { head, path } of files)
    await vault.writer.inTurn(conversationKey(head), () =>
      vault.writer.write(
        path,
        (current) => current && withoutMessages(current, ids, vault.settings.time_zone),
      ),
    );
  return files.map(({ path }) => path);
}
