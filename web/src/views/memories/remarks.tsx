import { MessageCirclePlus, Pencil, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { client, KeepsakeError } from '../../api/client.js';
import { call, inTurn, useAction } from '../../api/queries.js';
import { moment } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, TextArea } from '../../ui/controls.js';
import { hasDraft, useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Prose } from '../../ui/prose.js';
import type { Memory } from './editor.js';

type List = 'comments' | 'annotations';
type Written = Memory['annotations'][number];

function Remark({ memory, list, remark }: { memory: Memory; list: List; remark: Written }): ReactNode {
  const { id, author, role, time, text } = remark;
  const name = `remark ${id ?? text} on ${memory.id}`;
  const draft = useDraft(name, { text });
  const [editing, setEditing] = useState(hasDraft(name));
  const { run, busy } = useAction();
  /** Changes the list as it is now, since other remarks may have come or gone. */
  const keep = (change: (now: Written[]) => Written[]) =>
    inTurn(async () => {
      const { rev, [list]: now = [] } = await client.call('read_memory', { identifier: memory.id });
      await client.call('remarks_set', { identifier: memory.id, rev, [list]: change(now) });
    });
  const replace = (...others: Written[]) =>
    keep((now) => {
      const at = now.findIndex((other) => other.id === id && other.text === text);
      if (at < 0) throw new KeepsakeError('conflict', t('form.it_changed_just_now'));
      return now.toSpliced(at, 1, ...others);
    });
  const words = text.slice(0, 40);
  return (
    <div className="inset remark">
      <div className="row unbroken">
        <p className="facts grow">
          <b>{author ?? word(role ?? 'user', 'role')}</b>
          {time && moment(time)}
        </p>
        <div className="marks">
          <Button
            look="quiet"
            icon={Pencil}
            label={t('diary.edit_name', { name: words })}
            onClick={() => setEditing(true)}
          />
          <Button
            look="quiet"
            icon={X}
            label={t('settings.remove_item', { item: words })}
            busy={busy}
            onClick={() =>
              run(
                () => replace(),
                t('settings.removed'),
                () => keep((now) => now.toSpliced(memory[list]?.indexOf(remark) ?? 0, 0, remark)),
              )
            }
          />
        </div>
      </div>
      {editing ? (
        <Form
          submit={t('memories.save')}
          draft={draft}
          onClose={() => setEditing(false)}
          onSubmit={() => replace({ ...remark, ...draft.changes })}
        >
          <TextArea autoFocus bare required label={t('memories.text')} {...draft.bind('text')} name={list} />
        </Form>
      ) : (
        <Prose small text={text} />
      )}
    </div>
  );
}

/** The annotations on a memory and, on a diary entry, its comments too, in the order in which they were made. */
export function Remarks({ memory }: { memory: Memory }): ReactNode {
  const { id, kind } = memory;
  const name = `new remark on ${id}`;
  const draft = useDraft(name, { content: '' });
  const [adding, setAdding] = useState(hasDraft(name));
  const label = kind === 'diary' ? t('diary.comment') : t('memories.add_a_remark');
  const given = { ...draft.values, space: undefined };
  const add = () =>
    kind === 'diary'
      ? call('comment_diary', { diary_id: id, ...given })
      : call('annotate', { memory_id: id, ...given });
  const remarks = (['comments', 'annotations'] as const)
    .flatMap((list) =>
      (memory[list] ?? []).map((remark, at) => ({ list, remark, key: list + (remark.id ?? at) })),
    )
    .sort((a, b) => (Date.parse(a.remark.time ?? '') || 0) - (Date.parse(b.remark.time ?? '') || 0));
  return (
    <div className="stack">
      {remarks.map(({ key, ...one }) => (
        <Remark key={key} memory={memory} {...one} />
      ))}
      {adding ? (
        <Form
          submit={t('memories.add')}
          disabled={!given.content.trim()}
          draft={draft}
          onSubmit={add}
          onClose={() => setAdding(false)}
        >
          <TextArea autoFocus={!draft.restored} label={label} {...draft.bind('content')} />
        </Form>
      ) : (
        <div className="tools">
          <Button look="quiet" icon={MessageCirclePlus} onClick={() => setAdding(true)}>
            {label}
          </Button>
        </div>
      )}
    </div>
  );
}
