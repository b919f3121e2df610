import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { moment } from '../../text/dates.js';
import { phrase, t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { SwitchSetting } from './fields.js';
import { KeyDialog, RemoteForm } from './remote.js';

export const useSyncStatus = () => useOperation('sync_status', {}, { everyMs: 10_000 });

export function SyncState(): ReactNode {
  const { run, busy } = useAction();
  return (
    <Loaded query={useSyncStatus()}>
      {({ state, summary, remote, encrypted, warning, last_success, last_error, paused, held_back }) => {
        const troubled = state === 'failing' || state === 'paused' || state === 'no_git';
        return (
          <div className="stack tight">
            <div className="row">
              <div className="grow">
                <span className={`tag ${troubled ? 'bad' : state === 'synced' ? 'good' : ''}`}>
                  {word(state, 'sync')}
                </span>
                <p className="facts">
                  <span>{remote}</span>
                  {encrypted && <span>{t('settings.encrypted')}</span>}
                  {last_success && t('settings.last_synced_time', { time: moment(last_success) })}
                </p>
              </div>
              {remote && (
                <Button
                  icon={RefreshCw}
                  busy={busy}
                  onClick={() => run(() => call('sync', {}), t('settings.synced'))}
                >
                  {t('settings.sync_now')}
                </Button>
              )}
            </div>
            {troubled && <p className="notice bad">{phrase(paused ?? last_error?.message ?? summary)}</p>}
            {warning && <p className="notice bad">{phrase(warning)}</p>}
            {held_back.length > 0 && (
              <Link to="/review/problems">{t('settings.n_file_held_back', { n: held_back.length })}</Link>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

/** `before` runs before a remote is set. */
export function Sync({ before }: { before?(): Promise<void> }): ReactNode {
  const { local } = useVault();
  const { remote, encrypted = false } = useSyncStatus().data ?? {};
  const [key, setKey] = useState<string>();
  const [leaving, setLeaving] = useState(false);
  const { run, busy } = useAction();
  return (
    <Section card title={t('settings.sync_through_git')} hint={t('settings.every_change_is_kept')}>
      <SyncState />
      {remote && (
        <>
          <SwitchSetting name="sync.auto" label={t('settings.sync_by_itself')} value={local.sync.auto} />
          <div className="row">
            {encrypted && (
              <Button busy={busy} onClick={() => run(async () => setKey((await call('sync_key', {})).key))}>
                {t('settings.show_the_key')}
              </Button>
            )}
            <Button look="quiet" onClick={() => setLeaving(true)}>
              {t('settings.remove_the_remote')}
            </Button>
          </div>
        </>
      )}
      <RemoteForm remote={remote} encrypted={encrypted} before={before} />
      {key && <KeyDialog text={key} onClose={() => setKey(undefined)} />}
      {leaving && (
        <FormDialog
          danger
          title={t('settings.remove_the_remote')}
          submit={t('settings.remove_the_remote')}
          done={t('settings.removed')}
          onSubmit={() => call('sync_remote_remove', {})}
          onClose={() => setLeaving(false)}
        >
          <p>{t('settings.history_stays_here')}</p>
        </FormDialog>
      )}
    </Section>
  );
}
