import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.js';
import { setSetting } from '../../api/vault.js';
import { t } from '../../text/words.js';
import { Button, type Choices, Input, type Labelled, Select, Switch } from '../../ui/controls.js';
import { Fault } from '../../ui/states.js';

// Controls that each save one setting as soon as it is changed.

type Setting<T> = Omit<Labelled<T>, 'onChange'> & { name: string };

export function SwitchSetting({ name, ...rest }: Setting<boolean>): ReactNode {
  const { run } = useAction();
  return <Switch {...rest} onChange={(value) => run(() => setSetting(name, value))} />;
}

export function SelectSetting({ name, ...rest }: Setting<string> & { choices: Choices<string> }): ReactNode {
  const { run } = useAction();
  return (
    <Select
      {...rest}
      onChange={(value) => run(() => setSetting(name, value || undefined), t('settings.saved'))}
    />
  );
}

/** Saved on Enter, or on leaving it. Emptied, it returns to its default. */
export function TextSetting({
  name,
  value = '',
  ...rest
}: Setting<string | number | undefined> &
  Pick<ComponentProps<typeof Input>, 'options' | 'placeholder' | 'type'>): ReactNode {
  const [typed, setTyped] = useState<{ text: string; over: string | number }>();
  const { run, busy, error } = useAction({ inline: true });
  const text = typed?.over === value ? typed.text : String(value);
  function save(): void {
    const given = text.trim();
    if (given === String(value) || busy) return;
    run(async () => {
      await setSetting(
        name,
        given === ''
          ? undefined
          : typeof value === 'number' && !Number.isNaN(Number(given))
            ? Number(given)
            : given,
      );
      // A key is never read back, and an emptied field may get the value that it had.
      if (given === '' || rest.type === 'password') setTyped(undefined);
    }, t('settings.saved'));
  }
  return (
    <form
      className="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        save();
      }}
    >
      <Input
        {...rest}
        autoComplete="off"
        inputMode={typeof value === 'number' ? 'decimal' : undefined}
        value={text}
        onChange={(next) => setTyped({ text: next, over: value })}
        onBlur={save}
      />
      <Fault error={text !== String(value) && error} />
    </form>
  );
}

/** A list of phrases. `save` stands in for writing them to the setting as they are. */
export function ListSetting({
  name,
  label,
  hint,
  placeholder,
  value,
  save = (items) => setSetting(name, items),
}: Setting<readonly string[]> & {
  placeholder?: string;
  save?(items: string[]): Promise<unknown>;
}): ReactNode {
  const [typed, setTyped] = useState('');
  const { run, busy, error } = useAction({ inline: true });
  const add = (): void => run(() => save([...new Set([...value, typed.trim()])]).then(() => setTyped('')));
  return (
    <div className="stack tight">
      <form
        className="row ends"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <Input label={label} placeholder={placeholder} value={typed} onChange={setTyped} />
        <Button type="submit" busy={busy} disabled={!typed.trim()}>
          {t('settings.add')}
        </Button>
      </form>
      {hint && <p className="hint">{hint}</p>}
      <Fault error={error} />
      {value.length > 0 && (
        <ul className="row entries">
          {[...new Set(value)].map((item) => (
            <li key={item}>
              {item}
              <Button
                look="quiet"
                icon={X}
                label={t('settings.remove_item', { item })}
                busy={busy}
                onClick={() => run(() => save(value.filter((other) => other !== item)))}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
