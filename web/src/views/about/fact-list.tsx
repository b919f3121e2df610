import { CalendarOff, Eraser, Eye, EyeOff, type LucideIcon, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button, Input, Select, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Dialog } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { ForgetDialog } from '../forget/forget.js';
import { Said } from '../memories/evidence.js';

export type Fact = OutputOf<'about_read'>['facts'][number];
type Change = Omit<InputOf<'fact_change'>, 'id'>;

const STEP = 30;
const TOPICS: Fact['topic'][] = [
  'identity',
  'home',
  'work',
  'health',
  'diet',
  'people',
  'pets',
  'possessions',
  'money',
  'routine',
  'taste',
  'style',
  'plan',
  'decision',
];

function Details({ fact }: { fact: Fact }): ReactNode {
  const { about, since, until, due, holds, pinned, in_profile, source } = fact;
  return (
    <span className="facts">
      {about !== 'user' && <b>{about}</b>}
      {due ? <b>{day(due)}</b> : since && <span>{t('about.since_day', { day: day(since) })}</span>}
      {until && until !== due && <span>{t('about.until_day', { day: day(until) })}</span>}
      {source && <span>{word(source)}</span>}
      {!holds && fact.status === 'active' && <span className="tag">{t('about.no_longer_holds')}</span>}
      {fact.status === 'deleted' && <span className="tag">{word('deleted')}</span>}
      {pinned && <span className="tag good">{t('about.pinned')}</span>}
      {!in_profile && <span className="tag">{t('about.not_in_the_profile')}</span>}
    </span>
  );
}

function History({ id, onClose, children }: { id: string; onClose(): void; children: ReactNode }): ReactNode {
  return (
    <Dialog title={t('about.history_and_source')} onClose={onClose}>
      <Loaded query={useOperation('fact_history', { id })}>
        {({ facts }) => (
          <ul className="lines">
            {facts.map((fact) => (
              <li key={fact.id} className="stack tight">
                <p lang={languageOf(fact.text)}>{fact.text}</p>
                <Details fact={fact} />
                {fact.messages.map((message) => (
                  <Said key={message.id} message={message} />
                ))}
                {fact.messages.length === 0 && <p className="hint">{t('about.no_message_is_behind')}</p>}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {children}
    </Dialog>
  );
}

function Correction({
  fact: { id, rev, text, until, topic },
  onClose,
}: {
  fact: Fact;
  onClose(): void;
}): ReactNode {
  const draft = useDraft(id, { text, topic, until: until ?? '' });
  return (
    <FormDialog
      title={t('about.correct_this_fact')}
      submit={t('about.save')}
      draft={draft}
      disabled={!draft.changed}
      onSubmit={() => call('fact_change', { id, rev, ...draft.changes })}
      onClose={onClose}
    >
      <TextArea label={t('about.what_is_true')} required {...draft.bind('text')} />
      <Select
        label={t('about.topic')}
        {...draft.bind('topic')}
        choices={TOPICS.map((name) => [name, word(name, 'topic')])}
      />
      <Input
        label={t('about.last_day')}
        hint={t('about.for_a_plan_its_date')}
        type="date"
        {...draft.bind('until')}
      />
    </FormDialog>
  );
}

type Opened = 'history' | 'correction' | 'forget' | undefined;

/** Where a fact is listed, if not among those in use. */
type Place = 'hidden' | 'past' | undefined;

/** Icons in a list, and with their names in the fact's dialog, since a finger gets no tooltip. */
function Actions({
  fact,
  place,
  named,
  onOpen,
}: {
  fact: Fact;
  place: Place;
  named?: boolean;
  onOpen(what: Opened): void;
}): ReactNode {
  const { id, rev, status, pinned = false, in_profile, until, replaced_by } = fact;
  const { run, busy } = useAction();
  const change = (made: Change, done: string, undone: Change) => ({
    busy,
    onClick() {
      // A dialog would keep the offer to undo out of reach.
      onOpen(undefined);
      run(
        () => call('fact_change', { id, rev, ...made }),
        done,
        (now) => call('fact_change', { id, rev: now.rev, ...undone }),
      );
    },
  });
  const tool = (icon: LucideIcon, name: string) =>
    ({ look: 'quiet', icon, ...(named ? { children: name } : { label: name }) }) as const;
  const restore = (made: Change, undone: Change): ReactNode => (
    <Button {...change(made, t('about.restored'), undone)}>{t('about.restore')}</Button>
  );
  const [waits, isAway] = [status === 'pending', status === 'deleted' || status === 'archived'];
  return (
    <div className="row">
      {waits && (
        <Button {...change({ status: 'active' }, t('about.approved'), { status: 'pending' })}>
          {t('about.approve')}
        </Button>
      )}
      {place === 'hidden' && restore({ kept: true }, { kept: false })}
      {isAway && restore({ status: 'active' }, { status: 'deleted' })}
      {place === 'past' && !isAway && until && !replaced_by && restore({ until: '' }, { until })}
      <Button {...tool(Pencil, t('about.correct'))} onClick={() => onOpen('correction')} />
      {!waits && !place && (
        <>
          <Button
            {...tool(CalendarOff, t('about.no_longer_true'))}
            {...change({ ended: true }, t('about.ended'), { until: until ?? '' })}
          />
          <Button
            {...(pinned ? tool(PinOff, t('about.unpin')) : tool(Pin, t('about.pin')))}
            {...change({ pinned: !pinned }, t('about.saved'), { pinned, in_profile })}
          />
          <Button
            {...(in_profile
              ? tool(EyeOff, t('about.keep_out_of_the_profile'))
              : tool(Eye, t('about.allow_in_the_profile')))}
            {...change({ in_profile: !in_profile }, t('about.saved'), { in_profile })}
          />
        </>
      )}
      {!isAway && (
        <Button
          {...tool(Trash2, t('about.remove'))}
          {...change({ status: 'deleted' }, t('about.removed'), { status: waits ? 'pending' : 'active' })}
        />
      )}
      <Button {...tool(Eraser, t('forget.forget'))} onClick={() => onOpen('forget')} />
    </div>
  );
}

function FactRow({ fact, place }: { fact: Fact; place: Place }): ReactNode {
  const { id, text } = fact;
  const [open, setOpen] = useState<Opened>();
  const close = (): void => setOpen(undefined);
  return (
    <li className="fact">
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen('history')}>
        <span lang={languageOf(text)}>{text}</span>
        <Details fact={fact} />
      </button>
      <Actions fact={fact} place={place} onOpen={setOpen} />
      {open === 'forget' && <ForgetDialog what={{ identifiers: [id] }} onClose={close} />}
      {open === 'history' && (
        <History id={id} onClose={close}>
          <Actions named fact={fact} place={place} onOpen={setOpen} />
        </History>
      )}
      {open === 'correction' && <Correction fact={fact} onClose={close} />}
    </li>
  );
}

export function FactList({
  facts,
  place,
  atFirst = STEP,
}: {
  facts: Fact[];
  place?: Place;
  atFirst?: number;
}): ReactNode {
  const [shown, setShown] = useState(atFirst);
  return (
    <ul className="lines">
      {facts.slice(0, shown).map((fact) => (
        <FactRow key={fact.id} fact={fact} place={place} />
      ))}
      {facts.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown + STEP)}>
            {t('common.show_more')}
          </Button>
        </li>
      )}
    </ul>
  );
}

export const withIds = (facts: Fact[], ids: string[]): Fact[] =>
  ids.flatMap((id) => facts.find((fact) => fact.id === id) ?? []);

export const withWords = (facts: Fact[], words: string): Fact[] =>
  facts.filter(({ text, about }) =>
    `${about === 'user' ? '' : about} ${text}`.toLowerCase().includes(words.trim().toLowerCase()),
  );

/** On a person's page. */
export function FactsAbout({ name }: { name: string }): ReactNode {
  return (
    <Loaded query={useOperation('fact_list', { about: name, limit: 1000 })}>
      {({ facts }) => <FactList facts={facts} />}
    </Loaded>
  );
}
