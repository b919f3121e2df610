import type { ReactNode } from 'react';

import type { OutputOf } from '../../api/client.js';
import { shortMonth } from '../../text/dates.js';
import { t, word } from '../../text/words.js';

export type Arc = OutputOf<'arc_create'>;

export function ArcFacts({ arc: { since, until, material_count, volume, status } }: { arc: Arc }): ReactNode {
  return (
    <p className="facts">
      {since && until && <span>{[...new Set([since, until].map(shortMonth))].join(' – ')}</span>}
      <span>{t('arcs.n_material', { n: material_count })}</span>
      <span className={`tag ${{ collecting: '', current: 'good', stale: 'warn' }[volume]}`}>
        {word(volume, 'volume')}
      </span>
      {status !== 'active' && <span className="tag">{word(status)}</span>}
    </p>
  );
}
