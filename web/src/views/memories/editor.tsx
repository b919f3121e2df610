import type { ReactNode } from 'react';
import type { OutputOf } from '../../api/client.js';
import { call } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Input } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Writing } from '../../ui/writing.js';
import { linesOf, SceneFields } from './scene-fields.js';

export type Memory = OutputOf<'read_memory'>;

export function Editor({
  memory,
  gone,
  onClose,
}: {
  memory: Memory;
  gone: boolean;
  onClose(): void;
}): ReactNode {
  const { id, rev, title, body, date, domain, cues } = memory;
  const draft = useDraft(id, {
    title,
    content: body,
    cues: cues.join('\n'),
    date: date ?? '',
    domain: domain ?? '',
  });
  async function save(): Promise<void> {
    const { cues, ...texts } = draft.changes;
    if (!draft.changed) return;
    await call('edit_memory', {
      identifier: id,
      rev,
      space: undefined,
      ...texts,
      cues: cues === undefined ? undefined : linesOf(cues),
    });
  }
  return (
    <Form
      submit={t('memories.save')}
      done={t('memories.saved')}
      draft={draft}
      onSubmit={save}
      onClose={onClose}
    >
      {gone && (
        <p className="notice bad" role="alert">
          {t('memories.the_file_can_no')}
        </p>
      )}
      <Input label={t('memories.title')} {...draft.bind('title')} />
      <Writing label={t('memories.text')} {...draft.bind('content')} />
      <SceneFields bind={draft.bind} />
    </Form>
  );
}
