import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation, usePages } from '../../api/queries.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button, Chips, Input, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Facts, MemoryLink } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded, More } from '../../ui/states.js';
import { Writing } from '../../ui/writing.js';
import { Said } from '../memories/evidence.js';
import { linesOf } from '../memories/scene-fields.js';

type Letter = OutputOf<'list_event_mailbox'>['items'][number];

const SHELVES = ['pending', 'approved', 'removed'] as const;

function Promotion({ event, onClose }: { event: Letter; onClose(): void }): ReactNode {
  const { title = event.title, body, cues = [] } = event.draft ?? { body: event.body };
  const draft = useDraft(`promotion of ${event.id}`, { title, body, cues: cues.join('\n') });
  const { values, bind } = draft;
  const evidence = useOperation('read_event_mailbox', { event_id: event.id }).data?.evidence ?? [];
  return (
    <FormDialog
      look="large"
      title={t('review.make_it_a_scene')}
      submit={t('review.keep_it_as_a')}
      done={t('review.kept')}
      onClose={onClose}
      draft={draft}
      onSubmit={() =>
        call('promote_event_to_scene', { ...values, candidate_id: event.id, cues: linesOf(values.cues) })
      }
    >
      <Input label={t('review.title')} {...bind('title')} />
      <Writing label={t('review.text')} {...bind('body')} />
      <TextArea label={t('review.cues')} hint={t('review.what_should_bring_it')} {...bind('cues')} />
      {evidence.length > 0 && (
        <details>
          <summary>{t('review.what_was_said')}</summary>
          <div className="stack">
            {evidence.map((message) => (
              <Said key={message.id} message={message} />
            ))}
          </div>
        </details>
      )}
    </FormDialog>
  );
}

function Event({ event }: { event: Letter }): ReactNode {
  const [promoting, setPromoting] = useState(false);
  const { run, busy } = useAction();
  const shelve = (status: (typeof SHELVES)[number]) =>
    call('review_event_mailbox', { event_id: event.id, status });
  const move = (status: (typeof SHELVES)[number]): void =>
    run(
      () => shelve(status),
      t('review.saved'),
      () => shelve(SHELVES.find((name) => name === event.mailbox) ?? 'pending'),
    );
  return (
    <article className="card stack tight">
      <Facts item={event} />
      <h2 lang={languageOf(event.title)}>
        <MemoryLink item={event} />
      </h2>
      <Prose small text={event.body} />
      {event.unverified.length > 0 && (
        <p className="notice">{t('review.not_found_in_the', { words: event.unverified.join(' · ') })}</p>
      )}
      <div className="row answers">
        <Button busy={busy} onClick={() => setPromoting(true)}>
          {t('review.make_it_a_scene')}
        </Button>
        {event.mailbox === 'pending' ? (
          <>
            <Button look="quiet" busy={busy} onClick={() => move('approved')}>
              {t('review.let_the_assistant_write')}
            </Button>
            <Button look="quiet" busy={busy} onClick={() => move('removed')}>
              {t('review.leave_it_an_event')}
            </Button>
          </>
        ) : (
          <Button look="quiet" busy={busy} onClick={() => move('pending')}>
            {t('review.put_it_back')}
          </Button>
        )}
      </div>
      {promoting && <Promotion event={event} onClose={() => setPromoting(false)} />}
    </article>
  );
}

export function Mailbox(): ReactNode {
  const [status, setStatus] = useState<(typeof SHELVES)[number]>('pending');
  const pages = usePages(['mailbox', status], (offset) =>
    call('list_event_mailbox', { status, offset, limit: 10 }),
  );
  return (
    <>
      <Chips
        label={t('review.status')}
        value={status}
        onChange={setStatus}
        choices={SHELVES.map((name) => [name, word(name, 'mailbox')])}
      />
      <Loaded query={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={t('review.the_mailbox_is_empty')} hint={t('review.new_events_arrive_here')} />
          ) : (
            <>
              {items.map((event) => (
                <Event key={event.id} event={event} />
              ))}
              <More pages={pages} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
