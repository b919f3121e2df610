import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useOperation } from '../../api/queries.js';
import { t, word } from '../../text/words.js';
import { Button, Select, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { type Item, MemoryLink } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';
import type { Memory } from './editor.js';
import { Picker } from './picker.js';

const TYPES = ['echoes', 'continues', 'resolves', 'evidenced_by', 'contrasts_with'] as const;

/** The opening words, as a quote to start from. */
const opening = (body = ''): string => /^[^\n]{0,120}?[.!?。！？]|^[^\n]{0,120}/.exec(body.trim())?.[0] ?? '';

function NewRelation({ scene, onClose }: { scene: Memory; onClose(): void }): ReactNode {
  const [type, setType] = useState<(typeof TYPES)[number]>('echoes');
  const [other, setOther] = useState<Item>();
  const [fromQuote, setFromQuote] = useState(opening(scene.body));
  const [typedQuote, setToQuote] = useState<string>();
  const body = useOperation('read_memory', !!other && { identifier: other.id }).data?.body;
  const toQuote = typedQuote ?? opening(body);

  async function relate(): Promise<void> {
    const { id } = await call('relation_propose', {
      type,
      from: scene.id,
      to: other?.id ?? '',
      from_quote: fromQuote,
      to_quote: toQuote,
    });
    await call('relation_review', { id, decision: 'accept' });
  }
  return (
    <FormDialog
      title={t('memories.relate_it_to_another')}
      submit={t('memories.relate_them')}
      disabled={!other}
      onSubmit={relate}
      onClose={onClose}
    >
      <Picker
        kinds={['scene']}
        space={scene.space}
        except={[scene.id]}
        value={other ? [other] : []}
        onChange={(items) => {
          setOther(items.at(-1));
          setToQuote(undefined);
        }}
      />
      {other && (
        <>
          <Select
            label={t('memories.the_relation')}
            value={type}
            onChange={setType}
            choices={TYPES.map((name) => [name, `${word(name, 'from')}: ${other.title}`])}
          />
          <TextArea
            label={t('memories.words_from_title', { title: scene.title })}
            value={fromQuote}
            onChange={setFromQuote}
          />
          <TextArea
            label={t('memories.words_from_title', { title: other.title })}
            value={toQuote}
            onChange={setToQuote}
          />
        </>
      )}
    </FormDialog>
  );
}

export function Relations({ scene }: { scene: Memory }): ReactNode {
  const [adding, setAdding] = useState(false);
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
              <div key={id}>
                <p className="facts">
                  {word(type, from.id === scene.id ? 'from' : 'to')}
                  {state !== 'accepted' && <span className="tag warn">{word(state)}</span>}
                </p>
                <MemoryLink item={from.id === scene.id ? to : from} />
              </div>
            ))
          )
        }
      </Loaded>
      {adding && <NewRelation scene={scene} onClose={() => setAdding(false)} />}
    </Section>
  );
}
