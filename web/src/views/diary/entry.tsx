import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { call, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { longDay, shifted } from '../../text/dates.js';
import { languageOf, t } from '../../text/words.js';
import { Input } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Loaded } from '../../ui/states.js';
import { Writing } from '../../ui/writing.js';
import { Remarks } from '../memories/remarks.js';

export function Entry({ id, author }: { id: string; author: string | null }): ReactNode {
  const query = useOperation('read_memory', { identifier: id });
  return (
    <article className="card stack entry">
      <Loaded query={query}>
        {({ title, date, body }) => (
          <>
            <header className="row spread unbroken">
              <div>
                <p className="facts">
                  {date && <time dateTime={date}>{longDay(date)}</time>}
                  {author}
                </p>
                {title !== date && !body.startsWith(title.replace(/…$/, '')) && (
                  <h2 lang={languageOf(title)}>{title}</h2>
                )}
              </div>
              <Link
                className="button quiet icon-only"
                to={pathTo({ id, kind: 'diary' })}
                aria-label={t('diary.edit_name', { name: title })}
              >
                <Pencil />
              </Link>
            </header>
            <Prose text={body} />
            {query.data && <Remarks memory={query.data} />}
          </>
        )}
      </Loaded>
    </article>
  );
}

export function NewEntry({ day, onClose }: { day: string; onClose(): void }): ReactNode {
  const { today } = useVault();
  // An entry that is begun before midnight stays that day's.
  const [date] = useState(day || today);
  const draft = useNewDraft(`diary ${day}`, { title: '', content: '', date, unlock_at: '' });
  const { values, bind } = draft;
  const sealed = values.unlock_at !== '';
  return (
    <FormDialog
      look="large"
      title={t('diary.a_diary_entry')}
      submit={sealed ? t('diary.seal_it') : t('diary.keep_it')}
      done={sealed ? t('diary.sealed') : t('diary.kept')}
      disabled={!values.content.trim()}
      draft={draft}
      onSubmit={() => call('write_diary', values)}
      onClose={onClose}
    >
      <Input label={t('diary.title')} {...bind('title')} />
      <Writing label={t('diary.text')} hint={t('diary.how_was_the_day')} {...bind('content')} />
      <div className="fields">
        <Input label={t('diary.day')} type="date" required {...bind('date')} />
        <Input
          label={t('diary.seal_it_until')}
          type="date"
          min={shifted(today, { days: 1 })}
          {...bind('unlock_at')}
        />
      </div>
      {sealed && (
        <p className="notice">{t('diary.until_day_nobody_can', { day: longDay(values.unlock_at) })}</p>
      )}
    </FormDialog>
  );
}
