import { type ChangeObject, diffArrays } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { languageOf } from '../text/words.js';

const PATIENCE_MS = 300;

/** Chinese has no spaces, so words are found by the browser's segmenter. */
function changes(before: string, after: string): ChangeObject<string[]>[] {
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
  const words = (text: string): string[] =>
    text.split(/(?<=\n)/).flatMap((line) => Array.from(segmenter.segment(line), ({ segment }) => segment));
  return (
    diffArrays(words(before), words(after), { timeout: PATIENCE_MS }) ?? [
      { value: [before], removed: true, added: false, count: 1 },
      { value: [after], removed: false, added: true, count: 1 },
    ]
  );
}

/** One text with what was taken out and put in, or with `only` one of the two with what is its own marked. */
export function Difference({
  before,
  after,
  only,
}: {
  before: string;
  after: string;
  only?: 'before' | 'after';
}): ReactNode {
  const parts = useMemo(() => changes(before, after).map((part, key) => ({ ...part, key })), [before, after]);
  return (
    <p className="prose small verbatim difference" lang={languageOf(after)}>
      {parts.map(({ value, added, removed, key }) => {
        const text = value.join('');
        if (!added && !removed) return text;
        if (only) return only === (added ? 'after' : 'before') && <mark key={key}>{text}</mark>;
        return added ? <ins key={key}>{text}</ins> : <del key={key}>{text}</del>;
      })}
    </p>
  );
}

interface Side {
  title: string;
  text: string;
  action?: ReactNode;
}

export function SideBySide({ left, right }: { left: Side; right: Side }): ReactNode {
  return (
    <div className="pair">
      {[left, right].map((side) => (
        <section key={side.title} className="inset stack" aria-label={side.title}>
          <p className="label">{side.title}</p>
          <Difference before={left.text} after={right.text} only={side === left ? 'before' : 'after'} />
          {side.action && <div className="row last">{side.action}</div>}
        </section>
      ))}
    </div>
  );
}

/** A diff from the server: lines that start with `-`, `+` or a space. */
export function LineChanges({ diff }: { diff: string }): ReactNode {
  const lines = diff.split('\n').map((text, key) => ({ text: `${text}\n`, key }));
  return (
    <pre className="inset verbatim difference">
      {lines.map(({ text, key }) =>
        text[0] === '+' ? <ins key={key}>{text}</ins> : text[0] === '-' ? <del key={key}>{text}</del> : text,
      )}
    </pre>
  );
}
