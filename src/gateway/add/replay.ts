import type { View } from '../../access/view.js';
import { wrapContext } from '../../recall/wrapper.js';
import { withoutCommand } from '../commands.js';
import { phrase } from '../phrases.js';
import { textOf, withTextChanged, withTextFirst } from '../protocols/content.js';
import type { Dialect } from '../protocols/dialect.js';
import type { Json } from '../protocols/loose.js';
import type { Line } from '../recognise/history.js';
import type { ChatWindow, Piece, TurnRecord } from '../window-store.js';

/** Of turns that were given nothing, a window keeps this many, to be recognised by. */
const KEPT_TURNS = 200;

const isResumed = ({ kind }: Piece): boolean => kind === 'resume';
const charsOf = ({ pieces }: TurnRecord): number =>
  pieces.reduce((sum, piece) => sum + (isResumed(piece) ? 0 : piece.text.length), 0);

export function blockOf(view: View, pieces: readonly Piece[]): string {
  const gap = (at: number): string =>
    pieces[at]?.kind === 'line' && pieces[at - 1]?.kind === 'line' ? '\n' : '\n\n';
  const text = pieces.map((piece, at) => (at > 0 ? gap(at) : '') + piece.text).join('');
  return pieces.length === 0 ? '' : wrapContext(text, view.settings.language);
}

/**
 * Adds a turn. Over the budget, the oldest blocks go until half of it is free, so that a provider's cache is lost
 * once and not on every turn. A resume packet stands outside the budget, until the next one.
 */
export function addTurn(window: ChatWindow, turn: TurnRecord, budgetChars: number): void {
  const earlier = window.turns.filter(({ key }) => key !== turn.key);
  if (turn.pieces.some(isResumed))
    for (const old of earlier) old.pieces = old.pieces.filter((piece) => !isResumed(piece));
  let chars = [...earlier, turn].reduce((sum, one) => sum + charsOf(one), 0);
  for (const old of chars > budgetChars ? earlier : []) {
    if (chars <= budgetChars / 2) break;
    chars -= charsOf(old);
    old.pieces = old.pieces.filter(isResumed);
  }
  window.turns = [
    ...earlier.filter(
      ({ pieces, orphans }, at) => pieces.length > 0 || orphans || earlier.length - at < KEPT_TURNS,
    ),
    turn,
  ];
}

/** What the window once gave each of these lines. */
export function piecesFor(window: ChatWindow, lines: readonly Line[]): Map<Line, Piece[]> {
  const byKey = new Map(window.turns.map(({ key, pieces }) => [key, pieces]));
  const asked = lines.filter(({ role }) => role === 'user');
  // The first line of a trimmed history has lost the line before it, which is part of its key.
  const orphaned = (line: Line): Piece[] | undefined =>
    line.before === 0 && lines.length > 1
      ? window.turns.find(({ user }) => user === line.fingerprint)?.pieces
      : undefined;
  return new Map(asked.map((line) => [line, byKey.get(line.key) ?? orphaned(line) ?? []]));
}

/** The entries as the upstream is to see them. `offset` is the number of items that stand before the first. */
export function withPieces(
  view: View,
  dialect: Dialect,
  entries: readonly Json[],
  given: Map<Line, Piece[]>,
  offset: number,
): Json[] {
  const result = [...entries];
  for (const [{ at, command }, pieces] of given) {
    let entry = result[at - offset];
    if (!entry) continue;
    if (command?.name === 'resume' || (command?.name === 'private' && command.text))
      entry = withTextChanged(entry, (text) => withoutCommand(text, phrase(view, 'resume_prompt')));
    const block = blockOf(view, pieces);
    // Some hosts keep the message as it went upstream, and send that back.
    result[at - offset] =
      block === '' || textOf(entry.content).includes(block) ? entry : withTextFirst(dialect, entry, block);
  }
  return result;
}
