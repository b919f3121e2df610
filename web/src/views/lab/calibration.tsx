import { ThumbsDown, ThumbsUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { setSetting } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Activities } from '../../ui/activities.js';
import { Button } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';

/** Says whether a candidate would have helped with this message. */
export function Marks({ query, id }: { query: string; id: string }): ReactNode {
  const [useful, setUseful] = useState<boolean>();
  const { run } = useAction();
  const mark = (value: boolean): void =>
    run(() => call('recall_feedback', { query, id, useful: value }).then(() => setUseful(value)));
  return (
    <div className="marks">
      <Button
        look="quiet"
        icon={ThumbsUp}
        label={t('lab.useful_here')}
        aria-pressed={useful === true}
        onClick={() => mark(true)}
      />
      <Button
        look="quiet"
        icon={ThumbsDown}
        label={t('lab.not_useful_here')}
        aria-pressed={useful === false}
        onClick={() => mark(false)}
      />
    </div>
  );
}

export function Calibration(): ReactNode {
  const [fit, setFit] = useState<OutputOf<'calibrate'>>();
  const { run, busy } = useAction();
  const activities = useOperation('vault_status', busy && {}, { everyMs: 700 }).data?.activities ?? [];
  const changes = fit?.thresholds.filter(({ current, fitted }) => current !== fitted) ?? [];
  async function adopt(): Promise<void> {
    for (const { setting, fitted } of changes) await setSetting(`recall.${setting}`, fitted);
    setFit(undefined);
  }
  return (
    <Section card title={t('lab.fit_the_thresholds_to')} hint={t('lab.if_too_much_comes')}>
      {!fit && (
        <ol className="recipe">
          <li>
            <Link to="/lab">{t('lab.try_a_few_messages')}</Link>
          </li>
          <li>{t('lab.give_a_thumb_up')}</li>
          <li>{t('lab.calibrate_you_see_the')}</li>
        </ol>
      )}
      {busy && <Activities activities={activities} />}
      {fit && (
        <div className="inset stack tight" role="status">
          <p className="hint">{t('lab.with_n_mark_of', { n: fit.marks })}</p>
          <ul className="lines">
            {fit.thresholds.map(({ setting, current, fitted, pairs, errors_now, errors_fitted }) => (
              <li key={setting} className="row">
                <div className="grow">
                  {word(setting)}
                  <p className="hint">
                    {t('lab.mistakes_in_pairs_trials', { pairs, errors_now, errors_fitted })}
                  </p>
                </div>
                <span className={current === fitted ? 'tag' : 'tag good'}>
                  {current.toFixed(2)} → {fitted.toFixed(2)}
                </span>
              </li>
            ))}
          </ul>
          {changes.length === 0 && <p className="notice good">{t('lab.nothing_needs_to_change')}</p>}
        </div>
      )}
      <div className="row">
        <Button
          look={fit ? undefined : 'primary'}
          busy={busy}
          onClick={() => run(async () => setFit(await call('calibrate', {})))}
        >
          {t('lab.calibrate')}
        </Button>
        {changes.length > 0 && (
          <Button look="primary" busy={busy} onClick={() => run(adopt, t('lab.saved'))}>
            {t('lab.save_these_thresholds')}
          </Button>
        )}
      </div>
    </Section>
  );
}
