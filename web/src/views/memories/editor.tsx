import { type ReactNode, useState } from 'react';
import { KeepsakeError, type OutputOf } from '../../api/client.js';
import { call, refresh } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { SideBySide } from '../../ui/difference.js';
import { Form } from '../../ui/layout.js';
import { useDraft, Writing } from '../../ui/writing.js';
import { linesOf, SceneFields } from './scene-fields.js';

export type Memory = OutputOf<'read_memory'>;

const FIELDS = ['title', 'content', 'date', 'domain', 'cues'] as const;

const textsOf = ({ title, body, date, domain, cues }: Memory) => ({
  ...{ title, content: body, cues: cues.join('\n') },
  ...{ date: date ?? '', domain: domain ?? '' },
});

export const hasDraft = (id: string): boolean => sessionStorage.getItem(`keepsake.draft.${id}`) !== null;

/**
 * Edits against the texts as they were at the start. Only what the person changed is written, so a change made
 * elsewhere to another part stays. When both changed the same part, both texts are shown, and the person chooses.
 */
export function Editor({
  memory,
  gone,
  onClose,
}: {
  memory: Memory;
  gone: boolean;
  onClose(): void;
}): ReactNode {
  const current = textsOf(memory);
  const [first] = useState(() => ({ ...current, base: JSON.stringify(current) }));
  const { draft, change, bind, forget, restored } = useDraft(memory.id, first);
  const base: typeof current = JSON.parse(draft.base);
  const edited = FIELDS.filter((field) => draft[field] !== base[field]);
  const [clash] = edited.filter((field) => current[field] !== base[field] && current[field] !== draft[field]);
  const shown = (field: (typeof FIELDS)[number]) => ({
    value: edited.includes(field) ? draft[field] : current[field],
    // A part that is first touched now starts from what the file has now.
    onChange: (value: string) =>
      edited.includes(field) ? bind(field).onChange(value) : settle(field, value),
  });

  function settle(field: (typeof FIELDS)[number], value: string): void {
    change({ [field]: value, base: JSON.stringify({ ...base, [field]: current[field] }) });
  }
  function close(): void {
    forget();
    onClose();
  }
  async function save(): Promise<void> {
    if (clash) throw new KeepsakeError('conflict', t('memories.choose_between_the_two'));
    const changes = Object.fromEntries(
      edited.map((field) => [field, field === 'cues' ? linesOf(draft.cues) : draft[field]]),
    );
    if (edited.length > 0) await call('edit_memory', { identifier: memory.id, rev: memory.rev, ...changes });
    await refresh();
    close();
  }

  return (
    <Form
      submit={t('memories.save')}
      done={t('memories.saved')}
      disabled={!!clash}
      onSubmit={save}
      others={
        <Button look="quiet" onClick={close}>
          {t('memories.discard_changes')}
        </Button>
      }
    >
      {restored && <p className="notice good">{t('memories.these_are_your_unsaved')}</p>}
      {gone && (
        <p className="notice bad" role="alert">
          {t('memories.the_file_can_no')}
        </p>
      )}
      {clash && (
        <div className="stack">
          <p className="notice" role="alert">
            {t('memories.the_file_changed_while')}
          </p>
          <SideBySide
            left={{
              title: t('memories.in_the_file_now'),
              text: current[clash],
              action: (
                <Button onClick={() => settle(clash, current[clash])}>{t('memories.take_this_one')}</Button>
              ),
            }}
            right={{
              title: t('memories.yours'),
              text: draft[clash],
              action: <Button onClick={() => settle(clash, draft[clash])}>{t('memories.keep_mine')}</Button>,
            }}
          />
        </div>
      )}
      <Input label={t('memories.title')} {...shown('title')} />
      <Writing label={t('memories.text')} {...shown('content')} />
      <SceneFields bind={shown} />
    </Form>
  );
}
