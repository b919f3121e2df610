import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, TextArea } from '../../ui/controls.js';
import { Difference } from '../../ui/difference.js';
import { hasDraft, useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { ProjectName } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

const AT_ONCE = 50;
const BACK_TO: Partial<Record<string, string>> = { shelved: 'shelve', rejected: 'reject' };

function Suggestion({
  suggestion,
}: {
  suggestion: OutputOf<'suggestion_list'>['suggestions'][number];
}): ReactNode {
  const { id, rev, target, content, reason, project, branches, count, last_seen, replaces, status, space } =
    suggestion;
  const draft = useDraft(id, { content });
  const [editing, setEditing] = useState(hasDraft(id));
  const { run, busy } = useAction();
  const review = (decision: string) => call('suggestion_review', { id, rev, decision, ...draft.changes });
  const setAside = (decision: 'reject' | 'shelve', done: string): void =>
    run(
      () => review(decision),
      done,
      () => call('suggestion_review', { id, decision: BACK_TO[status] ?? 'edit' }),
    );
  const others = (
    <>
      {status !== 'rejected' && (
        <Button busy={busy} onClick={() => setAside('reject', t('review.rejected'))}>
          {t('review.reject')}
        </Button>
      )}
      {!editing && (
        <Button look="quiet" onClick={() => setEditing(true)}>
          {t('review.reword')}
        </Button>
      )}
      {status === 'pending' && target !== 'fact' && (
        <Button look="quiet" busy={busy} onClick={() => setAside('shelve', t('review.shelved'))}>
          {t('review.not_now')}
        </Button>
      )}
    </>
  );
  return (
    <article className="card stack">
      <p className="facts">
        <span className="tag good">{word(target)}</span>
        {project && <ProjectName project={project} />}
        {[...branches, space !== 'main' && space].flatMap((place) =>
          place ? <span key={place}>{place}</span> : [],
        )}
        {last_seen && <span>{day(last_seen)}</span>}
        {count > 1 && t('review.suggested_n_times', { n: count })}
      </p>
      <Form
        submit={t('review.approve')}
        done={t('review.approved')}
        draft={draft}
        onSubmit={() => review('approve')}
        others={others}
      >
        {editing ? (
          <TextArea
            autoFocus={!draft.restored}
            label={t('review.in_your_words')}
            {...draft.bind('content')}
          />
        ) : replaces ? (
          <Difference before={replaces.content} after={content} />
        ) : (
          <Prose text={content} />
        )}
        {reason && <p className="hint">{t('review.why_reason', { reason })}</p>}
      </Form>
    </article>
  );
}

export function Suggestions(): ReactNode {
  const [status, setStatus] = useState<'pending' | 'shelved' | 'rejected'>('pending');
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
          ['rejected', word('rejected')],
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
