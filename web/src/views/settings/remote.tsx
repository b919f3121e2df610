import { type ReactNode, useState } from 'react';
import { KeepsakeError } from '../../api/client.js';
import { call } from '../../api/queries.js';
import { phrase, t } from '../../text/words.js';
import { Copyable, Input, Switch } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Dialog } from '../../ui/layout.js';

export function KeyDialog({ text, onClose }: { text: string; onClose(): void }): ReactNode {
  return (
    <Dialog title={t('settings.your_sync_key')} onClose={onClose}>
      <div className="stack">
        <p>{t('settings.keep_a_copy_of_it')}</p>
        <Copyable label={t('settings.sync_key')} text={text} />
      </div>
    </Dialog>
  );
}

/** What the remote turned out to need before it can be set. */
type Need = { key?: true; force?: true; exposed?: string | undefined };

export function RemoteForm({
  remote,
  encrypted,
  before,
}: {
  remote: string | null | undefined;
  encrypted: boolean;
  before?: (() => Promise<void>) | undefined;
}): ReactNode {
  const draft = useDraft('remote', { url: '', key: '' }, { secret: true });
  const { url, key } = draft.values;
  const [chosen, setChosen] = useState<boolean>();
  const [tried, setTried] = useState<Need & { url?: string }>({});
  const [agreed, setAgreed] = useState(false);
  const [newKey, setNewKey] = useState<string>();
  const need: Need = tried.url === url ? tried : {};
  const encrypt = chosen ?? encrypted;
  async function connect(): Promise<void> {
    await before?.();
    const wish = {
      url,
      encrypt: chosen,
      key: key || undefined,
      force: need.force && agreed,
      replace: Boolean(need.exposed) && agreed,
    };
    const set = await call('sync_remote', wish).catch(async (error) => {
      const { code, message = '' } = error instanceof KeepsakeError ? error : {};
      const { exposed } = code === 'conflict' ? await call('sync_remote', { ...wish, preview: true }) : {};
      setTried({
        url,
        exposed,
        ...(code === 'locked' && { key: true }),
        ...(message.includes('--force') && { force: true }),
      });
      setAgreed(false);
      if (exposed) throw new KeepsakeError('invalid', t('settings.nothing_was_changed_yet'));
      throw code === 'locked' && !key
        ? new KeepsakeError('invalid', t('settings.this_remote_is_encrypted'))
        : error;
    });
    setNewKey(set.key);
    setTried({});
    await call('sync', {});
  }
  return (
    <>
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
        <Switch label={t('settings.encrypt_it')} value={encrypt} onChange={setChosen} />
        {need.key && (
          <Input label={t('settings.sync_key')} type="password" autoComplete="off" {...draft.bind('key')} />
        )}
        <p className={url ? 'notice' : 'hint'}>
          {t(encrypt || need.key ? 'settings.the_remote_learns_sizes' : 'settings.everything_in_the_vault')}
        </p>
        {need.exposed && <p className="notice">{phrase(need.exposed)}</p>}
        {(need.exposed || need.force) && (
          <Switch
            label={t(need.force ? 'settings.use_it_all_the_same' : 'settings.replace_its_history')}
            value={agreed}
            onChange={setAgreed}
          />
        )}
      </Form>
      {newKey && <KeyDialog text={newKey} onClose={() => setNewKey(undefined)} />}
    </>
  );
}
