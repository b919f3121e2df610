import { X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { KeepsakeError } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { changeList, type ListChange, removal, setSetting } from '../../api/vault.js';
import { t } from '../../text/words.js';
import { Button, type Choices, Input, type Labelled, Select, Switch } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';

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
  check,
  ...rest
}: Setting<string | number | undefined> &
  Pick<ComponentProps<typeof Input>, 'options' | 'placeholder' | 'type'> & {
    /** Why a text must not be saved, where the server would take it. */
    check?(text: string): string | undefined;
  }): ReactNode {
  const draft = useDraft(`setting ${name}`, { text: String(value) }, { secret: true });
  const given = draft.values.text.trim();
  async function save(): Promise<void> {
    const fault = check?.(given);
    if (fault) throw new KeepsakeError('invalid', `${name}: ${fault}`);
    const number = typeof value === 'number' && given !== '' ? Number(given) : Number.NaN;
    await setSetting(name, Number.isNaN(number) ? given || undefined : number);
  }
  return (
    <Form inline draft={draft} disabled={!draft.changed} done={t('settings.saved')} onSubmit={save}>
      <Input
        {...rest}
        {...draft.bind('text')}
        name={name}
        autoComplete="off"
        inputMode={typeof value === 'number' ? 'decimal' : undefined}
      />
    </Form>
  );
}

/** A stored key is never shown, so emptying its field cannot remove it. */
export function RemoveKey({ name }: { name: string }): ReactNode {
  const { run, busy } = useAction();
  return (
    <Button look="quiet" busy={busy} onClick={() => run(() => setSetting(name), t('settings.removed'))}>
      {t('settings.remove_the_key')}
    </Button>
  );
}

/** A list of phrases. `save` stands in for writing them to the setting as they are. */
export function ListSetting({
  name,
  label,
  hint,
  placeholder,
  value,
  save = (change) => changeList(name, change),
}: Setting<readonly string[]> & {
  placeholder?: string;
  save?(change: ListChange): Promise<unknown>;
}): ReactNode {
  const draft = useDraft(`setting ${name}`, { item: '' }, { secret: true });
  const typed = draft.values.item.trim();
  const { run, busy } = useAction();
  function remove(item: string): void {
    const [out, back] = removal(item, value);
    run(
      () => save(out),
      t('settings.removed'),
      () => save(back),
    );
  }
  return (
    <div className="stack tight">
      <Form
        inline
        submit={t('settings.add')}
        draft={draft}
        disabled={!typed}
        onSubmit={() => save((now) => [...now, typed])}
      >
        <Input label={label} placeholder={placeholder} {...draft.bind('item')} name={name} />
      </Form>
      {hint && <p className="hint">{hint}</p>}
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
                onClick={() => remove(item)}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
