import { merge } from 'node-diff3';
import { type ReactNode, type Ref, useEffect, useRef, useState } from 'react';
import { KeepsakeError } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { causesOf, invalidity } from '../text/faults.js';
import { t } from '../text/words.js';
import { Button, FieldFaults } from './controls.js';
import { SideBySide } from './difference.js';
import type { Clash, FormDraft } from './draft.js';
import { Dialog } from './layout.js';
import { announceFailure } from './toasts.js';

interface FormProps {
  /** The text of its button. With none, it is sent by Enter, and on leaving a field. */
  submit?: string;
  done?: string;
  disabled?: boolean;
  danger?: boolean;
  /** Its fields and its button stand on one line. */
  inline?: boolean;
  /** Announced when it comes back, shown beside a text that clashes with it, and dropped once it is saved. */
  draft?: FormDraft;
  /** Sending only leads to a further step, so the draft stays. */
  previews?: boolean;
  onSubmit(): Promise<unknown>;
  /** Called once the page shows what was saved. Except in a dialog, a button also discards the draft and calls it. */
  onClose?(): void;
  /** Beside the submit button. */
  others?: ReactNode;
  children?: ReactNode;
  ref?: Ref<HTMLFormElement>;
}

/** Texts by the id of their field. Those under `''` belong to none. */
type Faults = ReadonlyMap<string, string>;

const NO_FAULTS: Faults = new Map();
const fieldsIn = (form: HTMLFormElement): HTMLElement[] => [
  ...form.querySelectorAll<HTMLElement>('[data-field]'),
];

function invalidIn(form: HTMLFormElement): Faults {
  return new Map(
    [...form.querySelectorAll<HTMLInputElement>(':invalid[id]')].map((input) => [
      input.id,
      invalidity(input),
    ]),
  );
}

function refusedIn(form: HTMLFormElement, error: unknown): Faults {
  const faults = new Map<string, string>();
  for (const { field = '', text } of causesOf(error)) {
    const named = fieldsIn(form).findLast(
      ({ dataset: { name } }) => name && `${field}.`.startsWith(`${name}.`),
    );
    const id = named?.dataset.field ?? '';
    faults.set(id, [faults.get(id), text].filter(Boolean).join(' '));
  }
  return faults;
}

function BothTexts({ base, theirs, mine, settle }: Clash): ReactNode {
  const lines = (text: string): string[] => text.split('\n');
  const both = merge(lines(mine), lines(base), lines(theirs));
  const side = (title: string, text: string, choice: string) => ({
    title,
    text: text || t('form.empty'),
    action: <Button onClick={() => settle(text)}>{choice}</Button>,
  });
  return (
    <div className="stack clash">
      <p className="notice" role="alert">
        {t('form.it_changed_elsewhere')}
      </p>
      <SideBySide
        left={side(t('form.in_the_file_now'), theirs, t('form.take_this_one'))}
        right={side(t('form.yours'), mine, t('form.keep_mine'))}
      />
      {!both.conflict && (
        <div className="row">
          <Button look="primary" onClick={() => settle(both.result.join('\n'))}>
            {t('form.keep_both_changes')}
          </Button>
        </div>
      )}
    </div>
  );
}

/** Sends once at a time. A refusal is shown at the field whose `name` it gives, and what was typed stays. */
export function Form(props: FormProps & { inDialog?: boolean }): ReactNode {
  const { submit, done, disabled, danger, inline, draft, previews, onSubmit, onClose, inDialog } = props;
  const sending = useRef(false);
  /** A form with no button that was left again while it was being sent. Nobody else would send the rest. */
  const due = useRef<HTMLFormElement>(undefined);
  function finish(): void {
    sending.current = false;
    if (previews) return;
    draft?.saved();
    onClose?.();
  }
  // A form that closes stays until the page behind it is current. One that stays is free at once for the next entry.
  const { run, busy } = useAction({ inline: true, ...(onClose && { onShown: finish }) });
  const [faults, setFaults] = useState(NO_FAULTS);
  const [stale, setStale] = useState(false);
  const clash = busy ? undefined : draft?.clash;
  // The two texts say more than the refusal that came before them.
  if (clash && stale) {
    setStale(false);
    setFaults(NO_FAULTS);
  }

  function show(form: HTMLFormElement, found: Faults): void {
    setFaults(found);
    const first = fieldsIn(form).find(({ dataset }) => found.has(dataset.field ?? ''));
    if (submit) first?.querySelector<HTMLElement>('input, textarea, select, [contenteditable]')?.focus();
  }
  function send(form: HTMLFormElement): void {
    due.current = sending.current && !submit ? form : undefined;
    if (sending.current || disabled || draft?.clash) return;
    const invalid = invalidIn(form);
    show(form, invalid);
    if (invalid.size > 0) return;
    sending.current = true;
    run(async () => {
      try {
        await onSubmit();
      } catch (error) {
        setStale(error instanceof KeepsakeError && error.code === 'conflict');
        show(form, refusedIn(form, error));
        // With the form gone, nothing else would tell of it.
        if (!form.isConnected) announceFailure(error);
        [sending.current, due.current] = [false, undefined];
        throw error;
      }
      if (!onClose) finish();
    }, done);
  }
  useEffect(() => {
    if (due.current && !busy) send(due.current);
  });
  function discard(): void {
    draft?.discard();
    setFaults(NO_FAULTS);
  }

  const fault = faults.has('') && (
    <p className="notice bad" role="alert">
      {faults.get('')}
    </p>
  );
  const buttons = submit && (
    <>
      <Button type="submit" look={danger ? 'danger' : 'primary'} busy={busy} disabled={disabled || !!clash}>
        {submit}
      </Button>
      {onClose && !inDialog && (
        <Button
          look="quiet"
          onClick={() => {
            discard();
            onClose();
          }}
        >
          {t('form.discard_changes')}
        </Button>
      )}
      {props.others}
    </>
  );
  return (
    <form
      ref={props.ref}
      className={inline ? 'stack tight' : 'stack'}
      noValidate
      onInput={() => setFaults(NO_FAULTS)}
      onBlur={
        submit ? undefined : ({ currentTarget, target }) => target.matches('input') && send(currentTarget)
      }
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        send(event.currentTarget);
      }}
    >
      {draft?.restored && (
        <div className="notice good row spread restored" role="status">
          {t('form.these_are_your_unsaved')}
          <Button look="quiet" onClick={discard}>
            {t('form.discard_the_draft')}
          </Button>
        </div>
      )}
      {clash && <BothTexts {...clash} />}
      <FieldFaults value={faults}>
        {inline ? (
          <div className="row ends">
            {props.children}
            {buttons}
          </div>
        ) : (
          props.children
        )}
      </FieldFaults>
      {inline ? (
        fault
      ) : (
        <div className="row submit">
          {fault}
          {clash && <p className="notice">{t('form.choose_between_the_two')}</p>}
          {buttons}
        </div>
      )}
    </form>
  );
}

/** A form in a dialog, which closes once it has been sent. Closing it any other way keeps its draft. */
export function FormDialog({
  title,
  look,
  ...form
}: FormProps & { title: string; look?: string; onClose(): void }): ReactNode {
  return (
    <Dialog title={title} look={look} onClose={form.onClose}>
      <Form {...form} inDialog />
    </Dialog>
  );
}
