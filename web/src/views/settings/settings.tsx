import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { t } from '../../text/words.js';
import { Page, Tabs } from '../../ui/layout.js';
import { Access } from './access.js';
import { Connect, Tokens } from './connect.js';
import { Features } from './features.js';
import { General } from './general.js';
import { Models } from './models.js';
import { Redaction } from './redaction.js';
import { Domains, Spaces } from './spaces.js';
import { Sync } from './sync.js';
import { Export, Import } from './transfer.js';

export default function Settings(): ReactNode {
  const { tab = '' } = useParams();
  const tabs: [path: string, name: string, content: ReactNode][] = [
    [
      '',
      t('settings.general'),
      <>
        <General />
        <Access />
      </>,
    ],
    ['models', t('settings.models'), <Models key="models" />],
    ['switches', t('settings.switches'), <Features key="switches" />],
    [
      'spaces',
      t('settings.spaces'),
      <>
        <Spaces />
        <Domains />
      </>,
    ],
    ['redaction', t('settings.redaction'), <Redaction key="redaction" />],
    [
      'connections',
      t('settings.connections'),
      <>
        <Connect />
        <Tokens />
      </>,
    ],
    ['sync', t('settings.sync'), <Sync key="sync" />],
    [
      'transfer',
      t('settings.import_export'),
      <>
        <Import />
        <Export />
      </>,
    ],
  ];
  return (
    <Page title={t('common.settings')} lead={t('settings.changes_apply_at_once')}>
      <Tabs
        label={t('common.settings')}
        tabs={tabs.map(([path, name]) => [path ? `/settings/${path}` : '/settings', name])}
      />
      {(tabs.find(([path]) => path === tab) ?? tabs[0])?.[2]}
    </Page>
  );
}
