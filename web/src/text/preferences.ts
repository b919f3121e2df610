import { useSyncExternalStore } from 'react';

/** A value that this browser remembers, and that the page follows. */
export function stored(name: string) {
  const key = `keepsake.${name}`;
  const listeners = new Set<() => void>();
  const get = (): string => localStorage.getItem(key) ?? '';
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    addEventListener('storage', listener);
    return () => {
      listeners.delete(listener);
      removeEventListener('storage', listener);
    };
  };
  return {
    get,
    set(value: string): void {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
      for (const listener of listeners) listener();
    },
    use: (): string => useSyncExternalStore(subscribe, get),
  };
}

/** Empty means the vault's language, the system's theme and every space. */
export const preferences = { language: stored('language'), theme: stored('theme'), space: stored('space') };
