import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { useAction, useOperation } from '../../api/queries.js';
import { changeList, type ListChange, removal, useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Button, Copyable, SearchBox } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Page, Section } from '../../ui/layout.js';
import { type Item, MemoryLink, Snippet } from '../../ui/memory-list.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Picker } from '../memories/picker.js';
import { SelectSetting, SwitchSetting, TextSetting } from '../settings/fields.js';

type List = 'memory_ids' | 'message_ids';

function MessagePicker({ value, onChange }: { value: Item[]; onChange(value: Item[]): void }): ReactNode {
  const [query, setQuery] = useState('');
  const found = useOperation('source_message_search', { query, limit: 30 }, { steady: true });
  return (
    <>
      <div className="row">
        <SearchBox label={t('resume.find_a_message')} value={query} onChange={setQuery} />
      </div>
      <Loaded query={found}>
        {({ hits }) => (
          <div className="lines picker">
            {hits.length === 0 && <p className="hint">{t('resume.nobody_said_that_here')}</p>}
            {hits.map(({ id, speaker, text }) => (
              <label key={id} className="check">
                <input
                  type="checkbox"
                  checked={value.some((item) => item.id === id)}
                  onChange={({ target }) =>
                    onChange(
                      target.checked
                        ? [...value, { id, kind: 'message', title: text }]
                        : value.filter((item) => item.id !== id),
                    )
                  }
                />
                <span>
                  <b>{speaker}</b>
                  <Snippet text={text} />
                </span>
              </label>
            ))}
          </div>
        )}
      </Loaded>
    </>
  );
}

/** Memories or messages that every packet holds. */
function Picked({ list, label }: { list: List; label: string }): ReactNode {
  const ids = useVault().shared.resume[list];
  const titles = useOperation('memory_titles', { ids }, { steady: true }).data?.items;
  const [adding, setAdding] = useState<Item[]>();
  const { run, busy } = useAction();
  const save = (change: ListChange) => changeList(`resume.${list}`, change);
  return (
    <div className="stack tight">
      {ids.map((id) => {
        const [out, back] = removal(id, ids);
        const item = titles?.find((known) => known.id === id) ?? {
          id,
          kind: '',
          title: titles ? t('common.no_longer_here') : '…',
        };
        return (
          <div key={id} className="row spread unbroken">
            <MemoryLink item={item} />
            <Button
              look="quiet"
              icon={X}
              label={t('resume.remove_item', { item: item.title })}
              busy={busy}
              onClick={() =>
                run(
                  () => save(out),
                  t('settings.removed'),
                  () => save(back),
                )
              }
            />
          </div>
        );
      })}
      <div className="tools">
        <Button look="quiet" icon={Plus} onClick={() => setAdding([])}>
          {label}
        </Button>
      </div>
      {adding && (
        <FormDialog
          title={label}
          submit={t('resume.add')}
          disabled={adding.length === 0}
          onSubmit={() => save((now) => [...now, ...adding.map(({ id }) => id)])}
          onClose={() => setAdding(undefined)}
        >
          {list === 'memory_ids' ? (
            <Picker kinds="episode" except={ids} value={adding} onChange={setAdding} />
          ) : (
            <MessagePicker value={adding} onChange={setAdding} />
          )}
        </FormDialog>
      )}
    </div>
  );
}

function Packet({
  packet: { items, total_items, total_chars, excess_chars, text = '' },
}: {
  packet: OutputOf<'resume'>;
}): ReactNode {
  if (total_items === 0)
    return <Empty title={t('resume.the_packet_is_empty')} hint={t('resume.it_fills_as_shadows')} />;
  return (
    <>
      <p className="hint" role="status">
        {t('resume.n_item_chars_characters', { n: total_items, chars: total_chars })}
      </p>
      {excess_chars > 0 && (
        <p className="notice bad" role="alert">
          {t('resume.it_is_n_characters', { n: excess_chars })}
        </p>
      )}
      {[...new Set(items.map(({ section }) => section))].map((section) => (
        <div key={section} className="stack tight">
          <h3 className="month">{word(section, 'resume')}</h3>
          {items
            .filter((item) => item.section === section)
            .map(({ id, kind, title, body_md }) => (
              <div key={id}>
                {kind === 'raw' ? (
                  <p className="label">{title}</p>
                ) : (
                  <MemoryLink item={{ id, kind, title }} />
                )}
                <Snippet text={body_md} />
              </div>
            ))}
        </div>
      ))}
      {total_items > items.length && (
        <p className="hint">{t('resume.and_n_more_which', { n: total_items - items.length })}</p>
      )}
      <details>
        <summary>{t('resume.the_full_text_as')}</summary>
        <Copyable label={t('resume.resume_packet')} text={text} />
      </details>
    </>
  );
}

export default function Resume(): ReactNode {
  const { resume } = useVault().shared;
  const packet = useOperation('resume', { with_text: true });
  return (
    <Page wide title={t('common.resume')} lead={t('resume.send_resume_in_a')}>
      <div className="beside first">
        <Section card title={t('resume.carry_over')}>
          <SwitchSetting name="resume.shadow" label={t('resume.the_latest_shadow')} value={resume.shadow} />
          <SwitchSetting
            name="resume.favorites"
            label={t('resume.favourite_scenes')}
            value={resume.favorites}
          />
          <TextSetting
            name="resume.events"
            label={t('resume.how_many_recent_events')}
            value={resume.events}
          />
          <SelectSetting
            name="resume.messages"
            label={t('resume.messages')}
            value={resume.messages}
            choices={[
              ['recent', t('resume.the_most_recent')],
              ['unsettled', t('resume.those_not_yet_in')],
              ['none', t('resume.none')],
            ]}
          />
          {resume.messages === 'recent' && (
            <TextSetting
              name="resume.recent_messages"
              label={t('resume.how_many_messages')}
              value={resume.recent_messages}
            />
          )}
          <Picked list="memory_ids" label={t('resume.pick_memories')} />
          <Picked list="message_ids" label={t('resume.pick_messages')} />
        </Section>
        <Section title={t('resume.the_next_window_begins')}>
          <Loaded query={packet}>{(data) => <Packet packet={data} />}</Loaded>
        </Section>
      </div>
    </Page>
  );
}
