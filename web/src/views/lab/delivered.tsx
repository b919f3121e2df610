import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useOperation } from '../../api/queries.js';
import { moment } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Stages, type Trace } from './stages.js';

/** Receipts and traces are not in the vault, so no change of a file tells of them. */
const POLL = { everyMs: 5000, steady: true };

function Receipts(): ReactNode {
  const [before, setBefore] = useState<number>();
  const query = useOperation('delivery_list', { limit: 30, before_id: before }, POLL);
  const ids = [...new Set(query.data?.items.flatMap(({ delivered_ids }) => delivered_ids))].slice(0, 1000);
  const titles = useOperation('memory_titles', ids.length > 0 && { ids }).data?.items;
  return (
    <Loaded query={query}>
      {({ items, next_before_id }) =>
        items.length === 0 ? (
          <Empty title={t('lab.nothing_has_been_delivered')} hint={t('lab.a_receipt_appears_here')} />
        ) : (
          <>
            <ul className="lines">
              {items.map(({ id, time, window_id, reported_by, delivered_ids }) => (
                <li key={id} className="stack tight">
                  <p className="facts">
                    <span>{moment(time)}</span>
                    <span>{window_id}</span>
                    <span>{word(reported_by, 'reporter')}</span>
                  </p>
                  {delivered_ids.length === 0 && <p className="hint">{t('lab.no_card_in_this')}</p>}
                  {delivered_ids.map((one) => (
                    <MemoryLink
                      key={one}
                      item={
                        titles?.find((item) => item.id === one) ?? {
                          id: one,
                          kind: '',
                          title: titles ? t('common.no_longer_here') : '…',
                        }
                      }
                    />
                  ))}
                </li>
              ))}
            </ul>
            <div className="row">
              {before !== undefined && (
                <Button look="quiet" onClick={() => setBefore(undefined)}>
                  {t('lab.newest')}
                </Button>
              )}
              {next_before_id !== null && (
                <Button look="quiet" onClick={() => setBefore(next_before_id)}>
                  {t('lab.older')}
                </Button>
              )}
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function Recalled({ trace }: { trace: Trace }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="trace" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {trace.query}
        <span className="facts">
          <span>{moment(trace.time)}</span>
          {t('lab.n_card', { n: trace.recalled_ids.length })}
        </span>
      </summary>
      {open && (
        <div className="stack">
          <Stages trace={trace} />
          <Link to={`/lab?q=${encodeURIComponent(trace.query.toWellFormed())}`}>
            {t('lab.try_this_message_again')}
          </Link>
        </div>
      )}
    </details>
  );
}

export function Delivered(): ReactNode {
  const query = useOperation('recall_traces', { limit: 30 }, POLL);
  return (
    <div className="pair">
      <Section card title={t('lab.reached_a_model')} hint={t('lab.only_these_start_a')}>
        <Receipts />
      </Section>
      <Section card title={t('lab.latest_recalls')} hint={t('lab.what_was_prepared_delivered')}>
        <Loaded query={query}>
          {({ traces }) =>
            traces.length === 0 ? (
              <Empty title={t('lab.no_chat_has_asked')} />
            ) : (
              <div className="lines">
                {traces.map((trace) => (
                  <Recalled key={trace.id} trace={trace} />
                ))}
              </div>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}
