import { CalendarOff, Eraser, Eye, EyeOff, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button, Input, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Dialog } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { ForgetDialog } from '../forget/forget.js';
import { Said } from '../memories/evidence.js';

export type Fact = OutputOf<'about_read'>['facts'][number];
type Change = Omit<InputOf<'fact_change'>, 'id'>;

const STEP = 30;

function Details({ fact }: { fact: Fact }): ReactNode {
  const { about, since, until, due, holds, pinned, in_profile, source } = fact;
  return (
    <span className="facts">
      {about !== 'user' && <b>{about}</b>}
      {due ? <b>{day(due)}</b> : since && <span>{t('about.since_day', { day: day(since) })}</span>}
      {until && until !== due && <span>{t('about.until_day', { day: day(until) })}</span>}
      {source && <span>{word(source)}</span>}
      {!holds && fact.status === 'active' && <span className="tag">{t('about.no_longer_holds')}</span>}
      {pinned && <span className="tag good">{t('about.pinned')}</span>}
      {!in_profile && <span className="tag">{t('about.not_in_the_profile')}</span>}
    </span>
  );
}

function History({ id, onClose }: { id: string; onClose(): void }): ReactNode {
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
    </Dialog>
  );
}

function Correction({ fact: { id, rev, text, until }, onClose }: { fact: Fact; onClose(): void }): ReactNode {
  const draft = useDraft(id, { text, until: until ?? '' });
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
      <Input
        label={t('about.last_day')}
        hint={t('about.for_a_plan_its_date')}
        type="date"
        {...draft.bind('until')}
      />
    </FormDialog>
  );
}

function FactRow({ fact, isHidden }: { fact: Fact; isHidden: boolean }): ReactNode {
  const { id, rev, text, status, pinned = false, in_profile, until } = fact;
  const [open, setOpen] = useState<'history' | 'correction' | 'forget'>();
  const { run, busy } = useAction();
  const change = (made: Change, done: string, undone: Change) => ({
    busy,
    onClick: () =>
      run(
        () => call('fact_change', { id, rev, ...made }),
        done,
        (now) => call('fact_change', { id, rev: now.rev, ...undone }),
      ),
  });
  const waits = status === 'pending';
  return (
    <li className="fact">
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen('history')}>
        <span lang={languageOf(text)}>{text}</span>
        <Details fact={fact} />
      </button>
      <div className="row">
        {waits && (
          <Button {...change({ status: 'active' }, t('about.approved'), { status: 'pending' })}>
            {t('about.approve')}
          </Button>
        )}
        {isHidden && (
          <Button {...change({ kept: true }, t('about.restored'), { kept: false })}>
            {t('about.restore')}
          </Button>
        )}
        <Button look="quiet" icon={Pencil} label={t('about.correct')} onClick={() => setOpen('correction')} />
        {!waits && !isHidden && (
          <>
            <Button
              look="quiet"
              icon={CalendarOff}
              label={t('about.no_longer_true')}
              {...change({ ended: true }, t('about.ended'), { until: until ?? '' })}
            />
            <Button
              look="quiet"
              icon={pinned ? PinOff : Pin}
              label={pinned ? t('about.unpin') : t('about.pin')}
              {...change({ pinned: !pinned }, t('about.saved'), { pinned, in_profile })}
            />
            <Button
              look="quiet"
              icon={in_profile ? EyeOff : Eye}
              label={in_profile ? t('about.keep_out_of_the_profile') : t('about.allow_in_the_profile')}
              {...change({ in_profile: !in_profile }, t('about.saved'), { in_profile })}
            />
          </>
        )}
        <Button
          look="quiet"
          icon={Trash2}
          label={t('about.remove')}
          {...change({ status: 'deleted' }, t('about.removed'), { status: waits ? 'pending' : 'active' })}
        />
        <Button look="quiet" icon={Eraser} label={t('forget.forget')} onClick={() => setOpen('forget')} />
      </div>
      {open === 'forget' && <ForgetDialog what={{ identifiers: [id] }} onClose={() => setOpen(undefined)} />}
      {open === 'history' && <History id={id} onClose={() => setOpen(undefined)} />}
      {open === 'correction' && <Correction fact={fact} onClose={() => setOpen(undefined)} />}
    </li>
  );
}

export function FactList({
  facts,
  isHidden = false,
  atFirst = STEP,
}: {
  facts: Fact[];
  isHidden?: boolean;
  atFirst?: number;
}): ReactNode {
  const [shown, setShown] = useState(atFirst);
  return (
    <ul className="lines">
      {facts.slice(0, shown).map((fact) => (
        <FactRow key={fact.id} fact={fact} isHidden={isHidden} />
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
