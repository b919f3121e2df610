import type { ReactNode } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, usePages } from '../../api/queries.js';
import { failureText } from '../../text/faults.js';
import { t, word } from '../../text/words.js';
import { Button, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { MemoryLink, Snippet } from '../../ui/memory-list.js';
import { Empty, Loaded, More } from '../../ui/states.js';

function Proposal({ relation }: { relation: OutputOf<'relation_list'>['relations'][number] }): ReactNode {
  const { id, rev, type, state, reason, fault } = relation;
  const draft = useDraft(id, { from_quote: relation.from_quote, to_quote: relation.to_quote });
  const { run, busy } = useAction();
  const decide = (decision: 'accept' | 'reject') =>
    call('relation_review', { id, rev, decision, ...draft.changes });
  const reject = (): void =>
    run(
      () => decide('reject'),
      t('review.rejected'),
      () => call('relation_review', { id, decision: 'reopen' }),
    );
  return (
    <article className="card stack">
      <p className="facts">
        <span className="tag good">{word(type, 'from')}</span>
        {state === 'needs_review' && t('review.a_text_has_changed')}
      </p>
      <Form
        submit={t('review.accept')}
        done={t('review.they_are_related_now')}
        draft={draft}
        onSubmit={() => decide('accept')}
        others={
          <Button busy={busy} onClick={reject}>
            {t('review.reject')}
          </Button>
        }
      >
        <div className="pair">
          {(['from', 'to'] as const).map((end) => {
            const key = `${end}_quote` as const;
            return (
              <div key={end} className="inset stack tight">
                <MemoryLink item={relation[end]} />
                {fault ? (
                  <TextArea
                    label={t('review.words_from_title', { title: relation[end].title })}
                    {...draft.bind(key)}
                  />
                ) : (
                  <blockquote className="said">
                    <Snippet text={relation[key]} />
                  </blockquote>
                )}
              </div>
            );
          })}
        </div>
        {reason && <p className="hint">{t('review.why_reason', { reason })}</p>}
        {fault && <p className="notice">{failureText(fault)}</p>}
      </Form>
    </article>
  );
}

export function Proposals(): ReactNode {
  const pages = usePages(['relations'], async (offset) => {
    const { relations, total } = await call('relation_list', {
      states: ['pending', 'needs_review'],
      offset,
      limit: 20,
    });
    return { items: relations, total };
  });
  return (
    <Loaded query={pages}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty title={t('review.no_relations_are_proposed')} hint={t('review.when_a_model_finds')} />
        ) : (
          <>
            {items.map((relation) => (
              <Proposal key={relation.id} relation={relation} />
            ))}
            <More pages={pages} />
          </>
        )
      }
    </Loaded>
  );
}
