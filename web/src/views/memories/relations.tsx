import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useAction, useOperation } from '../../api/queries.js';
import { t, word } from '../../text/words.js';
import { Button, Select, TextArea } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { type Item, MemoryLink } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';
import type { Memory } from './editor.js';
import { Picker } from './picker.js';

const TYPES = ['echoes', 'continues', 'resolves', 'evidenced_by', 'contrasts_with'] as const;

/** The opening words, as a quote to start from. A sentence such as "晴。" is too short to be one. */
const opening = (body = ''): string =>
  /^(?:\s*\S){6}[^\n]{0,120}?[.!?。！？]|^(?:\s*\S){0,6}[^\n]{0,120}/u.exec(body.trim())?.[0] ?? '';

function NewRelation({ scene, onClose }: { scene: Memory; onClose(): void }): ReactNode {
  const [type, setType] = useState<(typeof TYPES)[number]>('echoes');
  const [other, setOther] = useState<Item>();
  const { space } = scene;
  const body = useOperation('read_memory', !!other && { identifier: other.id, space: undefined }).data?.body;
  const draft = useNewDraft(
    `relation ${scene.id} ${other?.id}`,
    { from_quote: opening(scene.body), to_quote: opening(body) },
    { space },
  );

  async function relate(): Promise<void> {
    const { id, from } = await call('relation_propose', {
      type,
      from: scene.id,
      to: other?.id ?? '',
      ...draft.values,
      space: undefined,
    });
    // One that was removed before is still there with its old quotes, perhaps the other way round.
    const { from_quote, to_quote } = draft.values;
    const quotes = from.id === scene.id ? draft.values : { from_quote: to_quote, to_quote: from_quote };
    await call('relation_review', { id, decision: 'accept', ...quotes, space: undefined });
  }
  return (
    <FormDialog
      title={t('memories.relate_it_to_another')}
      submit={t('memories.relate_them')}
      disabled={body === undefined}
      draft={draft}
      onSubmit={relate}
      onClose={onClose}
    >
      <Picker
        kinds={['scene']}
        space={scene.space}
        except={[scene.id]}
        value={other ? [other] : []}
        onChange={(items) => setOther(items.at(-1))}
      />
      {other && (
        <>
          <Select
            label={t('memories.the_relation')}
            name="type"
            value={type}
            onChange={setType}
            choices={TYPES.map((name) => [name, `${word(name, 'from')}: ${other.title}`])}
          />
          <TextArea
            label={t('memories.words_from_title', { title: scene.title })}
            {...draft.bind('from_quote')}
          />
          <TextArea
            label={t('memories.words_from_title', { title: other.title })}
            {...draft.bind('to_quote')}
          />
        </>
      )}
    </FormDialog>
  );
}

export function Relations({ scene }: { scene: Memory }): ReactNode {
  const [adding, setAdding] = useState(false);
  const { run, busy } = useAction();
  const review = (id: string, decision: 'accept' | 'reject' | 'reopen') =>
    call('relation_review', { id, decision, space: undefined });
  const query = useOperation('relation_list', { scene: scene.id, space: undefined });
  return (
    <Section
      title={t('memories.relations')}
      action={
        <Button
          look="quiet"
          icon={Plus}
          label={t('memories.relate_it_to_another')}
          onClick={() => setAdding(true)}
        />
      }
    >
      <Loaded query={query}>
        {({ relations }) =>
          relations.length === 0 ? (
            <p className="hint">{t('memories.it_stands_by_itself')}</p>
          ) : (
            relations.map(({ id, type, state, from, to }) => (
              <div key={id} className="row spread unbroken">
                <div>
                  <p className="facts">
                    {word(type, from.id === scene.id ? 'from' : 'to')}
                    {state !== 'accepted' && <span className="tag warn">{word(state)}</span>}
                  </p>
                  <MemoryLink item={from.id === scene.id ? to : from} />
                </div>
                <Button
                  look="quiet"
                  icon={X}
                  label={t('settings.remove_item', { item: (from.id === scene.id ? to : from).title })}
                  busy={busy}
                  onClick={() =>
                    run(
                      () => review(id, 'reject'),
                      t('memories.no_longer_related'),
                      () => review(id, state === 'accepted' ? 'accept' : 'reopen'),
                    )
                  }
                />
              </div>
            ))
          )
        }
      </Loaded>
      {adding && <NewRelation scene={scene} onClose={() => setAdding(false)} />}
    </Section>
  );
}
