import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { moment } from '../../text/dates.js';
import { phrase, t, word } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { SwitchSetting } from './fields.js';

export const useSyncStatus = () => useOperation('sync_status', {}, { everyMs: 10_000 });

export function SyncState(): ReactNode {
  const { run, busy } = useAction();
  return (
    <Loaded query={useSyncStatus()}>
      {({ state, summary, remote, last_success, last_error, paused, held_back }) => {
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
            {held_back.length > 0 && (
              <Link to="/review/problems">{t('settings.n_file_held_back', { n: held_back.length })}</Link>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

export function Sync(): ReactNode {
  const { local } = useVault();
  const draft = useDraft('remote', { url: '' }, { secret: true });
  const { url } = draft.values;
  const remote = useSyncStatus().data?.remote;
  async function connect(): Promise<void> {
    await call('sync_remote', { url });
    await call('sync', {});
  }
  return (
    <Section card title={t('settings.sync_through_git')} hint={t('settings.every_change_is_kept')}>
      <SyncState />
      {remote && (
        <SwitchSetting name="sync.auto" label={t('settings.sync_by_itself')} value={local.sync.auto} />
      )}
      <Form
        submit={t('settings.set_it_and_sync')}
        done={t('settings.synced')}
        disabled={!url.trim()}
        draft={draft}
        onSubmit={connect}
      >
        <Input
          label={remote ? t('settings.another_remote') : t('settings.address_of_a_private')}
          placeholder="git@example.com:you/keepsake.git"
          autoCapitalize="none"
          spellCheck={false}
          {...draft.bind('url')}
        />
        <p className={url ? 'notice' : 'hint'}>{t('settings.everything_in_the_vault')}</p>
      </Form>
    </Section>
  );
}
