import { Eraser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useOperation } from '../../api/queries.js';
import { phrase, t, word } from '../../text/words.js';
import { Button, Switch } from '../../ui/controls.js';
import { discardDrafts } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Loaded } from '../../ui/states.js';
import { toast } from '../../ui/toasts.js';

type What = Pick<InputOf<'forget'>, 'identifiers' | 'conversation' | 'words' | 'purge' | 'space'>;
type Preview = OutputOf<'forget'>;

function Group({
  title,
  more = 0,
  children,
}: {
  title: string;
  more?: number;
  children: ReactNode[];
}): ReactNode {
  if (children.flat().length === 0) return null;
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      <ul className="stack tight">{children}</ul>
      {more > 0 && <p className="hint">{t('forget.and_n_more', { n: more })}</p>}
    </section>
  );
}

export const recordItems = (records: Preview['records']): ReactNode[] =>
  records.map(({ id, kind, title, path }) => (
    <li key={id}>
      <span className="tag">{word(path.includes('--conflict-') ? 'conflict_file' : kind)}</span> {title}
    </li>
  ));

export const messageItems = (messages: Preview['messages']): ReactNode[] =>
  messages.map(({ id, speaker, text }) => (
    <li key={id}>
      <b>{speaker}</b> {text}
    </li>
  ));

function Spread({ preview }: { preview: Preview }): ReactNode {
  const { records, messages, message_count, attachments, rebuilt, built_on, sources, source_count } = preview;
  return (
    <>
      <Group title={t('forget.messages_that_go')} more={message_count - messages.length}>
        {messageItems(messages)}
      </Group>
      <Group title={t('forget.memories_that_go')}>
        {recordItems(records.filter(({ kind }) => kind !== 'forget_request'))}
        {attachments.map((path) => (
          <li key={path}>
            <code>{path}</code>
          </li>
        ))}
      </Group>
      <Group title={t('forget.made_again_without_it')}>{recordItems(rebuilt)}</Group>
      <Group title={t('forget.these_stay_and_may')}>{recordItems(built_on)}</Group>
      <Group title={t('forget.its_sources_stay')} more={source_count - sources.length}>
        {messageItems(sources)}
      </Group>
    </>
  );
}

/** Shows all that would go, and removes it at one confirmation. With nothing but `purge`, it only purges history. */
export function ForgetDialog({
  what,
  onClose,
  onDone,
}: {
  what: What;
  onClose(): void;
  onDone?(): void;
}): ReactNode {
  const [withSources, setWithSources] = useState(false);
  const [purge, setPurge] = useState(what.purge ?? false);
  /** While it is being removed, asking for it again would only fail. */
  const [confirmed, setConfirmed] = useState<Preview>();
  const input = { ...what, whole: true, with_sources: withSources, purge };
  const query = useOperation('forget', !confirmed && input, { steady: true });
  const preview = confirmed ?? query.data;
  const isEmpty = preview?.records.length === 0 && preview.message_count === 0;
  async function forget(): Promise<void> {
    setConfirmed(preview);
    const { still_held_by } = await call('forget', { ...input, write: true, stamp: preview?.stamp }).catch(
      (error) => {
        setConfirmed(undefined);
        throw error;
      },
    );
    const ids = [...(preview?.records ?? []), ...(preview?.rebuilt ?? [])].map(({ id }) => id);
    discardDrafts([...ids, ...(what.words ? [what.words] : [])]);
    if (still_held_by.length > 0) toast(t('forget.still_held_by', { names: still_held_by.join(', ') }));
    onDone?.();
  }
  return (
    <FormDialog
      danger
      title={t(what.purge ? 'forget.purge_history' : 'forget.forget_for_good')}
      submit={t(what.purge ? 'forget.purge_history' : purge ? 'forget.forget_and_purge' : 'forget.forget')}
      done={t(purge ? 'forget.history_is_purged' : 'forget.forgotten')}
      disabled={!preview || query.isPlaceholderData || (isEmpty && !what.purge)}
      onSubmit={forget}
      onClose={onClose}
    >
      {confirmed ? (
        <Spread preview={confirmed} />
      ) : (
        <Loaded query={query}>{(now) => <Spread preview={now} />}</Loaded>
      )}
      {isEmpty && !what.purge && <p>{t('forget.nothing_has_these_words')}</p>}
      {(withSources || Boolean(preview?.source_count)) && (
        <Switch label={t('forget.also_its_sources')} value={withSources} onChange={setWithSources} />
      )}
      {!what.purge && !isEmpty && (
        <Switch
          label={t('forget.also_purge_history')}
          hint={t('forget.otherwise_git_history')}
          value={purge}
          onChange={setPurge}
        />
      )}
      {preview?.warnings.map((warning) => (
        <p key={warning} className="notice">
          {phrase(warning)}
        </p>
      ))}
    </FormDialog>
  );
}

export function ForgetButton({
  what,
  label = t('forget.forget'),
  onDone,
}: {
  what: What;
  label?: string;
  onDone?(): void;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" icon={Eraser} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <ForgetDialog what={what} onClose={() => setOpen(false)} onDone={onDone} />}
    </>
  );
}
