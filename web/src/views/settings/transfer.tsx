import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { download, type OutputOf, upload } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { day } from '../../text/dates.js';
import { preferences } from '../../text/preferences.js';
import { phrase, t } from '../../text/words.js';
import { Activities } from '../../ui/activities.js';
import { Button, Input, Select, Switch } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Figures, Section } from '../../ui/layout.js';
import { Fault } from '../../ui/states.js';

function Report({ report, space }: { report: OutputOf<'import_path'>; space: string }): ReactNode {
  const {
    format,
    written,
    conversations,
    added,
    records_added,
    redacted,
    first_day,
    last_day,
    skipped,
    skipped_count,
    left_out,
    notes,
  } = report;
  const figures: [string, number][] = [
    [t('common.conversations'), conversations],
    [t('settings.new_messages'), added],
    [t('settings.new_memories'), records_added],
    [t('settings.with_a_secret_filtered'), redacted],
  ];
  const remarks = [
    ...notes.map(phrase),
    ...left_out.map(({ what, count }) => t('settings.left_out_what_n', { what: phrase(what), n: count })),
    ...skipped.map(({ where, reason }) => `${where}: ${phrase(reason)}`),
  ];
  return (
    <div className="inset stack" role="status">
      <div>
        <b>{written ? t('settings.imported') : t('settings.this_is_what_it')}</b>
        <p className="facts">
          <span>{phrase(format)}</span>
          <span>
            {/keepsake/i.test(format) ? t('settings.each_into_its_own') : t('settings.into_space', { space })}
          </span>
          {first_day && last_day && `${day(first_day)} – ${day(last_day)}`}
        </p>
      </div>
      <Figures figures={added + records_added > 0 ? figures.filter(([, n]) => n > 0) : figures.slice(0, 3)} />
      {remarks.length > 0 && (
        <details open={skipped_count > 0}>
          <summary>
            {skipped_count > 0 ? t('settings.n_could_not_be', { n: skipped_count }) : t('settings.details')}
          </summary>
          <ul className="hint">
            {[...new Set(remarks)].map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

export function Import(): ReactNode {
  const { spaces } = useVault();
  const draft = useDraft('import', { path: '' });
  const [space, setSpace] = useState(preferences.space.get() || 'main');
  // A vault's own export is taken in only with no space named, and keeps its own.
  const into = { space: space === 'main' ? undefined : space };
  const [source, setSource] = useState<{ path: string; report: OutputOf<'import_path'> }>();
  const [events, setEvents] = useState(false);
  const { run, busy, error } = useAction({ inline: true });
  const progress = useOperation('vault_status', busy && {}, { everyMs: 700 }).data?.activities ?? [];

  async function preview(path: string, where = into): Promise<void> {
    setSource(undefined);
    setSource({ path, report: await call('import_path', { path, ...where }) });
  }
  function choose(next: string): void {
    setSpace(next);
    if (source?.report.written) setSource(undefined);
    else if (source) run(() => preview(source.path, { space: next === 'main' ? undefined : next }));
  }
  function take(file: File | undefined): void {
    if (file && !busy)
      run(() =>
        upload<{ path: string }>(`/api/import/uploads?name=${encodeURIComponent(file.name)}`, file).then(
          ({ path }) => preview(path),
        ),
      );
  }
  const write = (path: string): void =>
    run(async () =>
      setSource({ path, report: await call('import_path', { path, write: true, events, ...into }) }),
    );

  return (
    <Section card title={t('settings.bring_in_your_history')} hint={t('settings.an_export_from_chatgpt')}>
      {spaces.length > 1 && (
        <Select
          label={t('settings.into_the_space')}
          value={space}
          onChange={choose}
          choices={spaces.map((name) => [name, name])}
        />
      )}
      <label
        className="drop"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          take(event.dataTransfer.files[0]);
        }}
      >
        <Upload />
        {t('settings.choose_a_file_or')}
        <input
          type="file"
          className="unseen"
          onChange={({ target }) => {
            take(target.files?.[0]);
            target.value = '';
          }}
        />
      </label>
      <details open={draft.restored || undefined}>
        <summary>{t('settings.it_is_a_folder')}</summary>
        <Form
          inline
          submit={t('settings.preview')}
          disabled={busy || !draft.values.path.trim()}
          draft={draft}
          onSubmit={() => preview(draft.values.path.trim())}
        >
          <Input label={t('settings.its_full_path')} {...draft.bind('path')} />
        </Form>
      </details>
      {busy && (
        <Activities
          activities={
            progress.length > 0
              ? progress
              : [{ name: t('settings.working'), done: 0, total: 0, unit: 'items' }]
          }
        />
      )}
      <Fault error={error} />
      {source && <Report report={source.report} space={space} />}
      {source && !source.report.written && (
        <>
          {source.report.messages > 0 && (
            <Switch
              label={t('settings.also_make_events_of')}
              hint={t('settings.with_a_chat_model')}
              value={events}
              onChange={setEvents}
            />
          )}
          <div className="row undecided">
            <Button look="primary" busy={busy} onClick={() => write(source.path)}>
              {t('settings.import')}
            </Button>
            <Button look="quiet" onClick={() => setSource(undefined)}>
              {t('settings.cancel')}
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}

export function Export(): ReactNode {
  const { today } = useVault();
  const { run, busy } = useAction();
  return (
    <Section card title={t('settings.take_everything_with_you')} hint={t('settings.one_zip_of_the')}>
      <div className="row">
        <Button
          icon={Download}
          busy={busy}
          onClick={() => run(() => download('/api/export', `keepsake-${today}.zip`))}
        >
          {t('settings.download_the_vault')}
        </Button>
      </div>
    </Section>
  );
}
