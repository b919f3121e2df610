import type { ReactNode } from 'react';
import { useOperation } from '../api/queries.js';
import { t } from '../text/words.js';
import { type Labelled, Select } from './controls.js';

/** One of the projects that agents have worked in. `none` names the choice of no project, where that is one. */
export function ProjectChoice({
  none,
  ...field
}: Pick<Labelled, 'name' | 'value' | 'onChange'> & { none?: string | undefined }): ReactNode {
  const projects = useOperation('project_list', {}).data?.projects ?? [];
  const blank = none ?? (projects.length > 0 ? t('common.choose_one') : t('common.no_agent_has_worked'));
  return (
    <Select
      label={t('common.project')}
      {...field}
      choices={[['', blank], ...projects.map(({ project, title }) => [project, title] as const)]}
    />
  );
}
