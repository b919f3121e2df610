import { escapeRegExp } from '../../../base/text.js';
import { wording } from './wording.js';

export type Routine = 'greeting' | 'status' | 'courtesy';

const MAX_ROUTINE_CHARS = 200;

/** What kind of set phrase the text is, if it is nothing more. Laughter is always more. */
export function routineIn(text: string, speakers: readonly string[]): Routine | undefined {
  const lists = wording();
  if (text.length > MAX_ROUTINE_CHARS || lists.laughter.test(text)) return undefined;
  const names = speakers.filter(({ length }) => length > 1).map(escapeRegExp);
  const plain = text.normalize('NFKC').replaceAll('’', "'");
  const patterns = [
    ...(['status', 'greeting', 'courtesy'] as const).flatMap((kind) =>
      lists[kind].map((pattern) => ({ kind, pattern })),
    ),
    ...[...lists.padding, new RegExp(names.join('|'), 'gi')].map((pattern) => ({ kind: undefined, pattern })),
  ];
  // Matches may overlap, so each is looked for in the whole text.
  const left = plain.split('');
  const longest: { kind: Routine; length: number } = { kind: 'courtesy', length: 0 };
  for (const { kind, pattern } of patterns)
    for (const { 0: found, index } of plain.matchAll(pattern)) {
      left.fill(' ', index, index + found.length);
      if (kind && kind !== 'courtesy' && found.length > longest.length)
        Object.assign(longest, { kind, length: found.length });
    }
  return /[\p{L}\p{N}]/u.test(left.join('')) ? undefined : longest.kind;
}
