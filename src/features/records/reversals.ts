// Whether a statement gives up what an earlier one chose. Words alone decide, so every machine agrees.
import { z } from 'zod';
import { sentences } from '../../search/passages.js';
import { hasUnspacedScript, tokenize } from '../../search/tokenizer.js';
import { dataFile } from '../../vault/data-file.js';

const WORD = String.raw`(?!(?:for|in|on|to|and|with|by|as|now|from|since|because|we|it|any ?more)\b)[\w@][\w@/+#-]*(?:\.\w+)?`;
const OLD = String.raw`(?:(?:the|our|old) )*\x60?(${WORD}(?: ${WORD}){0,2}|\p{sc=Han}{2,6})\x60?`;
const patterns = z.array(z.string().transform((source) => new RegExp(source.replace('OLD', OLD), 'giu')));

const wording = dataFile(
  'reversals.yaml',
  z.object({
    outright: patterns,
    partly: patterns,
    plain: z.string().transform((words) => new Set(tokenize(words))),
  }),
);

const READ_CHARS = 1000;
/** A longer text says more than one thing, and the rest of it may hold. */
const SINGLE_SENTENCES = 2;

export interface Reversal {
  /** The terms of what is given up. */
  old: string[];
  /** Other terms, one of which an overruled statement must share. `undefined` when it holds for any subject. */
  subject: string[] | undefined;
}

const wordsIn = (text: string): string[] =>
  tokenize(text).filter(
    (term) => !wording().plain.has(term) && !(term.length === 1 && hasUnspacedScript(term)),
  );

export function reversalsIn(text: string): Reversal[] {
  const { outright, partly } = wording();
  return sentences(text.slice(0, READ_CHARS))
    .filter((sentence) => !/[?？]\s*$/.test(sentence))
    .flatMap((sentence) =>
      [...outright, ...partly].flatMap((pattern) =>
        [...sentence.matchAll(pattern)].flatMap(({ 0: whole, 1: named = '', index }) => {
          const denied = /(?:\bnot|n['’]t|\bnever|不要|别|不能)\s*$/i.test(sentence.slice(0, index));
          const limited =
            partly.includes(pattern) || /^ (?:for|in|on) /i.test(sentence.slice(index + whole.length));
          const old = wordsIn(named);
          const subject = limited ? wordsIn(sentence).filter((term) => !old.includes(term)) : undefined;
          return denied || old.length === 0 ? [] : { old, subject };
        }),
      ),
    );
}

/** Whether the text names what is given up, without giving it up itself. */
export function choseOld({ old }: Reversal, text: string): boolean {
  const names = (terms: readonly string[]): boolean =>
    terms.includes(old[0] ?? '') && 2 * old.filter((term) => terms.includes(term)).length >= old.length;
  return names(wordsIn(text.slice(0, READ_CHARS))) && !reversalsIn(text).some((own) => names(own.old));
}

/** When unsure, it is not: both then stand, with their dates. */
export function overrules(reversal: Reversal, earlier: string): boolean {
  const said = sentences(earlier.slice(0, READ_CHARS)).filter((sentence) => sentence.trim() !== '');
  const terms = wordsIn(said.join(' '));
  const shares = reversal.subject?.some((term) => terms.includes(term)) ?? true;
  return said.length <= SINGLE_SENTENCES && shares && choseOld(reversal, said[0] ?? '');
}
