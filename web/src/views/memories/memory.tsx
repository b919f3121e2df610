import { Archive, ArchiveRestore, Heart, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, Navigate, useNavigate, useParams } from 'react-router';
import type { InputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useKindIs } from '../../api/vault.js';
import { languageOf, t } from '../../text/words.js';
import { Attachment } from '../../ui/attachment.js';
import { Button, Switch } from '../../ui/controls.js';
import { hasDraft } from '../../ui/draft.js';
import { Back, Section, useTitle } from '../../ui/layout.js';
import { Facts, pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Loaded } from '../../ui/states.js';
import { FactsAbout } from '../about/fact-list.js';
import { ForgetButton } from '../forget/forget.js';
import { Editor, type Memory } from './editor.js';
import { Evidence } from './evidence.js';
import { History } from './history.js';
import { InArcs } from './in-arcs.js';
import { Relations } from './relations.js';
import { Remarks } from './remarks.js';

/** Kinds with statuses of their own, which are changed in their own places. */
const OWN_LIFECYCLE = ['todo', 'suggestion', 'memo'];

const NEVER_UNASKED = ['diary', 'upload'];

function Reading({ memory, gone }: { memory: Memory; gone: boolean }): ReactNode {
  const { id, kind, title, status, favorite } = memory;
  const isMaterial = useKindIs('material', kind);
  const isRecalled = useKindIs('recalled', kind);
  const [editing, setEditing] = useState(hasDraft(id));
  const { run, busy } = useAction();
  const navigate = useNavigate();
  const edit = (change: Partial<InputOf<'edit_memory'>>, rev = memory.rev) =>
    call('edit_memory', { identifier: id, rev, space: undefined, ...change });
  const putAway = (next: string, said: string): void =>
    run(
      () => edit({ status: next }),
      said,
      ({ rev }) => edit({ status }, rev),
    );
  const ownStatuses = OWN_LIFECYCLE.includes(kind);
  const heading = /^# (.*)\n*/.exec(memory.body);
  useTitle(title);

  return (
    <div className="beside">
      <article className="stack loose">
        <header className="stack tight">
          <Facts item={{ ...memory, evidence_count: 0, favorite: false }} />
          <h1 lang={languageOf(title)}>{title}</h1>
          {!editing && (
            <div className="row tools">
              <Button look="quiet" icon={Pencil} onClick={() => setEditing(true)}>
                {t('memories.edit')}
              </Button>
              <Button
                look="quiet"
                aria-pressed={favorite}
                busy={busy}
                onClick={() => run(() => edit({ favorite: !favorite }))}
              >
                <Heart className={favorite ? 'loved' : undefined} />
                {t('common.favourite')}
              </Button>
              {ownStatuses && status !== 'deleted' ? null : status === 'active' ? (
                <Button
                  look="quiet"
                  icon={Archive}
                  busy={busy}
                  onClick={() => putAway('archived', t('memories.archived_it_will_not'))}
                >
                  {t('memories.archive')}
                </Button>
              ) : (
                <Button
                  look="quiet"
                  icon={ArchiveRestore}
                  busy={busy}
                  onClick={() =>
                    run(
                      () => edit({ status: kind === 'todo' || kind === 'suggestion' ? 'pending' : 'active' }),
                      t('memories.restored'),
                    )
                  }
                >
                  {t('memories.restore')}
                </Button>
              )}
              {status !== 'deleted' && (
                <Button
                  look="quiet"
                  icon={Trash2}
                  label={t('memories.delete')}
                  busy={busy}
                  onClick={() => putAway('deleted', t('memories.deleted_it_can_still'))}
                />
              )}
              <ForgetButton
                what={{ identifiers: [id], space: undefined }}
                onDone={() => navigate('/memories')}
              />
            </div>
          )}
        </header>
        {editing ? (
          <Editor memory={memory} gone={gone} onClose={() => setEditing(false)} />
        ) : (
          <>
            {memory.file && <Attachment path={memory.file} name={title} />}
            <Prose text={heading?.[1] === title ? memory.body.slice(heading[0].length) : memory.body} />
            {memory.cues.length > 0 && (
              <ul className="row" aria-label={t('memories.cues')}>
                {[...new Set(memory.cues)].map((cue) => (
                  <li key={cue} className="tag">
                    {cue}
                  </li>
                ))}
              </ul>
            )}
            {kind === 'person' && <FactsAbout name={title} />}
            <Remarks memory={memory} />
          </>
        )}
      </article>
      <div className="stack loose margin">
        <Evidence memory={memory} />
        {kind === 'scene' && status !== 'deleted' && <Relations scene={memory} />}
        {isMaterial && <InArcs id={id} space={memory.space} />}
        <History record={memory} />
        <Section title={t('memories.recall_and_file')}>
          {(isRecalled || !NEVER_UNASKED.includes(kind) || !memory.surface) && (
            <Switch
              label={t('memories.may_come_up_by')}
              hint={t('memories.when_off_it_is')}
              value={memory.surface}
              onChange={(surface) => run(() => edit({ surface }))}
            />
          )}
          {isRecalled && (
            <Link to={`/lab?memory=${encodeURIComponent(id)}`}>{t('memories.when_would_it_come')}</Link>
          )}
          <code className="hint">{memory.path}</code>
        </Section>
      </div>
    </div>
  );
}

export default function MemoryPage(): ReactNode {
  const { id = '' } = useParams();
  // A link may lead into another space than the chosen one.
  const query = useOperation('read_memory', { identifier: id, with_evidence: true, space: undefined });
  const { data, error } = query;
  if (data && pathTo(data).split('/')[1] !== 'memories') return <Navigate to={pathTo(data)} replace />;
  return (
    <div className="page wide">
      <Back to="/memories" />
      <Loaded query={data && hasDraft(data.id) ? { ...query, error: null } : query}>
        {(memory) => <Reading key={memory.id} memory={memory} gone={error !== null} />}
      </Loaded>
    </div>
  );
}
