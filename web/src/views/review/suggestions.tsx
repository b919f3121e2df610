import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, TextArea } from '../../ui/controls.js';
import { Difference } from '../../ui/difference.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

const AT_ONCE = 50;

function Suggestion({
  suggestion,
}: {
  suggestion: OutputOf<'suggestion_list'>['suggestions'][number];
}): ReactNode {
  const { id, rev, target, content, reason, project, branches, count, last_seen, replaces, status, space } =
    suggestion;
  const [edited, setEdited] = useState<string>();
  const { run, busy } = useAction();
  const decide = (decision: string, done: string): void =>
    run(() => call('suggestion_review', { id, rev, decision, content: edited }), done);
  return (
    <article className="card stack">
      <p className="facts">
        <span className="tag good">{word(target)}</span>
        {[project, ...branches, space !== 'main' && space].flatMap((place) =>
          place ? <span key={place}>{place}</span> : [],
        )}
        {last_seen && <span>{day(last_seen)}</span>}
        {count > 1 && t('review.suggested_n_times', { n: count })}
      </p>
      {edited !== undefined ? (
        <TextArea autoFocus label={t('review.in_your_words')} value={edited} onChange={setEdited} />
      ) : replaces ? (
        <Difference before={replaces.content} after={content} />
      ) : (
        <Prose text={content} />
      )}
      {reason && <p className="hint">{t('review.why_reason', { reason })}</p>}
      <div className="row">
        <Button look="primary" busy={busy} onClick={() => decide('approve', t('review.approved'))}>
          {t('review.approve')}
        </Button>
        <Button busy={busy} onClick={() => decide('reject', t('review.rejected'))}>
          {t('review.reject')}
        </Button>
        {edited === undefined && (
          <Button look="quiet" onClick={() => setEdited(content)}>
            {t('review.reword')}
          </Button>
        )}
        {status === 'pending' && (
          <Button look="quiet" busy={busy} onClick={() => decide('shelve', t('review.shelved'))}>
            {t('review.not_now')}
          </Button>
        )}
      </div>
    </article>
  );
}

export function Suggestions(): ReactNode {
  const [status, setStatus] = useState<'pending' | 'shelved'>('pending');
  const query = useOperation('suggestion_list', { statuses: [status] });
  return (
    <>
      <Chips
        label={t('review.status')}
        value={status}
        onChange={setStatus}
        choices={[
          ['pending', word('pending')],
          ['shelved', word('shelved')],
        ]}
      />
      <Loaded query={query}>
        {({ suggestions }) =>
          suggestions.length === 0 ? (
            <Empty title={t('review.no_suggestions')} hint={t('review.an_agent_cannot_write')} />
          ) : (
            <>
              {suggestions.slice(0, AT_ONCE).map((suggestion) => (
                <Suggestion key={suggestion.id} suggestion={suggestion} />
              ))}
              {suggestions.length > AT_ONCE && (
                <p className="hint">{t('review.n_more_follow_as', { n: suggestions.length - AT_ONCE })}</p>
              )}
            </>
          )
        }
      </Loaded>
    </>
  );
}
