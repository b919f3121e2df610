import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { moment } from '../../text/dates.js';
import { phrase, t, word } from '../../text/words.js';
import { Button, Chips } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Figures } from '../../ui/layout.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Empty, Loaded } from '../../ui/states.js';

type Status = OutputOf<'events_status'>['conversations'][number];
type Choice = Partial<Pick<Status, 'conversation' | 'source' | 'space'>>;

const STATES = ['waiting', 'paused', 'protected', 'done'] as const;
const TONES = { waiting: '', paused: 'bad', protected: 'warn', done: 'good' };
const PAGE = 50;

/** Imported history becomes Events only once the person has seen what that takes. */
function Release({ choice, onClose }: { choice: Choice; onClose(): void }): ReactNode {
  const estimate = useOperation('events_release', choice);
  return (
    <FormDialog
      title={t('conversations.make_events_of_imported')}
      submit={t('conversations.begin')}
      done={t('conversations.queued')}
      disabled={!estimate.data?.messages}
      onSubmit={() => call('events_release', { ...choice, confirm: true })}
      onClose={onClose}
    >
      <Loaded query={estimate}>
        {({ messages, calls, tokens }) => (
          <Figures
            figures={[
              [t('conversations.messages'), messages],
              [t('conversations.model_calls_about'), calls],
              [t('conversations.tokens_about'), tokens],
            ]}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}

/** Where one conversation stands on its way to becoming Events, and what can be done about it. */
export function PipelineState({ status }: { status: Status }): ReactNode {
  const { conversation, source, space, state, reason, why, until, failures, events } = status;
  const [releasing, setReleasing] = useState(false);
  const { run, busy } = useAction();
  const choice = { conversation, source, space };
  return (
    <div className="stack tight">
      <div className="row">
        <span className={`tag ${TONES[state]}`}>{word(state, 'pipeline')}</span>
        <span className="hint grow">
          {reason === 'imported' ? t('conversations.imported_history_waits_until') : phrase(why)}{' '}
          {until && t('conversations.until_time', { time: moment(until) })}
        </span>
        {(state === 'paused' || failures > 0) && (
          <Button
            icon={RotateCw}
            busy={busy}
            onClick={() => run(() => call('events_retry', choice), t('conversations.trying_again'))}
          >
            {t('conversations.retry')}
          </Button>
        )}
        {reason === 'imported' && (
          <Button onClick={() => setReleasing(true)}>{t('conversations.make_events')}</Button>
        )}
      </div>
      {events
        .filter((event) => event.status === 'active')
        .slice(-5)
        .map((event) => (
          <MemoryLink key={event.id} item={{ ...event, kind: 'event' }} />
        ))}
      {releasing && <Release choice={choice} onClose={() => setReleasing(false)} />}
    </div>
  );
}

export function Pipeline(): ReactNode {
  const [state, setState] = useState<(typeof STATES)[number] | ''>('');
  const [limit, setLimit] = useState(PAGE);
  const [releasing, setReleasing] = useState(false);
  const query = useOperation(
    'events_status',
    { state: state || undefined, limit },
    { steady: true, everyMs: 10_000 },
  );
  const { run, busy } = useAction();
  return (
    <Loaded query={query}>
      {({ counts, conversations, stages, budget }) => (
        <>
          <div className="card stack">
            <p>
              {stages.writer === 'extractive'
                ? t('conversations.quiet_conversations_become_events')
                : t('conversations.quiet_conversations_become_events_by', {
                    writer: stages.writer,
                    ...budget,
                  })}
            </p>
            <div className="row">
              <Button
                busy={busy}
                onClick={() =>
                  run(
                    () => call('events_run', { include_recent: true }),
                    t('conversations.everything_that_was_ready'),
                  )
                }
              >
                {t('conversations.settle_now')}
              </Button>
              <Button look="quiet" onClick={() => setReleasing(true)}>
                {t('conversations.make_events_of_imported')}
              </Button>
            </div>
          </div>
          <Chips
            label={t('conversations.status')}
            value={state}
            onChange={setState}
            choices={[
              ['', t('conversations.all')],
              ...STATES.map((name) => [name, `${word(name, 'pipeline')} ${counts[name]}`] as const),
            ]}
          />
          {conversations.length === 0 && <Empty title={t('conversations.no_conversation_is_at')} />}
          <ul className="lines">
            {conversations.map((status) => (
              <li key={[status.space, status.source, status.conversation].join()} className="stack tight">
                <h2 className="small-title">{status.title ?? status.conversation}</h2>
                <PipelineState status={status} />
              </li>
            ))}
          </ul>
          {conversations.length === limit && (
            <div className="row centred">
              <Button look="quiet" onClick={() => setLimit(limit + PAGE)}>
                {t('common.show_more')}
              </Button>
            </div>
          )}
          {releasing && <Release choice={{}} onClose={() => setReleasing(false)} />}
        </>
      )}
    </Loaded>
  );
}
