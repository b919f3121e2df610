import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useOperation } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';

export function InArcs({ id, space }: { id: string; space: string }): ReactNode {
  const [title, setTitle] = useState<string>();
  const holders = useOperation('find_arc', { material: id, limit: 50, space: undefined });
  const all = useOperation('find_arc', title !== undefined && { limit: 1000, space }).data?.arcs;

  function file(name: string): Promise<unknown> {
    const arc = all?.find((known) => known.title === name);
    return arc
      ? call('arc_update', { identifier: arc.id, add: [id], space })
      : call('arc_create', { title: name, materials: [id], space });
  }
  return (
    <Section
      title={t('common.arcs')}
      action={
        <Button look="quiet" icon={Plus} label={t('memories.add_to_an_arc')} onClick={() => setTitle('')} />
      }
    >
      <Loaded query={holders}>
        {({ arcs }) =>
          arcs.length === 0 ? (
            <p className="hint">{t('memories.it_is_part_of')}</p>
          ) : (
            arcs.map((arc) => <MemoryLink key={arc.id} item={{ ...arc, kind: 'arc' }} />)
          )
        }
      </Loaded>
      {title !== undefined && (
        <FormDialog
          title={t('memories.add_to_an_arc')}
          submit={t('memories.add')}
          disabled={!all || !title.trim()}
          onSubmit={() => file(title.trim())}
          onClose={() => setTitle(undefined)}
        >
          <Input
            name="title"
            label={t('memories.arc')}
            hint={t('memories.choose_one_or_type')}
            options={[...new Set(all?.map((arc) => arc.title))]}
            value={title}
            onChange={setTitle}
          />
        </FormDialog>
      )}
    </Section>
  );
}
