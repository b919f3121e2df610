import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { setSetting, useVault } from '../../api/vault.js';
import { stored } from '../../text/preferences.js';
import { t } from '../../text/words.js';
import { Sync, useSyncStatus } from '../settings/sync.js';

/** The vault whose first step this browser has saved. */
export const introduced = stored('introduced');

/** As in a vault's template. A merge takes a setting from the side that has changed it, so the remote's all hold. */
const UNTOUCHED = { language: 'en', time_zone: 'UTC', 'names.user': undefined, 'names.assistant': undefined };

/** The first run on a further machine. */
export function Join(): ReactNode {
  const { empty, shared } = useVault();
  const synced = !!useSyncStatus().data?.last_success;
  const joined = synced && !(empty && !shared.names.user);
  async function giveWay(): Promise<void> {
    if (!empty || joined) return;
    introduced.set('');
    for (const [key, value] of Object.entries(UNTOUCHED)) await setSetting(key, value);
  }
  return (
    <>
      <p className="notice good">
        {joined
          ? t('welcome.your_vault_is_here')
          : synced
            ? t('welcome.that_remote_holds_no')
            : t('welcome.give_the_address_that')}
      </p>
      <Sync before={giveWay} />
      <div className="row spread">
        <Link className="button quiet" to="/welcome">
          {t('common.back')}
        </Link>
        {joined && (
          <Link className="button primary" to="/welcome/models">
            {t('welcome.continue')}
          </Link>
        )}
      </div>
    </>
  );
}
