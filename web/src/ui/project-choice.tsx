import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { call, useOperation } from '../api/queries.js';
import { t } from '../text/words.js';
import { Input, type Labelled, Select } from './controls.js';
import { useNewDraft } from './draft.js';
import { FormDialog } from './form.js';

/** No folder can have this name. */
const NEW = '/';

function NewProject({ onMade, onClose }: { onMade(project: string): void; onClose(): void }): ReactNode {
  const draft = useNewDraft('project', { title: '' });
  return createPortal(
    <FormDialog
      title={t('common.a_new_project')}
      submit={t('common.make_it')}
      draft={draft}
      onClose={onClose}
      onSubmit={() => call('project_create', draft.values).then(({ project }) => onMade(project))}
    >
      <Input label={t('common.its_name')} required {...draft.bind('title')} />
    </FormDialog>,
    document.body,
  );
}

/** One of the projects, or unless `existing` a new one. `none` names the choice of no project, where that is one. */
export function ProjectChoice({
  none = t('common.choose_one'),
  existing,
  ...field
}: Pick<Labelled, 'name' | 'value' | 'onChange'> & {
  none?: string | undefined;
  existing?: boolean;
  required?: boolean;
}): ReactNode {
  const projects = (useOperation('project_list', {}).data?.projects ?? []).filter(
    ({ profile, folders }) => profile?.status !== 'deleted' || folders.includes(field.value),
  );
  const [making, setMaking] = useState(false);
  return (
    <>
      <Select
        label={t('common.project')}
        {...field}
        value={projects.find(({ folders }) => folders.includes(field.value))?.project ?? ''}
        onChange={(project) => (project === NEW ? setMaking(true) : field.onChange(project))}
        choices={[
          ['', none],
          ...projects.map(({ project, title }) => [project, title] as const),
          ...(existing ? [] : [[NEW, `${t('common.a_new_project')}…`] as const]),
        ]}
      />
      {making && <NewProject onMade={field.onChange} onClose={() => setMaking(false)} />}
    </>
  );
}
