import type { RecordOf } from '../vault/record.js';

/** One line of what a model is told about the person: a fact, or a heading. */
export interface Line {
  text: string;
  fact?: RecordOf<'fact'>;
}

export const renderLines = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');

export const factsIn = (lines: readonly Line[]): RecordOf<'fact'>[] =>
  lines.flatMap(({ fact }) => fact ?? []);
