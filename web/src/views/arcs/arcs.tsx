import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button, Chips, Input } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { scatter } from '../../ui/flower.js';
import { FormDialog } from '../../ui/form.js';
import { Page, useParameter } from '../../ui/layout.js';
import { type Item, MemoryLink, pathTo } from '../../ui/memory-list.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Picker } from '../memories/picker.js';
import { ArcFacts } from './arc-facts.js';

function NewArc({ onClose }: { onClose(): void }): ReactNode {
  const draft = useNewDraft('arc', { title: '' });
  const { title } = draft.values;
  const [materials, setMaterials] = useState<Item[]>([]);
  const navigate = useNavigate();
  async function create(): Promise<void> {
    const ordered = materials.toSorted((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
    const { id } = await call('arc_create', { title, materials: ordered.map((item) => item.id) });
    void navigate(pathTo({ id, kind: 'arc' }));
  }
  return (
    <FormDialog
      title={t('arcs.start_an_arc')}
      submit={t('arcs.start_it')}
      disabled={!title.trim()}
      draft={draft}
      onSubmit={create}
      onClose={onClose}
    >
      <Input label={t('arcs.its_theme')} {...draft.bind('title')} />
      <Picker kinds="material" value={materials} onChange={setMaterials} />
    </FormDialog>
  );
}

function Proposed(): ReactNode {
  const query = useOperation('arc_propose', {});
  const { run, busy } = useAction();
  const create = (
    { title, materials }: OutputOf<'arc_propose'>['proposals'][number],
    status: 'active' | 'archived',
  ): void =>
    run(
      () => call('arc_create', { title, status, materials: materials.map(({ id }) => id) }),
      t('arcs.saved'),
      ({ id }) => call('arc_update', { identifier: id, status: 'deleted' }),
    );
  return (
    <Loaded query={query}>
      {({ proposals }) =>
        proposals.length === 0 ? (
          <Empty title={t('arcs.no_theme_stands_out')} hint={t('arcs.when_memories_gather_around')} />
        ) : (
          proposals.map((proposal) => (
            <article key={proposal.title} className="card stack">
              <div>
                <h2>{proposal.title}</h2>
                <p className="facts">
                  <span>{t('arcs.n_material', { n: proposal.materials.length })}</span>
                  {proposal.since && proposal.until && `${day(proposal.since)} – ${day(proposal.until)}`}
                </p>
              </div>
              <div className="stack tight">
                {proposal.materials.slice(0, 6).map((item) => (
                  <MemoryLink key={item.id} item={item} />
                ))}
              </div>
              <div className="row">
                <Button look="primary" busy={busy} onClick={() => create(proposal, 'active')}>
                  {t('arcs.make_it_an_arc')}
                </Button>
                <Button look="quiet" busy={busy} onClick={() => create(proposal, 'archived')}>
                  {t('arcs.no_thanks')}
                </Button>
              </div>
            </article>
          ))
        )
      }
    </Loaded>
  );
}

export default function Arcs(): ReactNode {
  const [view, setView] = useParameter('view');
  const [starting, setStarting] = useState(false);
  const query = useOperation('find_arc', {
    limit: 1000,
    statuses: [view === 'archived' || view === 'deleted' ? view : 'active'],
  });
  return (
    <Page
      title={t('common.arcs')}
      lead={t('arcs.scattered_days_gathered_into')}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setStarting(true)}>
          {t('arcs.start_an_arc')}
        </Button>
      }
    >
      <Chips
        label={t('arcs.view')}
        value={view}
        onChange={setView}
        choices={[
          ['', t('arcs.on_the_shelf')],
          ['proposed', t('arcs.proposed')],
          ['archived', word('archived')],
          ['deleted', word('deleted')],
        ]}
      />
      {view === 'proposed' ? (
        <Proposed />
      ) : (
        <Loaded query={query}>
          {({ arcs }) =>
            arcs.length === 0 ? (
              <Empty title={t('arcs.the_shelf_is_empty')} hint={t('arcs.an_arc_collects_the')} />
            ) : (
              <ul className="shelf">
                {arcs.map((arc) => (
                  <li key={arc.id}>
                    <Link
                      className="card"
                      to={pathTo({ id: arc.id, kind: 'arc' })}
                      style={{ borderLeftColor: `hsl(${360 * scatter(arc.title)} 28% 52%)` }}
                    >
                      <h2 lang={languageOf(arc.title)}>{arc.title}</h2>
                      <ArcFacts arc={arc} />
                    </Link>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      )}
      {starting && <NewArc onClose={() => setStarting(false)} />}
    </Page>
  );
}
