import { Check, Copy, type LucideIcon, Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useRef, useState } from 'react';
import { t } from '../text/words.js';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Unlike `disabled`, this leaves the focus where it is. */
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
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface Labelled<T = string> {
  label: string;
  hint?: string | undefined;
  /** The label is for screen readers alone. */
  bare?: boolean;
  value: T;
  onChange(value: NoInfer<T>): void;
}

function Field({
  label,
  hint,
  bare,
  control,
}: Omit<Labelled, 'value' | 'onChange'> & {
  control(link: { id: string; 'aria-describedby'?: string }): ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {control({ id, ...(hint && { 'aria-describedby': `${id}-hint` }) })}
      {hint && (
        <p className="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  hint,
  bare,
  onChange,
  options,
  ...rest
}: Labelled & Omit<ComponentProps<'input'>, keyof Labelled> & { options?: readonly string[] }): ReactNode {
  const list = useId();
  return (
    <Field
      {...{ label, hint, bare }}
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
  hint,
  bare,
  onChange,
  ...rest
}: Labelled & Omit<ComponentProps<'textarea'>, keyof Labelled>): ReactNode {
  return (
    <Field
      {...{ label, hint, bare }}
      control={(link) => (
        <textarea rows={3} {...link} {...rest} onChange={({ target }) => onChange(target.value)} />
      )}
    />
  );
}

export type Choices<T extends string> = readonly (readonly [value: T, text: string])[];

export function Select<T extends string>({
  label,
  hint,
  bare,
  value,
  onChange,
  choices,
}: Labelled<T> & { choices: Choices<NoInfer<T>> }): ReactNode {
  return (
    <Field
      {...{ label, hint, bare }}
      control={(link) => (
        <select
          {...link}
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
