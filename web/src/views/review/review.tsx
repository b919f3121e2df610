import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { t } from '../../text/words.js';
import { Page, Tabs } from '../../ui/layout.js';
import { Conflicts } from './conflicts.js';
import { Forgetting } from './forgetting.js';
import { Mailbox } from './mailbox.js';
import { Problems } from './problems.js';
import { Proposals } from './proposals.js';
import { Suggestions } from './suggestions.js';
import { useWaiting } from './waiting.js';

const PILES = new Map([
  ['relations', Proposals],
  ['mailbox', Mailbox],
  ['forget', Forgetting],
  ['conflicts', Conflicts],
  ['problems', Problems],
]);

export default function Review(): ReactNode {
  const Pile = PILES.get(useParams().tab ?? '') ?? Suggestions;
  return (
    <Page title={t('common.review')} lead={t('review.things_that_only_you')}>
      <Tabs
        label={t('common.review')}
        tabs={useWaiting().piles.map(({ to, name, count }) => [to, name, count])}
      />
      <Pile />
    </Page>
  );
}
