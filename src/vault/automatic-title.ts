// A title that Keepsake wrote lapses when an editor takes from the text what the title says.
import { digest } from '../base/hash.js';

/** Chinese by the character, since a correction moves the edges of its words. */
const WORD = /(?:(?!\p{sc=Han})[\p{L}\p{N}])+|\p{sc=Han}/gu;

const spaced = (text: string): string => ` ${text.toLowerCase().match(WORD)?.join(' ')} `;

/** How many of the title's words, and pairs of words, the text has. */
function support(title: string, body: string): number {
  const [words, text] = [spaced(title).trim().split(' '), spaced(body)];
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  return [...words, ...pairs].filter((part) => text.includes(` ${part} `)).length;
}

/** What `title_hash` holds for a title that was written for this text. */
export const titleHash = (title: string, body: string): string =>
  `${digest(title, 6)}-${support(title, body)}`;

/** A title that the person has changed is theirs, and never lapses. */
export function hasLapsed(title: string, body: string, stored: string): boolean {
  const [hash, supported] = stored.split('-');
  return hash === digest(title, 6) && !body.includes(title) && support(title, body) < Number(supported);
}
