import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Transaction } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { Labelled } from './controls.js';

const look = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.link, tags.url], color: 'var(--accent)' },
  { tag: [tags.processingInstruction, tags.quote], color: 'var(--muted)' },
  { tag: tags.monospace, fontFamily: 'var(--mono)', fontSize: '0.85em' },
]);

const FROM_OUTSIDE = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];

/** The one stretch in which two texts differ, so that the caret stays where it is in the rest. */
function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  let [from, back] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (from + back < shorter && before.at(-1 - back) === after.at(-1 - back)) back++;
  return { from, to: before.length - back, insert: after.slice(from, after.length - back) };
}

export default function CodeMirror({ label, hint = '', value, onChange }: Labelled): ReactNode {
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(undefined)];
  const changed = useEffectEvent(onChange);
  const first = useEffectEvent(() => value);
  useEffect(() => {
    const submit = ({ dom }: EditorView): boolean => {
      dom.closest('form')?.requestSubmit();
      return true;
    };
    const view = new EditorView({
      parent: holder.current ?? undefined,
      doc: first(),
      extensions: [
        EditorView.cspNonce.of(
          document.querySelector('meta[name=style-nonce]')?.getAttribute('content') ?? '',
        ),
        EditorView.contentAttributes.of({
          'aria-label': label,
          spellcheck: 'true',
          autocapitalize: 'sentences',
          tabindex: '0',
        }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote)))
            changed(state.doc.toString());
        }),
        history(),
        keymap.of([{ key: 'Mod-Enter', run: submit }, ...markdownKeymap, ...defaultKeymap, ...historyKeymap]),
        markdownLanguage,
        syntaxHighlighting(look),
        placeholder(hint),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [holder, editor, label, hint]);
  // Before any further key can be pressed, so that nothing is ever typed into an outdated text.
  useLayoutEffect(() => {
    const shown = editor.current?.state.doc.toString() ?? value;
    if (shown !== value)
      editor.current?.dispatch({ changes: changeBetween(shown, value), annotations: FROM_OUTSIDE });
  }, [editor, value]);
  return <div ref={holder} className="writing" />;
}
