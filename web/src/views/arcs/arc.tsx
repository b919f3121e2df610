import { Archive, ArchiveRestore, Check, Feather, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import { KeepsakeError, type OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { languageOf, t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Difference } from '../../ui/difference.js';
import { hasDraft, useDraft } from '../../ui/draft.js';
import { Form, FormDialog } from '../../ui/form.js';
import { Back, useTitle } from '../../ui/layout.js';
import { pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Writing } from '../../ui/writing.js';
import { History } from '../memories/history.js';
import { ArcFacts } from './arc-facts.js';
import { Materials } from './materials.js';

type Volume = OutputOf<'volume_read'>;
type Preview = OutputOf<'volume_preview'>;
type Paragraphs = Volume['paragraphs'];

const STATUSES = ['active', 'archived', 'deleted'] as const;

const wordsOf = (paragraphs: Paragraphs): string =>
  paragraphs.map(({ text }) => text.replace(/^#+ |\*\*/g, '')).join('\n\n');

function Story({ paragraphs }: { paragraphs: Paragraphs }): ReactNode {
  return (
    <div className="stack volume">
      {paragraphs
        .map((paragraph, key) => ({ ...paragraph, key }))
        .map(({ text, sources, key }) => (
          <div key={key}>
            <Prose text={text} />
            {sources.length > 0 && (
              <p className="facts">
                {sources.map((source) => (
                  <Link key={source.id} to={pathTo(source)}>
                    {source.title}
                  </Link>
                ))}
              </p>
            )}
          </div>
        ))}
    </div>
  );
}

/** A preview is saved only over the revision that it was made from. */
function Revision({
  volume,
  preview,
  title,
  onSaved,
  onClose,
}: {
  volume: Volume;
  preview: Preview;
  title?: string | undefined;
  onSaved?(): void;
  onClose(): void;
}): ReactNode {
  const { arc, body, receipt, paragraphs, uncited } = preview;
  async function save(): Promise<void> {
    await call('volume_save', { identifier: arc.id, space: arc.space, rev: arc.rev, title, body, receipt });
    onSaved?.();
  }
  return (
    <FormDialog
      look="large"
      title={t('arcs.a_revision_not_yet')}
      submit={t('arcs.save_this_revision')}
      done={t('arcs.saved')}
      onClose={onClose}
      onSubmit={save}
    >
      {title !== undefined && <Difference before={arc.title} after={title} />}
      <Difference before={wordsOf(volume.paragraphs)} after={wordsOf(paragraphs)} />
      {uncited.length > 0 && (
        <p className="notice">
          {t('arcs.not_mentioned_titles', { titles: uncited.map(({ title }) => title).join(' · ') })}
        </p>
      )}
    </FormDialog>
  );
}

function ByHand({ volume, onClose }: { volume: Volume; onClose(): void }): ReactNode {
  const { arc } = volume;
  const draft = useDraft(arc.id, { title: arc.title, body: volume.body });
  const [preview, setPreview] = useState<Preview>();
  const { title, body } = draft.changes;
  async function submit(): Promise<unknown> {
    const named = { identifier: arc.id, space: arc.space };
    if (body === undefined) return call('arc_update', { ...named, title, rev: arc.rev });
    const made = await call('volume_preview', { ...named, mode: 'edit', body });
    if (made.arc.rev !== arc.rev) throw new KeepsakeError('conflict', t('form.it_changed_just_now'));
    setPreview(made);
  }
  function saved(): void {
    draft.saved();
    onClose();
  }
  return (
    <>
      <Form
        submit={body === undefined ? t('arcs.save') : t('arcs.preview')}
        draft={draft}
        previews={body !== undefined}
        onSubmit={submit}
        onClose={onClose}
      >
        <Input label={t('arcs.title')} required {...draft.bind('title')} />
        <Writing label={t('arcs.text')} {...draft.bind('body')} />
      </Form>
      {preview && (
        <Revision {...{ volume, preview, title }} onSaved={saved} onClose={() => setPreview(undefined)} />
      )}
    </>
  );
}

function Reading({ volume }: { volume: Volume }): ReactNode {
  const { arc, paragraphs } = volume;
  const named = { identifier: arc.id, space: arc.space };
  const [preview, setPreview] = useState<Preview>();
  const [editing, setEditing] = useState(hasDraft(arc.id));
  const { run, busy } = useAction();
  const write = (): void =>
    run(async () =>
      setPreview(
        await call('volume_preview', { ...named, mode: arc.volume === 'current' ? 'rewrite' : 'update' }),
      ),
    );
  async function keep(): Promise<void> {
    const { body, receipt } = await call('volume_preview', { ...named, mode: 'keep' });
    await call('volume_save', { ...named, body, receipt, rev: arc.rev });
  }
  const setStatus = (status: (typeof STATUSES)[number]) => call('arc_update', { ...named, status });
  const move = (status: (typeof STATUSES)[number], done: string): void =>
    run(
      () => setStatus(status),
      done,
      () => setStatus(STATUSES.find((name) => name === arc.status) ?? 'active'),
    );
  const active = arc.status === 'active';
  useTitle(arc.title);
  return (
    <div className="beside">
      <article className="stack loose">
        <header className="stack tight">
          <ArcFacts arc={arc} />
          <h1 lang={languageOf(arc.title)}>{arc.title}</h1>
          <div className="row">
            {arc.material_count > 0 && (
              <Button
                look={arc.volume === 'current' ? undefined : 'primary'}
                icon={Feather}
                busy={busy}
                onClick={write}
              >
                {
                  {
                    collecting: t('arcs.write_its_volume'),
                    stale: t('arcs.preview_a_revision'),
                    current: t('arcs.write_it_afresh'),
                  }[arc.volume]
                }
              </Button>
            )}
            {paragraphs.length > 0 && arc.material_count > 0 && arc.volume !== 'current' && (
              <Button look="quiet" icon={Check} busy={busy} onClick={() => run(keep, t('arcs.saved'))}>
                {t('arcs.it_tells_everything')}
              </Button>
            )}
            <Button look="quiet" icon={Pencil} onClick={() => setEditing(true)}>
              {t('arcs.edit')}
            </Button>
            <Button
              look="quiet"
              icon={active ? Archive : ArchiveRestore}
              busy={busy}
              onClick={() => move(active ? 'archived' : 'active', t('arcs.saved'))}
            >
              {active ? t('arcs.archive') : t('arcs.restore')}
            </Button>
            {arc.status !== 'deleted' && (
              <Button
                look="quiet"
                icon={Trash2}
                label={t('memories.delete')}
                busy={busy}
                onClick={() => move('deleted', t('arcs.deleted_its_materials_stay'))}
              />
            )}
          </div>
        </header>
        {editing ? (
          <ByHand volume={volume} onClose={() => setEditing(false)} />
        ) : paragraphs.length > 0 ? (
          <Story paragraphs={paragraphs} />
        ) : (
          <Empty title={t('arcs.still_collecting')} hint={t('arcs.when_there_is_enough')} />
        )}
      </article>
      <div className="stack loose margin">
        <Materials arc={arc} />
        <History record={arc} />
      </div>
      {preview && <Revision volume={volume} preview={preview} onClose={() => setPreview(undefined)} />}
    </div>
  );
}

export default function ArcPage(): ReactNode {
  const query = useOperation('volume_read', { identifier: useParams().id ?? '', space: undefined });
  return (
    <div className="page wide">
      <Back to="/arcs" />
      <Loaded query={query}>{(volume) => <Reading key={volume.arc.id} volume={volume} />}</Loaded>
    </div>
  );
}
