import { lazy, type ReactNode, Suspense } from 'react';
import { Field, type Labelled } from './controls.js';

const CodeMirror = lazy(() => import('./code-mirror.js'));

/** A place to write Markdown. `hint` is shown while it is empty. */
export function Writing({ name, ...props }: Labelled): ReactNode {
  return (
    <Field
      name={name}
      control={() => (
        <Suspense fallback={<div className="writing" />}>
          <CodeMirror {...props} />
        </Suspense>
      )}
    />
  );
}
