import { MoonStar } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useOperation } from '../../api/queries.js';
import { longDay } from '../../text/dates.js';
import { languageOf, t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

const STEP = 10;

export function Dreams(): ReactNode {
  const [limit, setLimit] = useState(STEP);
  return (
    <Loaded query={useOperation('dream_read', { limit }, { steady: true })}>
      {({ dreams, total }) =>
        total === 0 ? (
          <Empty title={t('diary.no_dreams_yet')} hint={t('diary.with_dreams_switched_on')}>
            <Link className="button" to="/settings/switches">
              {t('diary.switches')}
            </Link>
          </Empty>
        ) : (
          <>
            <div className="pair">
              {dreams.map(({ id, title, date, body }) => (
                <article key={id} className="card stack tight dream">
                  <p className="facts">
                    <span>
                      <MoonStar />
                      {t('diary.imagined_not_remembered')}
                    </span>
                    {date && longDay(date)}
                  </p>
                  <h2 lang={languageOf(title)}>
                    <Link className="plain" to={pathTo({ id, kind: 'dream' })}>
                      {title}
                    </Link>
                  </h2>
                  <Prose small text={body} />
                </article>
              ))}
            </div>
            {total > limit && (
              <div className="row centred">
                <Button look="quiet" onClick={() => setLimit(Math.min(1000, limit + STEP))}>
                  {t('common.show_more')}
                </Button>
              </div>
            )}
          </>
        )
      }
    </Loaded>
  );
}
