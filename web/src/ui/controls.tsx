import { Check, Copy, type LucideIcon, Search } from 'lucide-react';
import { type ComponentProps, createContext, type ReactNode, use, useId, useRef, useState } from 'react';
import { t } from '../text/words.js';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Given for a button that changes something: it waits while busy, and takes a double click as one. */
  busy?: boolean;
}

export function Button({
  look,
  icon: Icon,
  label,
  busy,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${look ?? ''} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (busy === false && event.detail > 1) ? event.preventDefault() : onClick?.(event)
      }
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface Labelled<T = string> {
  label: string;
  /** The argument or setting that it fills. */
  name?: string | undefined;
  hint?: string | undefined;
  /** The label is for screen readers alone. */
  bare?: boolean;
  value: T;
  onChange(value: NoInfer<T>): void;
}

/** What the form around finds wrong, by the id of each field. */
export const FieldFaults = createContext<ReadonlyMap<string, string>>(new Map());

export function Field({
  label,
  name,
  hint,
  bare,
  control,
}: Partial<Omit<Labelled, 'value' | 'onChange'>> & {
  control(link: { id: string; 'aria-describedby'?: string; 'aria-invalid'?: true }): ReactNode;
}): ReactNode {
  const id = useId();
  const fault = use(FieldFaults).get(id);
  const note = fault ?? hint;
  return (
    <div className="field" data-field={id} data-name={name}>
      {label && (
        <label htmlFor={id} className={bare ? 'unseen' : undefined}>
          {label}
        </label>
      )}
      {control({
        id,
        ...(note && { 'aria-describedby': `${id}-note` }),
        ...(fault && { 'aria-invalid': true }),
      })}
      {note && (
        <p key={note} className={fault ? 'hint fault' : 'hint'} id={`${id}-note`} role={fault && 'alert'}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  name,
  hint,
  bare,
  onChange,
  options,
  ...rest
}: Labelled & Omit<ComponentProps<'input'>, keyof Labelled> & { options?: readonly string[] }): ReactNode {
  const list = useId();
  return (
    <Field
      {...{ label, name, hint, bare }}
      control={(link) => (
        <>
          <input
            {...link}
            {...rest}
            list={options && list}
            onChange={({ target }) => onChange(target.value)}
          />
          {options && (
            <datalist id={list}>
              {options.map((option) => (
                <option key={option} value={option} />
              ))}
            </datalist>
          )}
        </>
      )}
    />
  );
}

export function TextArea({
  label,
  name,
  hint,
  bare,
  onChange,
  ...rest
}: Labelled & Omit<ComponentProps<'textarea'>, keyof Labelled>): ReactNode {
  return (
    <Field
      {...{ label, name, hint, bare }}
      control={(link) => (
        <textarea rows={3} {...link} {...rest} onChange={({ target }) => onChange(target.value)} />
      )}
    />
  );
}

export type Choices<T extends string> = readonly (readonly [value: T, text: string])[];

export function Select<T extends string>({
  label,
  name,
  hint,
  bare,
  value,
  onChange,
  choices,
  required,
}: Labelled<T> & { choices: Choices<NoInfer<T>>; required?: boolean | undefined }): ReactNode {
  return (
    <Field
      {...{ label, name, hint, bare }}
      control={(link) => (
        <select
          {...link}
          required={required}
          value={value}
          onChange={({ target }) => onChange(choices[target.selectedIndex]?.[0] ?? value)}
        >
          {choices.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Switch({ label, hint, value, onChange }: Labelled<boolean>): ReactNode {
  const id = useId();
  return (
    <div className="switch">
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p className="hint" id={`${id}-hint`}>
            {hint}
          </p>
        )}
      </div>
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={value}
        aria-describedby={hint && `${id}-hint`}
        onClick={() => onChange(!value)}
      />
    </div>
  );
}

/** A few choices side by side. */
export function Chips<T extends string>({
  label,
  value,
  onChange,
  choices,
}: Labelled<T> & { choices: Choices<NoInfer<T>> }): ReactNode {
  return (
    <fieldset className="chips" aria-label={label}>
      {choices.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function SearchBox({ label, value, onChange }: Labelled): ReactNode {
  return (
    <div className="search-box">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  const [copied, setCopied] = useState('');
  const code = useRef<HTMLElement>(null);
  async function copy(): Promise<void> {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // Over plain HTTP from another machine there is no clipboard API.
    const byCommand = (): boolean => document.execCommand('copy');
    if (await (navigator.clipboard?.writeText(text).then(() => true, byCommand) ?? byCommand()))
      setCopied(text);
  }
  return (
    <div className="copyable">
      <span className="label">{label}</span>
      <div>
        <code ref={code}>{text}</code>
        <Button
          look="quiet"
          icon={copied === text ? Check : Copy}
          label={copied === text ? t('common.copied') : t('common.copy_label', { label })}
          onClick={copy}
        />
      </div>
    </div>
  );
}
