import { lazy, type ReactNode, Suspense, useState } from 'react';
import { isObject, tryParseJson } from '../../../src/base/json.js';
import type { Labelled } from './controls.js';

const CodeMirror = lazy(() => import('./code-mirror.js'));

/** A place to write Markdown. `hint` is shown while it is empty. */
export function Writing(props: Labelled): ReactNode {
  return (
    <Suspense fallback={<div className="writing" />}>
      <CodeMirror {...props} />
    </Suspense>
  );
}

/** A form's texts, kept in this tab until they are saved or discarded, so that closing or reloading loses none. */
export function useDraft<T extends Record<string, string>>(name: string, initial: T) {
  const key = `keepsake.draft.${name}`;
  const [kept] = useState(() => tryParseJson(sessionStorage.getItem(key) ?? ''));
  const [draft, setDraft] = useState<T>(isObject(kept) ? { ...initial, ...kept } : initial);
  function change(part: Partial<T>): void {
    setDraft((before) => {
      const next = { ...before, ...part };
      sessionStorage.setItem(key, JSON.stringify(next));
      return next;
    });
  }
  return {
    draft,
    change,
    restored: isObject(kept),
    forget: (): void => sessionStorage.removeItem(key),
    bind: (field: keyof T) => ({
      value: draft[field],
      onChange: (value: string) => change({ ...draft, [field]: value }),
    }),
  };
}
