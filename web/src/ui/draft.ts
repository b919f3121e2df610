import { useState, useSyncExternalStore } from 'react';
import { tryParseJson } from '../../../src/base/json.js';
import { preferences } from '../text/preferences.js';

/** What was typed into one field, and the stored texts that the person knew of while typing. */
interface Edit {
  text: string;
  over: string[];
}

type Edits = Partial<Record<string, Edit>>;

export interface Clash {
  base: string;
  theirs: string;
  mine: string;
  /** Goes on with this text, in the knowledge of theirs. */
  settle(text: string): void;
}

/** What a `Form` needs of a draft. */
export interface FormDraft {
  /** It holds changes that were typed before this form was opened. */
  restored: boolean;
  /** The first field that was changed both here and elsewhere. */
  clash: Clash | undefined;
  discard(): void;
  /** Drops what this render's values hold. Whatever was typed since then stays. */
  saved(): void;
}

export interface Draft<T> extends FormDraft {
  values: T;
  /** Only the fields that the person changed. */
  changes: Partial<T>;
  changed: boolean;
  /** The props of a control. Its `name` is the one by which the server's errors find it. */
  bind<K extends keyof T & string>(field: K): Bound<T[K]>;
}

interface Bound<T> {
  name: string;
  value: T;
  onChange(value: T): void;
}

interface Options {
  /** It may hold a key or a login, so it is never stored, and does not outlast a reload. */
  secret?: boolean;
}

const PREFIX = 'keepsake.edits.';
const NONE: Edits = {};
const drafts = new Map<string, Edits>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function read(name: string): Edits {
  const edits =
    drafts.get(name) ?? (tryParseJson(sessionStorage.getItem(PREFIX + name) ?? '') as Edits) ?? NONE;
  drafts.set(name, edits);
  return edits;
}

function write(name: string, edits: Edits, { secret }: Options = {}): void {
  const filled = Object.values(edits).some(Boolean);
  drafts.set(name, filled ? edits : NONE);
  for (const listener of listeners) listener();
  if (filled && !secret) sessionStorage.setItem(PREFIX + name, JSON.stringify(edits));
  else sessionStorage.removeItem(PREFIX + name);
}

export const hasDraft = (name: string): boolean => read(name) !== NONE;

/** Drops every draft of this tab, or those whose name or text holds one of the words. */
export function discardDrafts(words?: readonly string[]): void {
  const stored = Object.keys(sessionStorage).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  for (const name of [...stored, ...drafts.keys()]) {
    const texts = [
      name,
      ...Object.values(read(name)).flatMap((edit) => (edit ? [edit.text, ...edit.over] : [])),
    ];
    if (!words || words.some((word) => texts.some((text) => text.includes(word)))) write(name, NONE);
  }
}

/**
 * The unsaved changes to one stored thing, kept in this tab under `name`, such as its id. `current` is the thing as it
 * is now: a field that was not touched follows it, and one that was changed on both sides is a clash.
 */
export function useDraft<T extends Record<string, string>>(
  name: string,
  current: T,
  options?: Options,
): Draft<T> {
  const edits = useSyncExternalStore(subscribe, () => read(name));
  const [found, setFound] = useState({ name, restored: edits !== NONE });
  if (found.name !== name || (found.restored && edits === NONE)) setFound({ name, restored: edits !== NONE });

  const stored = (field: string): string => current[field] ?? '';
  const live = Object.keys(current).flatMap((field) => {
    const edit = edits[field];
    return edit && edit.text !== stored(field) ? [{ field, ...edit }] : [];
  });
  const changes = Object.fromEntries(live.map(({ field, text }) => [field, text])) as Partial<T>;
  const values = { ...current, ...changes };
  const clashing = live.find(({ field, over }) => !over.includes(stored(field)));

  function set(field: string, text: string, over = [stored(field)]): void {
    write(name, { ...read(name), [field]: text === stored(field) ? undefined : { text, over } }, options);
  }
  return {
    values,
    changes,
    changed: live.length > 0,
    restored: found.restored && live.length > 0,
    clash: clashing && {
      base: clashing.over.at(-1) ?? '',
      theirs: stored(clashing.field),
      mine: clashing.text,
      settle: (text) => set(clashing.field, text),
    },
    bind: (field) => ({
      name: field,
      value: values[field],
      onChange: (text) => set(field, text, live.find((edit) => edit.field === field)?.over),
    }),
    discard: () => write(name, NONE),
    saved() {
      const later = Object.entries(read(name)).flatMap(([field, edit]) =>
        edit && edit !== edits[field] ? [[field, { ...edit, over: [...edit.over, values[field]] }]] : [],
      );
      write(name, Object.fromEntries(later), options);
    },
  };
}

/** The draft of something that does not exist yet. It belongs to the space that it will be written to. */
export function useNewDraft<T extends Record<string, string>>(
  name: string,
  blank: T,
  { space, ...options }: Options & { space?: string | undefined } = {},
): Draft<T> {
  const chosen = preferences.space.use() || 'main';
  return { ...useDraft(`new ${name} in ${space ?? chosen}`, blank, options), clash: undefined };
}
