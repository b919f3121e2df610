import type { ReactNode } from 'react';
import { Facts, type PanelProps, Status, useLoaded } from './panel.js';

export function SkillsPanel({ skills, say }: PanelProps): ReactNode {
  const list = useLoaded(skills);
  return (
    <>
      <Status of={list} empty={list.data?.length === 0 && say('no_skills')} say={say} />
      <ul>
        {list.data?.map(({ name, description, source, resourceBase }) => (
          <li key={name}>
            <strong>{name}</strong>
            <p className="text">{description}</p>
            <Facts of={[source, resourceBase?.path]} />
          </li>
        ))}
      </ul>
    </>
  );
}
