import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../api/queries.js';
import { t, word } from '../../text/words.js';
import { Chips, Input } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Dialog } from '../../ui/layout.js';
import { pathTo } from '../../ui/memory-list.js';
import { ProjectChoice } from '../../ui/project-choice.js';
import { Writing } from '../../ui/writing.js';
import { linesOf, SceneFields } from './scene-fields.js';

const KINDS = ['scene', 'memory', 'user', 'key', 'project', 'daily'] as const;

interface Props {
  /** Messages that the new Scene comes from, with their conversation and its space. */
  evidence?: { ids: string[]; conversation: string; space: string };
  onClose(): void;
}

export function NewMemory({ evidence, onClose }: Props): ReactNode {
  const navigate = useNavigate();
  const blank = { kind: 'scene', title: '', content: '', date: '', domain: '', cues: '', project: '' };
  const draft = useNewDraft(evidence ? `scene of ${evidence.conversation}` : 'memory', blank, {
    space: evidence?.space,
  });
  const { values, bind } = draft;
  const kind = KINDS.find((name) => name === values.kind) ?? 'scene';
  const placed = kind === 'project' || kind === 'key';

  async function save(): Promise<void> {
    const { title, content, date, domain, cues, project } = values;
    const { id } = await (kind === 'scene'
      ? call('write_scene', {
          title,
          content,
          date,
          domain,
          cues: linesOf(cues),
          ...(evidence && { evidence: evidence.ids, space: evidence.space }),
        })
      : call('memory_add', { target: kind, content, project: (placed && project) || undefined }));
    void navigate(pathTo({ id, kind }), { replace: !evidence });
  }

  return (
    <Dialog
      look="large"
      onClose={onClose}
      title={evidence ? t('memories.a_scene_from_n', { n: evidence.ids.length }) : t('common.new_memory')}
    >
      <Form
        submit={t('memories.keep_it')}
        done={t('memories.kept')}
        disabled={!values.content.trim()}
        draft={draft}
        onSubmit={save}
      >
        {!evidence && (
          <div className="stack tight">
            <Chips
              label={t('memories.kind')}
              {...bind('kind')}
              choices={KINDS.map((name) => [name, word(name)])}
            />
            <p className="hint">{word(kind, 'about')}</p>
          </div>
        )}
        {kind === 'scene' && <Input label={t('memories.title')} {...bind('title')} />}
        <Writing label={t('memories.text')} hint={t('memories.what_would_you_like')} {...bind('content')} />
        {kind === 'scene' && <SceneFields bind={bind} />}
        {placed && (
          <ProjectChoice
            required={kind === 'project'}
            none={kind === 'key' ? t('memories.every_project') : undefined}
            {...bind('project')}
          />
        )}
      </Form>
    </Dialog>
  );
}
