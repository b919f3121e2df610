import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Labelled } from './controls.js';

const look = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.link, tags.url], color: 'var(--accent)' },
  { tag: [tags.processingInstruction, tags.quote], color: 'var(--muted)' },
  { tag: tags.monospace, fontFamily: 'var(--mono)', fontSize: '0.85em' },
]);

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
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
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
  useEffect(() => {
    const view = editor.current;
    // While it has the focus, the editor is ahead of the value and not behind it.
    if (view && !view.hasFocus && view.state.doc.toString() !== value)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } });
  }, [editor, value]);
  return <div ref={holder} className="writing" />;
}
