import { tokenize } from '../../search/tokenizer.js';
import type { Note } from '../notes/index.js';
import { termsOf } from '../records/index.js';

/** What is known of the work at hand. */
export interface Work {
  branch: string | undefined;
  subfolder: string;
  query: string;
  todos: readonly string[];
}

/** Parts of branch and folder names that say nothing of the subject. */
const CONVENTIONAL =
  /\b(main|master|trunk|head|dev|develop|feat|feature|fix|bugfix|hotfix|chore|wip|src|lib|packages)\b/gi;
const TODO_WEIGHT = 0.3;

/**
 * Pinned notes, then those written for this branch, then those that share rare words with the work at hand;
 * ties keep their order. It uses no model, so every machine ranks alike.
 */
export function byRelevance(notes: readonly Note[], work: Work): Note[] {
  const names = `${work.branch ?? ''} ${work.subfolder}`
    .replace(/[\\/_.-]+/g, ' ')
    .replace(CONVENTIONAL, ' ');
  const weights = new Map([
    ...tokenize(work.todos.join('\n')).map((term) => [term, TODO_WEIGHT] as const),
    ...tokenize(`${names} ${work.query}`).map((term) => [term, 1] as const),
  ]);
  const scores = new Map<Note, number>();
  for (const [term, weight] of weights) {
    const holders = notes.filter((note) => termsOf(note).has(term));
    const rarity = Math.log((notes.length + 1) / (holders.length + 1));
    for (const note of holders)
      scores.set(note, (scores.get(note) ?? 0) + (weight * rarity) / Math.log(8 + termsOf(note).size));
  }
  const standing = ({ fields, branches }: Note): number =>
    2 * Number(fields.pinned) + Number(work.branch !== undefined && branches.includes(work.branch));
  return notes.toSorted((a, b) => standing(b) - standing(a) || (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}
