import { Check, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { day } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, Input, Select, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

type Memo = OutputOf<'memo_create'>;

const RULES = ['every_n_rounds', 'daily', 'morning_evening', 'once'] as const;

function MemoForm({ memo, onClose }: { memo: Partial<Memo>; onClose(): void }): ReactNode {
  const [content, setContent] = useState(memo.content ?? '');
  const [rule, setRule] = useState(memo.repeat_rule ?? 'daily');
  const [rounds, setRounds] = useState(String(memo.interval_rounds ?? 6));
  // A time of day is kept unless its day is changed.
  const [span, setSpan] = useState<{ start_at?: string; end_at?: string }>({});
  const fields = { content, repeat_rule: rule, interval_rounds: Number(rounds), ...span };
  return (
    <FormDialog
      title={word('memo')}
      submit={t('diary.save')}
      done={t('diary.saved')}
      disabled={!content.trim()}
      onClose={onClose}
      onSubmit={() =>
        memo.id ? call('memo_update', { memo_id: memo.id, ...fields }) : call('memo_create', fields)
      }
    >
      <TextArea label={t('diary.what_should_your_assistant')} value={content} onChange={setContent} />
      <div className="fields">
        <Select
          label={t('diary.how_often')}
          value={rule}
          onChange={setRule}
          choices={[...new Set([...RULES, rule])].map((name) => [name, word(name, 'repeat')])}
        />
        {rule === 'every_n_rounds' && (
          <Input
            label={t('diary.turns_in_between')}
            type="number"
            min={1}
            required
            value={rounds}
            onChange={setRounds}
          />
        )}
      </div>
      <div className="fields">
        <Input
          label={t('diary.from')}
          type="date"
          value={(span.start_at ?? memo.start_at ?? '').slice(0, 10)}
          onChange={(start_at) => setSpan({ ...span, start_at })}
        />
        <Input
          label={t('diary.until')}
          type="date"
          value={(span.end_at ?? memo.end_at ?? '').slice(0, 10)}
          onChange={(end_at) => setSpan({ ...span, end_at })}
        />
      </div>
    </FormDialog>
  );
}

export function Memos(): ReactNode {
  const { features } = useVault().shared;
  const [status, setStatus] = useState<'active' | 'all'>('active');
  const [editing, setEditing] = useState<Partial<Memo>>();
  const query = useOperation('memo_list', { status, limit: 200 });
  const { run, busy } = useAction();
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
                <article key={memo.id} className="card stack tight memo">
                  <Prose small text={memo.content} />
                  <div className="row last">
                    <p className="facts grow">
                      <span className="tag">
                        {memo.status === 'active' ? word(memo.repeat_rule, 'repeat') : word(memo.status)}
                      </span>
                      {memo.end_at && <span>{t('diary.until_day', { day: day(memo.end_at) })}</span>}
                      {memo.delivered > 0
                        ? t('diary.shown_n_time', { n: memo.delivered })
                        : t('diary.not_shown_yet')}
                    </p>
                    <Button
                      look="quiet"
                      icon={Pencil}
                      label={t('diary.edit_name', { name: memo.title })}
                      onClick={() => setEditing(memo)}
                    />
                    {memo.status === 'active' && (
                      <Button
                        look="quiet"
                        icon={Check}
                        label={t('diary.done_content', { content: memo.title })}
                        busy={busy}
                        onClick={() =>
                          run(
                            () => call('memo_update', { memo_id: memo.id, status: 'done' }),
                            t('diary.done'),
                          )
                        }
                      />
                    )}
                  </div>
                </article>
              ))}
            </div>
          )
        }
      </Loaded>
      {editing && <MemoForm memo={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
