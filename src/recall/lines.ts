import type { RecordOf } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';

/** One line of what a model is told about the person: a fact, a remark from a message, or a heading. */
export interface Line {
  text: string;
  fact?: RecordOf<'fact'>;
  message?: Message;
}

export const renderLines = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');

export const sourcesOf = (lines: readonly Line[]): string[] =>
  lines.flatMap(({ fact, message }) => (fact ?? message)?.id ?? []);

export const factsIn = (lines: readonly Line[]): RecordOf<'fact'>[] =>
  lines.flatMap(({ fact }) => fact ?? []);
