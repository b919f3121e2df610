import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { defineOperation } from '../../operations/operation.js';
import { fitsMark, newMark, sameWord } from '../../vault/redaction/own-words.js';

const word = z.string().trim().min(1).max(500);

const wordsView = z.object({
  words: z.array(z.string()).describe('Filtered on this machine'),
  unknown: z.array(z.string()).describe('The marks of words that only another machine has'),
});

const wordsBehindMarks = ({ vault, settings }: View): [string, string | undefined][] => [
  ...vault.shared.ownWords.behind(settings.redaction.words),
];

function listed(view: View): z.input<typeof wordsView> {
  const all = wordsBehindMarks(view);
  return {
    words: [...new Set(all.flatMap(([, known]) => known ?? []))],
    unknown: all.flatMap(([mark, known]) => (known ? [] : mark)),
  };
}

/** For `vault_status.missing`. */
export function unknownWords(view: View): string[] {
  const { length } = listed(view).unknown;
  if (length === 0) return [];
  return [
    `This machine cannot filter ${length} of your own words, which only another machine has. Add each here too, with "keepsake filter WORD".`,
  ];
}

async function setMarks({ vault }: View, marks: string[]): Promise<void> {
  await vault.setSetting(['redaction', 'words'], marks.length > 0 ? marks : undefined);
  if (vault.shared.renewRules()) await vault.reader.scan();
}

const filterList = defineOperation({
  name: 'filter_list',
  description: 'The words that this machine filters, and the marks of those that it lacks.',
  role: 'owner',
  effect: 'reads',
  input: z.object({}),
  output: wordsView,
  run: (_input, { view }) => listed(view),
});

const filterAdd = defineOperation({
  name: 'filter_add',
  description:
    'Filter a word, name or number wherever it stands whole. It stays on this machine; the others learn only that they lack one.',
  role: 'owner',
  effect: 'changes',
  keepsNoResult: true,
  input: z.object({ word }),
  output: wordsView,
  run: ({ word }, { view }) =>
    view.vault.writer.inTurn('filtered words', async () => {
      const all = wordsBehindMarks(view);
      const fitting = all.flatMap(([mark, known]) =>
        (known ? sameWord(known, word) : fitsMark(mark, word)) ? mark : [],
      );
      const marks = fitting.length > 0 ? fitting : [newMark(word)];
      await view.vault.shared.ownWords.set(marks, word);
      await setMarks(view, [...new Set([...view.settings.redaction.words, ...marks])]);
      return listed(view);
    }),
});

const filterRemove = defineOperation({
  name: 'filter_remove',
  description: 'Stop filtering a word, on every machine. One that this machine lacks is named by its mark.',
  role: 'owner',
  effect: 'changes',
  keepsNoResult: true,
  input: z.object({ word }),
  output: wordsView,
  run: ({ word }, { view }) =>
    view.vault.writer.inTurn('filtered words', async () => {
      const marks = wordsBehindMarks(view).flatMap(([mark, known]) =>
        mark === word || (known && sameWord(known, word)) ? mark : [],
      );
      if (marks.length === 0) throw new KeepsakeError('not_found', 'That word is not being filtered.');
      await setMarks(
        view,
        view.settings.redaction.words.filter((mark) => !marks.includes(mark)),
      );
      await view.vault.shared.ownWords.set(marks, undefined);
      return listed(view);
    }),
});

export const filterOperations = [filterList, filterAdd, filterRemove];
