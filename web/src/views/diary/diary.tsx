import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Page, Tabs, useParameter } from '../../ui/layout.js';
import { Dreams } from './dreams.js';
import { Entries } from './entries.js';
import { NewEntry } from './entry.js';
import { Memos } from './memos.js';
import { Mood } from './mood.js';

const PARTS = new Map([
  ['dreams', Dreams],
  ['memos', Memos],
  ['mood', Mood],
]);

export default function Diary(): ReactNode {
  const { tab = '' } = useParams();
  const Part = PARTS.get(tab) ?? Entries;
  const [writing, setWriting] = useParameter('new');
  const [day] = useParameter('day');
  return (
    <Page
      wide
      title={t('common.diary')}
      lead={Part === Entries ? t('diary.opened_only_when_you') : word(tab, 'lead')}
      actions={
        Part === Entries && (
          <Button look="primary" icon={PenLine} onClick={() => setWriting('1')}>
            {t('diary.write')}
          </Button>
        )
      }
    >
      <Tabs
        label={t('common.diary')}
        tabs={[
          ['/diary', t('diary.entries')],
          ['/diary/dreams', t('diary.dreams')],
          ['/diary/memos', t('diary.memos')],
          ['/diary/mood', t('diary.mood')],
        ]}
      />
      <Part />
      {writing && <NewEntry day={day} onClose={() => setWriting('')} />}
    </Page>
  );
}
