import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { phrase, t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { type Item, MemoryLink } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';
import { Picker } from '../memories/picker.js';
import type { Trace } from './stages.js';

/** The memory that the person asks about. */
export function Asked({ id, onChange }: { id: string; onChange(id: string): void }): ReactNode {
  const [picked, setPicked] = useState<Item[]>();
  const item = useOperation('memory_titles', id !== '' && { ids: [id], space: undefined }).data?.items[0];
  return (
    <div className="row tools">
      <Button look="quiet" onClick={() => setPicked([])}>
        {t('lab.ask_about_one_memory')}
      </Button>
      {item && <MemoryLink item={item} />}
      {item && (
        <Button
          look="quiet"
          icon={X}
          label={t('settings.remove_item', { item: item.title })}
          onClick={() => onChange('')}
        />
      )}
      {picked && (
        <FormDialog
          title={t('lab.ask_about_one_memory')}
          submit={t('lab.ask')}
          disabled={picked.length === 0}
          onSubmit={async () => onChange(picked[0]?.id ?? '')}
          onClose={() => setPicked(undefined)}
        >
          <Picker kinds="browsed" value={picked} onChange={(items) => setPicked(items.slice(-1))} />
        </FormDialog>
      )}
    </div>
  );
}

function fateIn({ stages, recalled_ids }: Trace, id: string): string {
  if (recalled_ids.includes(id)) return t('lab.it_came_up');
  for (const { stage, decisions } of stages.toReversed()) {
    const dropped = decisions.find((one) => !one.kept && (one.id === id || stage === 'route'));
    if (dropped)
      return t('lab.it_stayed_away_at', { stage: word(stage, 'stage'), reason: phrase(dropped.reason) });
  }
  const seen = stages.some(({ decisions }) => decisions.some((one) => one.id === id));
  return seen ? t('lab.others_took_the_room') : t('lab.nothing_in_the_message');
}

/** Why that memory stayed away from this trial, if it did. */
export function Absence({
  id,
  project,
  trace,
}: {
  id: string;
  project: string | undefined;
  trace: Trace;
}): ReactNode {
  return (
    <Loaded query={useOperation('recall_objection', { identifier: id, query: trace.query, project })}>
      {({ reason }) => (
        <p className={trace.recalled_ids.includes(id) ? 'notice good' : 'notice'}>
          {reason && !trace.recalled_ids.includes(id)
            ? t('lab.it_stayed_away', { reason: phrase(reason) })
            : fateIn(trace, id)}
        </p>
      )}
    </Loaded>
  );
}
