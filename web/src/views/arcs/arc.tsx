import { Archive, ArchiveRestore, Feather, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { languageOf, t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Difference } from '../../ui/difference.js';
import { Back, Form, FormDialog, useTitle } from '../../ui/layout.js';
import { pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';
import { useDraft, Writing } from '../../ui/writing.js';
import { History } from '../memories/history.js';
import { ArcFacts } from './arc-facts.js';
import { Materials } from './materials.js';

type Volume = OutputOf<'volume_read'>;
type Paragraphs = Volume['paragraphs'];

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

function ByHand({
  volume: { arc, body },
  onPreview,
  onClose,
}: {
  volume: Volume;
  onPreview(body: string, saved: () => void): Promise<void>;
  onClose(): void;
}): ReactNode {
  const { draft, bind, forget } = useDraft(arc.id, { title: arc.title, body });
  function close(): void {
    forget();
    onClose();
  }
  async function submit(): Promise<void> {
    if (draft.title !== arc.title)
      await call('arc_update', { identifier: arc.id, title: draft.title, space: arc.space });
    return draft.body === body ? close() : onPreview(draft.body, close);
  }
  return (
    <Form
      submit={draft.body === body ? t('arcs.save') : t('arcs.preview')}
      onSubmit={submit}
      others={
        <Button look="quiet" onClick={close}>
          {t('arcs.discard_changes')}
        </Button>
      }
    >
      <Input label={t('arcs.title')} required {...bind('title')} />
      <Writing label={t('arcs.text')} {...bind('body')} />
    </Form>
  );
}

function Reading({ volume }: { volume: Volume }): ReactNode {
  const { arc, paragraphs } = volume;
  const named = { identifier: arc.id, space: arc.space };
  const [revision, setRevision] = useState<
    OutputOf<'volume_preview'> & { saved?: (() => void) | undefined }
  >();
  const [editing, setEditing] = useState(false);
  const { run, busy } = useAction();
  const preview = async (how: Partial<InputOf<'volume_preview'>>, saved?: () => void): Promise<void> =>
    setRevision({ ...(await call('volume_preview', { ...named, ...how })), saved });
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
                onClick={() => run(() => preview({ mode: arc.volume === 'stale' ? 'update' : 'rewrite' }))}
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
            <Button look="quiet" icon={Pencil} onClick={() => setEditing(true)}>
              {t('arcs.edit')}
            </Button>
            <Button
              look="quiet"
              icon={active ? Archive : ArchiveRestore}
              onClick={() =>
                run(
                  () => call('arc_update', { ...named, status: active ? 'archived' : 'active' }),
                  t('arcs.saved'),
                )
              }
            >
              {active ? t('arcs.archive') : t('arcs.restore')}
            </Button>
          </div>
        </header>
        {editing ? (
          <ByHand
            volume={volume}
            onPreview={(body, saved) => preview({ mode: 'edit', body }, saved)}
            onClose={() => setEditing(false)}
          />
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
      {revision && (
        <FormDialog
          look="large"
          title={t('arcs.a_revision_not_yet')}
          submit={t('arcs.save_this_revision')}
          done={t('arcs.saved')}
          onClose={() => setRevision(undefined)}
          onSubmit={() =>
            call('volume_save', { ...named, body: revision.body, receipt: revision.receipt }).then(
              revision.saved,
            )
          }
        >
          <Difference before={wordsOf(paragraphs)} after={wordsOf(revision.paragraphs)} />
          {revision.uncited.length > 0 && (
            <p className="notice">
              {t('arcs.not_mentioned_titles', {
                titles: revision.uncited.map(({ title }) => title).join(' · '),
              })}
            </p>
          )}
        </FormDialog>
      )}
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
