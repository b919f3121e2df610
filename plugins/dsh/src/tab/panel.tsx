import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../../src/base/errors.js';
import type { InputOf, OutputOf } from '../../../../src/client/typed-client.js';
import type { TabOperation } from '../channel.js';
import type { Skill } from '../host.js';

export type Say = (key: string) => string;

/** What every panel is given. Calls are made for the session's directory. */
export interface PanelProps {
  say: Say;
  call<N extends TabOperation>(name: N, input: InputOf<N>): Promise<OutputOf<N>>;
  skills(): Promise<Skill[]>;
}

interface Loaded<T> {
  data: T | undefined;
  failure: string;
  /** Makes a change, then loads again. Resolves to whether it worked. */
  act(change: () => Promise<unknown>): Promise<boolean>;
}

const REFRESH_MS = 15_000;

/** Loads now, when `load` changes, and now and then while the page is seen. Only the latest answer counts. */
export function useLoaded<T>(load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<{ data?: T; failure?: string }>({});
  const [refusal, setRefusal] = useState('');
  const latest = useRef(0);
  const reload = useCallback(async () => {
    const turn = ++latest.current;
    const next = await load().then(
      (data) => ({ data, failure: '' }),
      (error) => ({ failure: messageOf(error) }),
    );
    if (turn === latest.current) setState((old) => ({ ...old, ...next }));
  }, [load]);
  useEffect(() => {
    void reload();
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);
  async function act(change: () => Promise<unknown>): Promise<boolean> {
    const cause = await change().then(() => '', messageOf);
    setRefusal(cause);
    await reload();
    return cause === '';
  }
  return { data: state.data, failure: refusal || (state.failure ?? ''), act };
}

export function Status({
  of,
  empty,
  say,
}: {
  of: Loaded<unknown>;
  empty?: string | false;
  say: Say;
}): ReactNode {
  if (of.failure) return <p role="alert">{of.failure}</p>;
  return (of.data === undefined || empty) && <p className="quiet">{empty || say('loading')}</p>;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  onChange(value: NoInfer<T>): void;
  say: Say;
}

export function Choice<T extends string>({
  label,
  value,
  options,
  onChange,
  say,
}: ChoiceProps<T>): ReactNode {
  return (
    <select
      aria-label={say(label)}
      value={value}
      onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {say(`is_${option || 'none'}`)}
        </option>
      ))}
    </select>
  );
}

export function Button({ onClick, children }: { onClick(): unknown; children: ReactNode }): ReactNode {
  return (
    <button type="button" onClick={onClick}>
      {children}
    </button>
  );
}

export function Facts({ of }: { of: unknown[] }): ReactNode {
  return <span className="quiet grow">{of.filter(Boolean).join(' · ')}</span>;
}
