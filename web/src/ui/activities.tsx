import type { ReactNode } from 'react';
import type { OutputOf } from '../api/client.js';
import { size } from '../text/dates.js';
import { phrase } from '../text/words.js';

/** Long work under way: downloads, reading, embedding, imports. */
export function Activities({ activities }: Pick<OutputOf<'vault_status'>, 'activities'>): ReactNode {
  return activities.map(({ name, done, total, unit }) => {
    const amounts = (total > 0 ? [done, total] : [done].filter(Boolean)).map((n) =>
      unit === 'bytes' ? size(n) : n.toLocaleString(),
    );
    return (
      <label key={name} className="activity">
        <span>{phrase(name)}</span>
        <span className="hint">{amounts.join(' / ')}</span>
        <progress value={total > 0 ? done : undefined} max={total || 1} />
      </label>
    );
  });
}
