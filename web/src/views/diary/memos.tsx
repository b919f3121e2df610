import { Check, Pencil, Plus, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { day } from '../../text/dates.js';
import { preferences } from '../../text/preferences.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, Input, Select, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

type Memo = OutputOf<'memo_create'>;

const STATUSES = ['active', 'done', 'archived', 'deleted'] as const;
const RULES = ['every_n_rounds', 'daily', 'morning_evening', 'once'] as const;

function MemoForm({ memo, onClose }: { memo: Partial<Memo>; onClose(): void }): ReactNode {
  const draft = useDraft(memo.id ?? `new memo in ${preferences.space.get() || 'main'}`, {
    content: memo.content ?? '',
    repeat_rule: memo.repeat_rule ?? 'daily',
    interval_rounds: String(memo.interval_rounds ?? 6),
    start_at: memo.start_at?.slice(0, 10) ?? '',
    end_at: memo.end_at?.slice(0, 10) ?? '',
  });
  const { today } = useVault();
  const { values, bind } = draft;
  const { interval_rounds, ...changes } = draft.changes;
  const rounds =
    values.repeat_rule === 'every_n_rounds' && interval_rounds ? Number(interval_rounds) : undefined;
  const save = () =>
    memo.id
      ? call('memo_update', {
          memo_id: memo.id,
          rev: memo.rev,
          ...changes,
          interval_rounds: rounds,
          status: memo.status === 'done' && changes.content ? 'active' : undefined,
        })
      : call('memo_create', { ...values, interval_rounds: rounds });
  return (
    <FormDialog
      title={word('memo')}
      submit={t('diary.save')}
      done={t('diary.saved')}
      disabled={!values.content.trim()}
      draft={draft}
      onClose={onClose}
      onSubmit={save}
    >
      <TextArea label={t('diary.what_should_your_assistant')} {...bind('content')} />
      <div className="fields">
        <Select
          label={t('diary.how_often')}
          {...bind('repeat_rule')}
          choices={[...new Set([...RULES, values.repeat_rule])].map((name) => [name, word(name, 'repeat')])}
        />
        {values.repeat_rule === 'every_n_rounds' && (
          <Input
            label={t('diary.turns_in_between')}
            type="number"
            min={1}
            required
            {...bind('interval_rounds')}
          />
        )}
      </div>
      <div className="fields">
        <Input label={t('diary.from')} type="date" {...bind('start_at')} />
        <Input
          label={t('diary.until')}
          type="date"
          min={values.end_at === memo.end_at?.slice(0, 10) && !draft.changed ? undefined : today}
          {...bind('end_at')}
        />
      </div>
    </FormDialog>
  );
}

function MemoCard({ memo, onEdit }: { memo: Memo; onEdit(): void }): ReactNode {
  const { id, title, status, end_at, delivered } = memo;
  const { today } = useVault();
  const { run, busy } = useAction();
  const expired = end_at !== undefined && end_at.slice(0, 10) < today;
  const update = (change: Partial<InputOf<'memo_update'>>) => call('memo_update', { memo_id: id, ...change });
  const end = (next: 'done' | 'deleted', done: string): void =>
    run(
      () => update({ status: next }),
      done,
      () => update({ status: STATUSES.find((name) => name === status) }),
    );
  return (
    <article className="card stack tight memo">
      <Prose small text={memo.content} />
      <div className="row last">
        <p className="facts grow">
          <span className="tag">{status === 'active' ? word(memo.repeat_rule, 'repeat') : word(status)}</span>
          {end_at && <span>{t('diary.until_day', { day: day(end_at) })}</span>}
          {delivered > 0 ? t('diary.shown_n_time', { n: delivered }) : t('diary.not_shown_yet')}
        </p>
        <div className="row tools">
          <Button look="quiet" icon={Pencil} label={t('diary.edit_name', { name: title })} onClick={onEdit} />
          {status === 'active' ? (
            <Button
              look="quiet"
              icon={Check}
              label={t('diary.done_content', { content: title })}
              busy={busy}
              onClick={() => end('done', t('diary.done'))}
            />
          ) : (
            <Button
              look="quiet"
              icon={RotateCcw}
              label={t('diary.remind_again_of', { name: title })}
              busy={busy}
              onClick={() =>
                run(
                  () => update({ status: 'active', end_at: expired ? '' : undefined }),
                  t('diary.it_will_come_up'),
                )
              }
            />
          )}
          {status !== 'deleted' && (
            <Button
              look="quiet"
              icon={Trash2}
              label={t('settings.remove_item', { item: title })}
              busy={busy}
              onClick={() => end('deleted', t('settings.removed'))}
            />
          )}
        </div>
      </div>
    </article>
  );
}

export function Memos(): ReactNode {
  const { features } = useVault().shared;
  const [status, setStatus] = useState<'active' | 'all' | 'deleted'>('active');
  const [editing, setEditing] = useState<Partial<Memo>>();
  const all = useOperation('memo_list', !!editing?.id && { status: 'all', limit: 1000 }).data?.memos;
  const query = useOperation('memo_list', { status, limit: 200 });
  return (
    <>
      <div className="row spread">
        <Chips
          label={t('diary.status')}
          value={status}
          onChange={setStatus}
          choices={[
            ['active', word('active')],
            ['all', t('diary.all')],
            ['deleted', word('deleted')],
          ]}
        />
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('diary.leave_a_memo')}
        </Button>
      </div>
      {!features.memos && (
        <p className="notice">
          {t('diary.memos_are_switched_off')} <Link to="/settings/switches">{t('diary.switches')}</Link>
        </p>
      )}
      <Loaded query={query}>
        {({ memos }) =>
          memos.length === 0 ? (
            <Empty title={t('diary.no_memos')} hint={t('diary.a_memo_is_a')} />
          ) : (
            <div className="pair">
              {memos.map((memo) => (
                <MemoCard key={memo.id} memo={memo} onEdit={() => setEditing(memo)} />
              ))}
            </div>
          )
        }
      </Loaded>
      {editing && (
        <MemoForm
          memo={all?.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
