import type { ReactNode } from 'react';
import { call, useAction } from '../../api/queries.js';
import { useStatus, useVault } from '../../api/vault.js';
import { phrase, t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Empty, Loaded } from '../../ui/states.js';
import { useSyncStatus } from '../settings/sync.js';

const AT_ONCE = 100;

export function Problems(): ReactNode {
  const { vault } = useVault();
  const status = useStatus();
  const held = useSyncStatus().data?.held_back ?? [];
  const { run, busy } = useAction();
  const release = (path: string, action: 'redact' | 'allow'): void =>
    run(() => call('sync_release', { path, action }), t('review.saved'));
  return (
    <Loaded query={status}>
      {({ problems: found }) => {
        const others = held.filter(({ path }) => !found.some((problem) => problem.path === path));
        const problems = [...found, ...others];
        return problems.length === 0 ? (
          <Empty title={t('review.every_file_reads_well')} />
        ) : (
          <>
            <p className="hint">{t('review.these_files_in_vault', { vault })}</p>
            <ul className="card lines">
              {problems.slice(0, AT_ONCE).map(({ path, code, message }) => (
                <li key={path + message} className="stack tight">
                  <p className="row">
                    <span className="tag warn">{word(code, 'problem')}</span>
                    <code>{path}</code>
                  </p>
                  <p className="hint">{phrase(message)}</p>
                  {code === 'secret' && (
                    <div className="row">
                      <Button busy={busy} onClick={() => release(path, 'redact')}>
                        {t('review.filter_it_out_of')}
                      </Button>
                      <Button look="quiet" busy={busy} onClick={() => release(path, 'allow')}>
                        {t('review.it_is_no_secret')}
                      </Button>
                    </div>
                  )}
                </li>
              ))}
            </ul>
            {problems.length > AT_ONCE && (
              <p className="hint">{t('review.n_more_follow_as', { n: problems.length - AT_ONCE })}</p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
