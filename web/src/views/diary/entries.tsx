import { CalendarDays, Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useOperation, usePages, useSettled } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { day, longDay, moment } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Button, SearchBox } from '../../ui/controls.js';
import { Section, useParameter } from '../../ui/layout.js';
import { Empty, Loaded, More } from '../../ui/states.js';
import { Calendar } from './calendar.js';
import { Entry } from './entry.js';

function Darkroom(): ReactNode {
  return (
    <Section title={t('diary.the_darkroom')}>
      <Loaded query={useOperation('darkroom_list', {})}>
        {({ entries }) =>
          entries.length === 0 ? (
            <p className="hint">{t('diary.seal_an_entry_and')}</p>
          ) : (
            entries.map(({ id, date, author, unlock_at }) => (
              <div key={id} className="sealed row unbroken">
                <Lock />
                <div>
                  <p>{t('diary.opens_time', { time: moment(unlock_at) })}</p>
                  <p className="facts">
                    {author && <span>{author}</span>}
                    {date && day(date)}
                  </p>
                </div>
              </div>
            ))
          )
        }
      </Loaded>
    </Section>
  );
}

export function Entries(): ReactNode {
  const { today } = useVault();
  const [chosen, setChosen] = useParameter('day');
  const [typed, setTyped] = useParameter('q');
  const [shown, setShown] = useState(/^\d{4}-(0[1-9]|1[0-2])/.exec(chosen)?.[0] ?? today.slice(0, 7));
  const [calendar, setCalendar] = useState(false);
  const query = useSettled(typed.trim());
  // The entries go back in time from the month on the calendar.
  const date = chosen || (query || shown === today.slice(0, 7) ? undefined : `..${shown}`);
  const pages = usePages(['diary', query, date], async (offset) => {
    const { entries = [], total = 0 } = await call('read_diary', { query, date, offset, limit: 6 });
    return { items: entries, total };
  });
  return (
    <div className="beside first diary" data-calendar={calendar}>
      <div className="stack loose">
        <Calendar
          shown={shown}
          chosen={chosen}
          onChoose={(next) => {
            setChosen(next);
            setCalendar(false);
          }}
          onShow={(next) => {
            setShown(next);
            setChosen('');
          }}
        />
        <Darkroom />
      </div>
      <div className="stack">
        <search className="row">
          <SearchBox label={t('diary.search_the_diary')} value={typed} onChange={setTyped} />
          <Button
            look="quiet"
            icon={CalendarDays}
            label={t('diary.calendar')}
            aria-expanded={calendar}
            onClick={() => setCalendar(!calendar)}
          />
        </search>
        {chosen && (
          <div className="row spread">
            <span className="hint">{longDay(chosen)}</span>
            <Button look="quiet" onClick={() => setChosen('')}>
              {t('diary.every_day')}
            </Button>
          </div>
        )}
        <Loaded query={pages}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty
                title={query ? t('diary.no_entry_says_that') : t('diary.a_blank_page')}
                hint={query ? undefined : t('diary.write_a_few_lines')}
              />
            ) : (
              <>
                {items.map(({ id, author }) => (
                  <Entry key={id} id={id} author={author} />
                ))}
                <More pages={pages} />
              </>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
