import { Paperclip, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useAction, useOperation, usePages } from '../../api/queries.js';
import { day } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { type Item, MemoryLink, Snippet } from '../../ui/memory-list.js';
import { Loaded, More } from '../../ui/states.js';
import { Picker } from '../memories/picker.js';
import type { Arc } from './arc-facts.js';

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function Collecting({
  arc: { id, space },
  held,
  onClose,
}: {
  arc: Arc;
  held: string[];
  onClose(): void;
}): ReactNode {
  const [chosen, setChosen] = useState<Item[]>([]);
  const likely =
    useOperation('arc_find_materials', { identifier: id, space }).data?.hits.filter(
      (hit) => !chosen.some((item) => item.id === hit.id),
    ) ?? [];
  const { run } = useAction();
  const attach = (file: File | undefined): void =>
    file &&
    run(async () => {
      const stored = await call('upload_file', {
        name: file.name,
        media_type: file.type || undefined,
        base64: await base64Of(file),
        space,
      });
      setChosen((before) => [...before, { id: stored.id, kind: 'upload', title: file.name }]);
    });
  return (
    <FormDialog
      title={t('arcs.collect_materials')}
      submit={t('arcs.add')}
      disabled={chosen.length === 0}
      onSubmit={() => call('arc_update', { identifier: id, add: chosen.map((item) => item.id), space })}
      onClose={onClose}
      others={
        <label className="button quiet">
          <Paperclip />
          {t('arcs.upload_a_file')}
          <input type="file" className="unseen" onChange={({ target }) => attach(target.files?.[0])} />
        </label>
      }
    >
      {likely.length > 0 && (
        <div className="stack tight">
          <p className="label">{t('arcs.these_seem_to_belong')}</p>
          <div className="row">
            {likely.slice(0, 5).map((hit) => (
              <Button key={hit.id} icon={Plus} onClick={() => setChosen([...chosen, hit])}>
                {hit.title}
              </Button>
            ))}
          </div>
        </div>
      )}
      <Picker kinds="material" space={space} except={held} value={chosen} onChange={setChosen} />
    </FormDialog>
  );
}

export function Materials({ arc }: { arc: Arc }): ReactNode {
  const named = { identifier: arc.id, space: arc.space };
  const [collecting, setCollecting] = useState(false);
  const { run, busy } = useAction();
  const pages = usePages(['materials', arc.id], async (offset) => {
    const { materials, total } = await call('read_arc_materials', { ...named, offset, limit: 200 });
    return { items: materials, total };
  });
  return (
    <Section
      title={t('arcs.timeline')}
      action={
        <Button look="quiet" icon={Plus} onClick={() => setCollecting(true)}>
          {t('arcs.collect_materials')}
        </Button>
      }
    >
      <Loaded query={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="hint">{t('arcs.nothing_is_collected_yet')}</p>
          ) : (
            <>
              <ol className="timeline materials">
                {items
                  .toSorted((a, b) => (a.date ?? '').localeCompare(b.date ?? ''))
                  .map((item) => (
                    <li key={item.id}>
                      <span className="hint">{item.date ? day(item.date) : t('arcs.undated')}</span>
                      <MemoryLink item={item} />
                      <Snippet text={item.excerpt ?? ''} />
                      <Button
                        look="quiet"
                        icon={X}
                        busy={busy}
                        label={t('arcs.remove_item', { item: item.title })}
                        onClick={() =>
                          run(
                            () => call('arc_update', { ...named, remove: [item.id] }),
                            t('arcs.taken_out_of_the'),
                            () => call('arc_update', { ...named, add: [item.id] }),
                          )
                        }
                      />
                    </li>
                  ))}
              </ol>
              <More pages={pages} />
            </>
          )
        }
      </Loaded>
      {collecting && (
        <Collecting
          arc={arc}
          held={pages.data?.items.map(({ id }) => id) ?? []}
          onClose={() => setCollecting(false)}
        />
      )}
    </Section>
  );
}
