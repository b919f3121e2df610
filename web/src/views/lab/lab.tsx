import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { t } from '../../text/words.js';
import { Page, Tabs } from '../../ui/layout.js';
import { Calibration } from './calibration.js';
import { Delivered } from './delivered.js';
import { Routing } from './routing.js';
import { Trial } from './trial.js';

const PARTS = new Map([
  ['routing', Routing],
  ['calibration', Calibration],
  ['delivered', Delivered],
]);

export default function Lab(): ReactNode {
  const Part = PARTS.get(useParams().tab ?? '') ?? Trial;
  return (
    <Page wide title={t('common.recall_lab')} lead={t('lab.see_why_a_memory')}>
      <Tabs
        label={t('common.recall_lab')}
        tabs={[
          ['/lab', t('lab.try_a_message')],
          ['/lab/routing', t('lab.routing_examples')],
          ['/lab/calibration', t('lab.calibrate')],
          ['/lab/delivered', t('lab.what_was_delivered')],
        ]}
      />
      <Part />
    </Page>
  );
}
