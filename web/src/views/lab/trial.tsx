import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useAction, useOperation, useSettled } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Section, useParameter } from '../../ui/layout.js';
import { MemoryLink, Snippet } from '../../ui/memory-list.js';
import { ProjectChoice } from '../../ui/project-choice.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Absence, Asked } from './absence.js';
import { Marks } from './calibration.js';
import { Stages } from './stages.js';

const NAMES = ['admit_threshold', 'vector_threshold', 'cue_threshold'] as const;
type Thresholds = Record<(typeof NAMES)[number], number>;

interface Case {
  query: string;
  project: string | undefined;
  /** The id of the memory that the person asks about, if any. */
  asked: string;
}

function Outcome({ query, project, asked, thresholds }: Case & { thresholds: Thresholds }): ReactNode {
  const recalled = useOperation(
    'hook_recall',
    { query, project, simulation: true, ...thresholds },
    { steady: true },
  );
  const hasProjects = !!useOperation('project_list', {}).data?.projects.length;
  return (
    <Loaded query={recalled}>
      {({ cards, facts, debug }) => (
        <div className="stack">
          <p className="hint" role="status">
            {t('lab.n_card', { n: cards.length })} · {word(debug.judged_by, 'judge')} · {debug.elapsed_ms} ms
          </p>
          {cards.length + facts.length === 0 && <p className="inset">{t('lab.keepsake_stays_silent')}</p>}
          {facts.length > 0 && (
            <div className="inset stack tight">
              <p className="hint">{t('lab.the_model_is_told_these')}</p>
              {facts.map(({ id, text }) => (
                <Link key={id} to={`/about?q=${encodeURIComponent(text.toWellFormed())}`}>
                  {text}
                </Link>
              ))}
            </div>
          )}
          {cards.length === 0 && hasProjects && !project && (
            <p className="hint">{t('lab.a_projects_notes_come')}</p>
          )}
          {asked && <Absence id={asked} project={project} trace={debug} />}
          {cards.map((card) => (
            <div key={card.id} className="inset recalled">
              <div className="row spread unbroken">
                <MemoryLink item={card} />
                <span className="tag good">{card.score.toFixed(2)}</span>
              </div>
              <Snippet text={card.text} />
            </div>
          ))}
          <Stages trace={debug} marks={(id) => <Marks key={query} query={query} id={id} />} />
        </div>
      )}
    </Loaded>
  );
}

function Sliders({
  value,
  onChange,
}: {
  value: Thresholds;
  onChange?: (value: Thresholds) => void;
}): ReactNode {
  return (
    <div className="sliders">
      {NAMES.map((name) => (
        <label key={name}>
          <span>{word(name)}</span>
          <input
            type="range"
            min={0}
            max={1}
            step={0.01}
            disabled={!onChange}
            value={value[name]}
            onChange={({ target }) => onChange?.({ ...value, [name]: target.valueAsNumber })}
          />
          <span aria-hidden="true">{value[name].toFixed(2)}</span>
        </label>
      ))}
    </div>
  );
}

/** One message under the saved thresholds, and beside that under others. A trial delivers and records nothing. */
export function Trial(): ReactNode {
  const { admit_threshold, vector_threshold, cue_threshold } = useVault().shared.recall;
  const saved = { admit_threshold, vector_threshold, cue_threshold };
  const [query, setQuery] = useParameter('q');
  const [project, setProject] = useParameter('project');
  const [asked, setAsked] = useParameter('memory');
  const trial = { query, project: project || undefined, asked };
  const [typed, setTyped] = useState(query);
  const [tried, setTried] = useState<Thresholds>();
  const settled = useSettled(tried, 250);
  const { run, busy } = useAction();
  const changed = NAMES.filter((name) => tried && tried[name] !== saved[name]);

  async function save(): Promise<void> {
    for (const name of changed) await setSetting(`recall.${name}`, tried?.[name]);
    setTried(undefined);
  }
  return (
    <>
      <form
        className="row ends"
        onSubmit={(event) => {
          event.preventDefault();
          setQuery(typed.trim());
        }}
      >
        <Input label={t('lab.a_message_as_you')} value={typed} onChange={setTyped} />
        <Button type="submit" look="primary" disabled={!typed.trim()}>
          {t('lab.try_it')}
        </Button>
      </form>
      <div className="row ends trial">
        <ProjectChoice existing none={t('lab.no_project_as_in')} value={project} onChange={setProject} />
        <Asked id={asked} onChange={setAsked} />
      </div>
      {query ? (
        <div className="pair">
          <Section
            card
            title={t('lab.as_it_is_now')}
            action={!tried && <Button onClick={() => setTried(saved)}>{t('lab.compare')}</Button>}
          >
            <Sliders value={saved} />
            <Outcome {...trial} thresholds={saved} />
          </Section>
          {tried && (
            <Section card title={t('lab.with_other_thresholds')}>
              <Sliders value={tried} onChange={setTried} />
              <Outcome {...trial} thresholds={settled ?? tried} />
              <div className="row last">
                <Button
                  look="primary"
                  busy={busy}
                  disabled={changed.length === 0}
                  onClick={() => run(save, t('lab.saved'))}
                >
                  {t('lab.save_these_thresholds')}
                </Button>
                <Button look="quiet" onClick={() => setTried(undefined)}>
                  {t('lab.cancel')}
                </Button>
              </div>
            </Section>
          )}
        </div>
      ) : (
        <Empty title={t('lab.what_would_come_to')} hint={t('lab.type_a_message_to')} />
      )}
    </>
  );
}
