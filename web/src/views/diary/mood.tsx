import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { useOperation } from '../../api/queries.js';
import { moment, shortDay } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Section } from '../../ui/layout.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';

type Reading = OutputOf<'mood_read'>['readings'][number];

const READINGS = 120;
const levelsOf = ({ affect, relationship }: Pick<Reading, 'affect' | 'relationship'>) => ({
  ...affect,
  ...relationship,
});

/** A smooth line through the readings. It is level at each turn, so it never overshoots them. */
function curve(readings: Reading[], name: string): string {
  const [first, last] = [readings[0], readings.at(-1)].map((reading) => Date.parse(reading?.time ?? ''));
  const points = readings.map((reading) => ({
    x: (100 * (Date.parse(reading.time) - (first ?? 0))) / ((last ?? 0) - (first ?? 0) || 1),
    y: 100 * (1 - (levelsOf(reading)[name] ?? 0)),
  }));
  function slope(i: number): number {
    const [a, b, c] = [points[i - 1], points[i], points[i + 1]];
    if (!a || !b || !c) return 0;
    const [into, out] = [(b.y - a.y) / (b.x - a.x), (c.y - b.y) / (c.x - b.x)];
    return into * out > 0 && Number.isFinite(into * out) ? 2 / (1 / into + 1 / out) : 0;
  }
  if (points.length === 1) return `M0 ${points[0]?.y}H100`;
  return points
    .map(({ x, y }, i) => {
      const before = points[i - 1];
      if (!before) return `M${x} ${y}`;
      const reach = (x - before.x) / 3;
      return `C${before.x + reach} ${before.y + reach * slope(i - 1)} ${x - reach} ${y - reach * slope(i)} ${x} ${y}`;
    })
    .join('');
}

function Chart({ mood }: { mood: OutputOf<'mood_read'> }): ReactNode {
  const [shown, setShown] = useState(['valence', 'tenderness', 'trust']);
  const levels = Object.entries(levelsOf(mood)).map(([name, level], i) => ({
    name,
    level,
    colour: `oklch(0.62 0.12 ${(160 + 105 * i) % 360})`,
  }));
  const readings = mood.readings.toReversed();
  return (
    <div className="card stack">
      <figure className="chart">
        <div className="hint">
          <span>1</span>
          <span>0.5</span>
          <span>0</span>
        </div>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={t('diary.the_mood_over_its', { n: readings.length })}
        >
          <path className="rule" d="M0 0H100M0 50H100M0 100H100" />
          {levels
            .filter(({ name }) => shown.includes(name))
            .map(({ name, colour }) => (
              <path key={name} d={curve(readings, name)} stroke={colour} />
            ))}
        </svg>
        <figcaption className="row spread hint">
          <span>{shortDay(readings[0]?.time ?? '')}</span>
          <span>{shortDay(readings.at(-1)?.time ?? '')}</span>
        </figcaption>
      </figure>
      <fieldset className="chips legend" aria-label={t('diary.lines_to_show')}>
        {levels.map(({ name, level, colour }) => (
          <button
            key={name}
            type="button"
            aria-pressed={shown.includes(name)}
            onClick={() =>
              setShown(shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name])
            }
          >
            <i style={{ background: colour }} />
            {word(name, 'mood')} {level.toFixed(2)}
          </button>
        ))}
      </fieldset>
    </div>
  );
}

export function Mood(): ReactNode {
  return (
    <Loaded query={useOperation('mood_read', { limit: READINGS })}>
      {(mood) =>
        mood.total === 0 ? (
          <Empty title={t('diary.no_mood_is_recorded')} hint={t('diary.with_mood_switched_on')}>
            <Link className="button" to="/settings/switches">
              {t('diary.switches')}
            </Link>
          </Empty>
        ) : (
          <>
            <Chart mood={mood} />
            <Section title={t('diary.passing_thoughts')}>
              <ol className="timeline">
                {mood.readings
                  .filter(({ thought }) => thought)
                  .slice(0, 8)
                  .map(({ time, thought }) => (
                    <li key={time + thought}>
                      <span className="hint">{moment(time)}</span>
                      <Prose small text={thought} />
                    </li>
                  ))}
              </ol>
            </Section>
          </>
        )
      }
    </Loaded>
  );
}
