import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { longDay, month, shifted, weekday } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';

interface Props {
  /** `YYYY-MM`. */
  shown: string;
  chosen: string;
  onShow(month: string): void;
  onChoose(day: string): void;
}

export function Calendar({ shown, chosen, onShow, onChoose }: Props): ReactNode {
  const { today } = useVault();
  const entries = useOperation('read_diary', { date: shown, limit: 1000 }).data?.entries;
  const written = new Set(entries?.map(({ date }) => date));
  const first = `${shown}-01`;
  const sinceMonday = (new Date(first).getUTCDay() + 6) % 7;
  const days = Array.from({ length: 37 }, (_, i) => shifted(first, { days: i - sinceMonday }));
  const turn = (months: number): void => onShow(shifted(first, { months }).slice(0, 7));
  return (
    <section className="card calendar" aria-label={t('diary.calendar')}>
      <header className="row spread">
        <Button
          look="quiet"
          icon={ChevronLeft}
          label={t('diary.the_month_before')}
          onClick={() => turn(-1)}
        />
        <h2 className="small-title" aria-live="polite">
          {month(shown)}
        </h2>
        <Button look="quiet" icon={ChevronRight} label={t('diary.the_month_after')} onClick={() => turn(1)} />
      </header>
      <div>
        {days.slice(0, 7).map((day) => (
          <span key={day} className="hint" aria-hidden="true">
            {weekday(day)}
          </span>
        ))}
        {days
          .filter((day) => day.slice(0, 7) <= shown)
          .map((day) =>
            day < first ? (
              <span key={`before ${day}`} />
            ) : (
              <button
                key={`on ${day}`}
                type="button"
                data-written={written.has(day)}
                aria-pressed={day === chosen}
                aria-current={day === today ? 'date' : undefined}
                aria-label={
                  written.has(day) ? t('diary.day_with_an_entry', { day: longDay(day) }) : longDay(day)
                }
                onClick={() => onChoose(day === chosen ? '' : day)}
              >
                {Number(day.slice(8))}
              </button>
            ),
          )}
      </div>
    </section>
  );
}
