import { type ReactNode, useState } from 'react';
import { call, useOperation } from '../../api/queries.js';
import { moment } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { LineChanges } from '../../ui/difference.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { Prose } from '../../ui/prose.js';
import { Loaded } from '../../ui/states.js';

interface Kept {
  id: string;
  rev: string;
}

const AT_FIRST = 4;

function Version({
  record,
  commit,
  time,
  onClose,
}: {
  record: Kept;
  commit: string;
  time: string;
  onClose(): void;
}): ReactNode {
  const named = { identifier: record.id, commit, space: undefined };
  const query = useOperation('history_diff', named);
  return (
    <FormDialog
      look="large"
      title={moment(time)}
      submit={t('memories.bring_this_version_back')}
      done={t('memories.restored')}
      onSubmit={() => call('history_restore', { ...named, rev: record.rev })}
      onClose={onClose}
    >
      <p className="hint">{t('memories.remarks_and_comments_stay')}</p>
      <Loaded query={query}>
        {({ text, diff }) => (
          <>
            <Prose small text={text.replace(/^\s*---\r?\n[\s\S]*?\n---\r?\n/, '')} />
            <details>
              <summary>{t('memories.what_this_version_changed')}</summary>
              <LineChanges diff={diff} />
            </details>
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

export function History({ record }: { record: Kept }): ReactNode {
  const [limit, setLimit] = useState(AT_FIRST);
  const [open, setOpen] = useState<{ commit: string; time: string }>();
  const query = useOperation(
    'history',
    { identifier: record.id, limit: limit + 1, space: undefined },
    { steady: true },
  );
  return (
    <Section title={t('memories.history')}>
      <Loaded query={query}>
        {({ versions }) =>
          versions.length === 0 ? (
            <p className="hint">{t('memories.no_version_is_recorded')}</p>
          ) : (
            <div>
              <ol className="timeline versions">
                {versions.slice(0, limit).map((version) => (
                  <li key={version.commit}>
                    <button type="button" aria-haspopup="dialog" onClick={() => setOpen(version)}>
                      {word(version.change ?? 'edited', 'change')}{' '}
                      <span className="hint">{moment(version.time)}</span>
                    </button>
                  </li>
                ))}
              </ol>
              {versions.length > limit && (
                <Button look="quiet" onClick={() => setLimit(Math.min(999, limit * 5))}>
                  {t('memories.older')}
                </Button>
              )}
            </div>
          )
        }
      </Loaded>
      {open && <Version record={record} {...open} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
