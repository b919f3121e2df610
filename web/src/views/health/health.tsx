import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useStatus } from '../../api/vault.js';
import { size, weekday } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Figures, Page, Section } from '../../ui/layout.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';
import { ModelState } from '../settings/model-state.js';
import { SyncState } from '../settings/sync.js';

type Measures = OutputOf<'memory_health'>;

const LISTED = 100;

const Gauge = ({ share }: { share: number }): ReactNode => (
  <i className="gauge long">
    <i style={{ width: `${100 * Math.min(1, share)}%` }} />
  </i>
);

function Scores({ scores, overall }: Measures): ReactNode {
  return (
    <Section
      card
      title={t('health.how_the_notes_are')}
      hint={t('health.each_score_is_counted')}
      action={
        <span className="overall">
          <span className="unseen">{t('health.overall')} </span>
          {overall ?? '–'}
        </span>
      }
    >
      {Object.entries(scores).map(([name, { score, good, of }]) => (
        <div key={name} className="score">
          <div className="row spread unbroken">
            <span>{word(name, 'health')}</span>
            <span className="hint">{score === null ? t('health.nothing_to_count') : `${good} / ${of}`}</span>
          </div>
          <Gauge share={(score ?? 0) / 10} />
        </div>
      ))}
    </Section>
  );
}

function Tracks({ tracks, last_seven_days: days, snapshot }: Measures): ReactNode {
  const most = Math.max(1, ...days.map(({ entries }) => entries));
  return (
    <Section card title={t('health.what_agents_keep')}>
      <ul>
        {tracks.map(({ name, entries, bytes }) => (
          <li key={name} className="row spread">
            <span>{word(name)}</span>
            <span className="hint">
              {entries > 0 ? t('health.n_entry_size', { n: entries, size: size(bytes) }) : '–'}
            </span>
          </li>
        ))}
      </ul>
      <p className="label">{t('health.entries_in_the_last')}</p>
      <ol className="week">
        {days
          .toSorted((a, b) => a.date.localeCompare(b.date))
          .map(({ date, entries }) => (
            <li key={date}>
              {entries}
              <i style={{ height: `${0.1 + (2.2 * entries) / most}rem` }} />
              <time dateTime={date}>{weekday(date)}</time>
            </li>
          ))}
      </ol>
      <div className="score">
        <div className="row spread">
          <span>{t('health.what_a_session_starts')}</span>
          <span className="hint">
            {size(snapshot.bytes)} / {size(snapshot.limit)}
          </span>
        </div>
        <Gauge share={snapshot.bytes / snapshot.limit} />
      </div>
    </Section>
  );
}

function Tidying({ onClose }: { onClose(): void }): ReactNode {
  const preview = useOperation('memory_maintenance', {});
  const changes = preview.data?.changes.slice(0, LISTED) ?? [];
  return (
    <FormDialog
      title={t('health.tidy_up')}
      submit={t('health.put_these_n_away', { n: changes.length })}
      done={t('health.tidied')}
      disabled={changes.length === 0}
      onClose={onClose}
      onSubmit={() => call('memory_maintenance', { confirm: true, ids: changes.map(({ id }) => id) })}
    >
      <p className="hint">{t('health.no_file_is_removed')}</p>
      <Loaded query={preview}>
        {() => (
          <ul className="lines picker">
            {changes.map((change) => (
              <li key={change.id} className="row spread">
                <MemoryLink item={change} />
                <span className="tag">{word(change.action)}</span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </FormDialog>
  );
}

export default function Health(): ReactNode {
  const [status, health] = [useStatus(), useOperation('memory_health', {})];
  const [tidying, setTidying] = useState(false);
  const { run, busy } = useAction();
  const { duplicates, stale } = health.data ?? {};
  return (
    <Page
      wide
      title={t('common.health')}
      lead={status.data && `Keepsake ${status.data.version}`}
      actions={
        !!(duplicates?.count || stale?.count) && (
          <Button onClick={() => setTidying(true)}>{t('health.tidy_up')}</Button>
        )
      }
    >
      <Loaded query={status}>
        {({ records, messages, problems, conflicts }) => (
          <div className="card">
            <Figures
              figures={[
                [t('health.records'), records],
                [t('health.messages'), messages],
                [t('health.problems_in_files'), problems.length],
                [t('health.sync_conflicts'), conflicts.length],
                [t('health.duplicate_notes'), duplicates?.count ?? '–'],
                [t('health.stale_notes'), stale?.count ?? '–'],
              ]}
            />
          </div>
        )}
      </Loaded>
      {!status.error && (
        <Loaded query={health}>
          {(measures) => (
            <div className="pair">
              <Scores {...measures} />
              <Tracks {...measures} />
            </div>
          )}
        </Loaded>
      )}
      <div className="pair uneven">
        <Section
          card
          title={t('health.search_models')}
          action={
            <Button
              look="quiet"
              busy={busy}
              onClick={() => run(() => call('reindex', {}), t('health.the_index_is_rebuilt'))}
            >
              {t('health.rebuild_the_index')}
            </Button>
          }
        >
          <ModelState />
        </Section>
        <Section
          card
          title={t('health.sync')}
          hint={t('settings.every_change_is_kept')}
          action={<Link to="/settings/sync">{t('common.settings')}</Link>}
        >
          <SyncState />
        </Section>
      </div>
      {tidying && <Tidying onClose={() => setTidying(false)} />}
    </Page>
  );
}
