import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { phrase, t, word } from '../../text/words.js';
import { pathTo } from '../../ui/memory-list.js';

export type Trace = OutputOf<'hook_recall'>['debug'];
type Decision = Trace['stages'][number]['decisions'][number];

/** What a stage decides by. Every other number is a signal that went into one of these. */
const SCORES = ['score', 'need', 'relevance', 'keyword', 'body', 'cue', 'skip', 'recall'];

function Verdict({
  decision: { id, title, kept, reason, scores = {} },
  marks,
}: {
  decision: Decision;
  marks: ReactNode;
}): ReactNode {
  const all = Object.entries(scores);
  const signals = all.filter(([name, value]) => !SCORES.includes(name) && name !== 'base' && value !== 0);
  return (
    <li className="verdict" data-kept={kept}>
      {kept ? (
        <Check role="img" aria-label={t('lab.kept')} />
      ) : (
        <X role="img" aria-label={t('lab.dropped')} />
      )}
      <div>
        {id && <Link to={pathTo({ id, kind: '' })}>{title ?? id}</Link>}
        <p className="hint">{phrase(reason)}</p>
        <p className="facts">
          {all
            .filter(([name]) => SCORES.includes(name))
            .map(([name, score]) => (
              <span key={name}>
                {word(name, 'score')}
                <i className="gauge">
                  <i style={{ width: `${100 * Math.min(1, Math.max(0, score))}%` }} />
                </i>
                {score.toFixed(2)}
              </span>
            ))}
        </p>
        {signals.length > 0 && (
          <details className="hint">
            <summary>{t('lab.what_went_into_it')}</summary>
            <p className="facts">
              {signals.map(([name, value]) => (
                <span key={name}>
                  {word(name, 'score')} {value.toFixed(2)}
                </span>
              ))}
            </p>
          </details>
        )}
      </div>
      {marks}
    </li>
  );
}

/** What each stage of one recall kept or dropped, and why. `marks` adds controls to the candidates that were judged. */
export function Stages({ trace, marks }: { trace: Trace; marks?: (id: string) => ReactNode }): ReactNode {
  return (
    <ol className="timeline">
      {trace.stages.map(({ stage, decisions }) => {
        const judged = decisions.filter(({ id }) => id !== undefined || stage === 'route');
        const kept = judged.filter((decision) => decision.kept).length;
        const dropped = judged.length - kept;
        const sum =
          stage === 'route'
            ? kept
              ? t('lab.worth_a_search')
              : t('lab.skipped')
            : stage === 'eligibility'
              ? t('lab.n_turned_away', { n: dropped })
              : t('lab.kept_of_n_kept', { kept, n: judged.length });
        return (
          <li key={stage}>
            <details open={stage === 'admission' || trace.stages.length === 1}>
              <summary>
                <b>{word(stage, 'stage')}</b> · {sum}
              </summary>
              <ul className="stack tight">
                {decisions.map((decision) => (
                  <Verdict
                    key={`${decision.id} ${decision.reason}`}
                    decision={decision}
                    marks={stage === 'admission' && decision.id && marks?.(decision.id)}
                  />
                ))}
              </ul>
            </details>
          </li>
        );
      })}
    </ol>
  );
}
