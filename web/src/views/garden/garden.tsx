import { ChevronLeft, ChevronRight, Pause, Play, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Link, useNavigationType } from 'react-router';
import { useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { month } from '../../text/dates.js';
import { languageOf, t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Flower } from '../../ui/flower.js';
import { useTitle } from '../../ui/layout.js';
import { Facts, pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';
import { countBehind, type Painter, type Plant, planGarden, type Seed } from './plan.js';
import { stillPainter } from './still-painter.js';
import { beginWalk, ENTRANCE, type Spot, type Visitor, type Walk } from './walk.js';

async function livingPainterOn(canvas: HTMLCanvasElement): Promise<Painter | undefined> {
  const context = canvas.getContext('webgl2', { antialias: false, depth: false });
  return context ? (await import('./living-painter.js')).livingPainter(canvas, context) : undefined;
}

function Bloom({
  plant,
  related,
  onVisit,
  onClose,
}: {
  plant: Plant;
  related: Plant[];
  onVisit(plant: Plant): void;
  onClose(): void;
}): ReactNode {
  const memory = useOperation('read_memory', { identifier: plant.id });
  return (
    <section
      data-side={plant.x > 0 ? 'left' : 'right'}
      className="bloom card stack tight"
      aria-label={plant.title}
    >
      <div className="row spread">
        <Facts item={plant} />
        <Button look="quiet" icon={X} label={t('common.close')} onClick={onClose} />
      </div>
      <h2 lang={languageOf(plant.title)}>{plant.title}</h2>
      <Loaded query={memory}>{({ body }) => <Prose small text={body} />}</Loaded>
      {related.map((other) => (
        <button key={other.id} type="button" className="memory-link" onClick={() => onVisit(other)}>
          <Flower kind={other.kind} domain={other.domain} />
          {other.title}
        </button>
      ))}
      <Link to={pathTo(plant)}>{t('garden.open_this_memory')}</Link>
    </section>
  );
}

/** Where the last visit ended, for coming back from a memory. */
let left: { spot: Spot; chosenId?: string | undefined; still?: boolean } = { spot: ENTRANCE };

function Beds({ seeds }: { seeds: Seed[] }): ReactNode {
  const { today } = useVault();
  const plants = useMemo(() => planGarden(seeds, today), [seeds, today]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const start = useNavigationType() === 'POP' ? left : { spot: ENTRANCE };
  const [still, setStill] = useState(start.still ?? matchMedia('(prefers-reduced-motion: reduce)').matches);
  const [walk, setWalk] = useState<Walk>();
  const [spot, setSpot] = useState(start.spot);
  const [chosenId, setChosenId] = useState(start.chosenId);
  const [pointed, setPointed] = useState<Parameters<Visitor['point']>[0]>();
  const chosen = useMemo(() => plants.find(({ id }) => id === chosenId), [plants, chosenId]);
  const relations = useOperation(
    'relation_list',
    chosen?.kind === 'scene' && { scene: chosen.id, states: ['accepted'] },
  ).data?.relations;
  const related = useMemo(() => {
    const ends = new Set(relations?.flatMap(({ from, to }) => [from.id, to.id]));
    return plants.filter((plant) => plant !== chosen && ends.has(plant.id));
  }, [plants, chosen, relations]);

  useEffect(() => {
    left = { spot, chosenId, still };
  }, [spot, chosenId, still]);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const giveUp = (): void => setStill(true);
    const begun = (still ? Promise.resolve(stillPainter(element)) : livingPainterOn(element))
      .then(
        (painter) =>
          painter &&
          beginWalk(
            element,
            painter,
            {
              choose: (plant) => setChosenId(plant?.id),
              point: setPointed,
              moved: setSpot,
            },
            left.spot,
          ),
      )
      .catch(() => undefined);
    void begun.then((started) => (started ? setWalk(started) : giveUp()));
    element.addEventListener('webglcontextlost', giveUp);
    return () => {
      element.removeEventListener('webglcontextlost', giveUp);
      void begun.then((started) => started?.end());
    };
  }, [still]);
  useEffect(() => walk?.plant(plants), [walk, plants]);
  useEffect(() => walk?.mark(chosen, related), [walk, chosen, related]);

  const at = Math.min(plants.length - 1, countBehind(plants, spot.z));
  const here = month(plants[at]?.date ?? today);
  function visit(plant: Plant | undefined): void {
    if (!plant) return;
    setChosenId(plant.id);
    // Far enough back that the bloom stands clear of its card.
    walk?.goTo(plant.z, plant.x * 0.7, 2.5);
  }
  const step = (by: number): void => visit(plants[chosen ? plants.indexOf(chosen) + by : at]);

  return (
    <>
      <canvas
        key={String(still)}
        ref={canvas}
        role="img"
        data-painter={walk && (still ? 'still' : 'living')}
        className={pointed && 'pointing'}
        aria-label={t('garden.a_garden_at_night')}
      />
      {pointed && (
        <span className="pointed" style={{ left: pointed.left, top: pointed.top }}>
          {pointed.title}
        </span>
      )}
      <div className="stroll row">
        <Button look="quiet" icon={ChevronLeft} label={t('garden.earlier_flower')} onClick={() => step(-1)} />
        <label className="grow">
          <span>{here}</span>
          <input
            type="range"
            min={0}
            max={plants.length - 1}
            value={at}
            aria-label={t('garden.walk_through_time')}
            aria-valuetext={here}
            onChange={({ target }) => walk?.goTo(plants[target.valueAsNumber]?.z ?? 0)}
          />
        </label>
        <Button look="quiet" icon={ChevronRight} label={t('garden.later_flower')} onClick={() => step(1)} />
        <Button
          look="quiet"
          icon={still ? Play : Pause}
          label={still ? t('garden.let_it_rain') : t('garden.hold_still')}
          onClick={() => setStill(!still)}
        />
      </div>
      <div aria-live="polite">
        {chosen && (
          <Bloom plant={chosen} related={related} onVisit={visit} onClose={() => setChosenId(undefined)} />
        )}
      </div>
    </>
  );
}

export default function Garden(): ReactNode {
  const query = useOperation('garden_list', {});
  const { total = 0, flowers = [] } = query.data ?? {};
  useTitle(t('common.garden'));
  return (
    <div className="garden">
      <header>
        <h1>{t('common.garden')}</h1>
        {total > 0 && <p>{t('garden.n_flower_drag_to', { n: flowers.length })}</p>}
        {total > flowers.length && <p>{t('garden.these_are_the_newest', { n: total })}</p>}
      </header>
      <Loaded query={query}>
        {() =>
          total > 0 ? (
            <Beds seeds={flowers} />
          ) : (
            <Empty title={t('garden.the_ground_is_ready')} hint={t('garden.each_scene_and_event')}>
              <Link className="button" to="/memories?new=1">
                {t('garden.plant_the_first')}
              </Link>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}
