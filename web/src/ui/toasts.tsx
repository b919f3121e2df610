import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from 'react';
import { failureText } from '../text/faults.js';
import { t } from '../text/words.js';

interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => void;
}

const SHOWN_MS = 6000;
const UNDO_MS = 15_000;
const listeners = new Set<() => void>();
let shown: Toast | undefined;

function show(next: Toast | undefined): void {
  shown = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const toast = (text: string, undo?: () => void): void => show({ text, undo });

export const announceFailure = (error: unknown): void => show({ text: failureText(error), failed: true });

/** One short notice at a time. That of a failure stays until it is closed. */
export function Toasts(): ReactNode {
  const current = useSyncExternalStore(subscribe, () => shown);
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Showing it again lifts it above any dialog that has opened since.
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(true);
    const timer =
      current && !current.failed ? setTimeout(show, current.undo ? UNDO_MS : SHOWN_MS, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [current]);
  return (
    <div ref={layer} popover="manual" className="toasts" role="status">
      {current && (
        <div className={current.failed ? 'toast failed' : 'toast'}>
          <span>{current.text}</span>
          {current.undo && (
            <button
              type="button"
              onClick={() => {
                show(undefined);
                current.undo?.();
              }}
            >
              {t('common.undo')}
            </button>
          )}
          <button type="button" aria-label={t('common.dismiss')} onClick={() => show(undefined)}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
