import { type ReactNode, useState } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { LineChanges, SideBySide } from '../../ui/difference.js';
import { hasDraft, useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Writing } from '../../ui/writing.js';

const AT_ONCE = 20;

function Conflict({
  id,
  rev,
  title,
  original,
  conflict,
  diff,
}: OutputOf<'conflict_list'>['conflicts'][number]): ReactNode {
  const draft = useDraft(id, { content: original.text });
  const [merging, setMerging] = useState(hasDraft(id));
  const { run, busy } = useAction();
  const resolve = (how: Omit<InputOf<'conflict_resolve'>, 'identifier'>) =>
    call('conflict_resolve', { identifier: id, rev, ...how });
  const settled = t('review.settled_both_versions_stay');
  const keep = (side: 'original' | 'conflict'): ReactNode => (
    <Button busy={busy} onClick={() => run(() => resolve({ keep: side }), settled)}>
      {t('review.keep_this_one')}
    </Button>
  );
  return (
    <article className="card stack">
      <div>
        <h2>{title || t('review.a_sealed_entry')}</h2>
        <code className="hint">{original.path}</code>
      </div>
      <SideBySide
        left={{ title: t('review.in_use_now'), text: original.text, action: keep('original') }}
        right={{ title: t('review.the_other_version'), text: conflict.text, action: keep('conflict') }}
      />
      {diff && (
        <details open={original.text === conflict.text}>
          <summary>{t('review.every_difference_line_by')}</summary>
          <LineChanges diff={diff} />
        </details>
      )}
      {!merging ? (
        original.text && (
          <div className="tools">
            <Button look="quiet" onClick={() => setMerging(true)}>
              {t('review.write_one_text_from')}
            </Button>
          </div>
        )
      ) : (
        <Form
          submit={t('review.keep_this_text')}
          done={settled}
          draft={draft}
          onSubmit={() => resolve(draft.values)}
          onClose={() => setMerging(false)}
        >
          <Writing label={t('review.text')} {...draft.bind('content')} />
        </Form>
      )}
    </article>
  );
}

export function Conflicts(): ReactNode {
  return (
    <Loaded query={useOperation('conflict_list', {})}>
      {({ conflicts }) =>
        conflicts.length === 0 ? (
          <Empty title={t('review.your_machines_agree')} hint={t('review.if_two_of_them')} />
        ) : (
          <>
            {conflicts.slice(0, AT_ONCE).map((conflict) => (
              <Conflict key={conflict.id} {...conflict} />
            ))}
            {conflicts.length > AT_ONCE && (
              <p className="hint">{t('review.n_more_follow_as', { n: conflicts.length - AT_ONCE })}</p>
            )}
          </>
        )
      }
    </Loaded>
  );
}
