import {
  Activity,
  BookOpen,
  CalendarDays,
  FlaskConical,
  Flower2,
  Inbox,
  Leaf,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Settings2,
  StepForward,
  Sunrise,
  UserRound,
} from 'lucide-react';
import { t } from '../text/words.js';

export interface Place {
  to: string;
  name: string;
  icon: LucideIcon;
}

export function placeGroups(): { name: string; places: Place[] }[] {
  return [
    {
      name: t('common.read'),
      places: [
        { to: '/', name: t('common.today'), icon: Sunrise },
        { to: '/about', name: t('common.about_you'), icon: UserRound },
        { to: '/memories', name: t('common.memories'), icon: Leaf },
        { to: '/conversations', name: t('common.conversations'), icon: MessagesSquare },
        { to: '/arcs', name: t('common.arcs'), icon: BookOpen },
        { to: '/diary', name: t('common.diary'), icon: CalendarDays },
        { to: '/garden', name: t('common.garden'), icon: Flower2 },
      ],
    },
    {
      name: t('common.tend'),
      places: [
        { to: '/review', name: t('common.review'), icon: Inbox },
        { to: '/todos', name: t('common.todos'), icon: ListChecks },
        { to: '/resume', name: t('common.resume'), icon: StepForward },
      ],
    },
    {
      name: t('common.adjust'),
      places: [
        { to: '/lab', name: t('common.recall_lab'), icon: FlaskConical },
        { to: '/health', name: t('common.health'), icon: Activity },
        { to: '/settings', name: t('common.settings'), icon: Settings2 },
      ],
    },
  ];
}

/** The parts of places, which the palette finds by name. */
export function corners(): [to: string, name: string][] {
  return [
    ['/conversations?view=pipeline', t('conversations.becoming_events')],
    ['/diary/dreams', t('diary.dreams')],
    ['/diary/memos', t('diary.memos')],
    ['/diary/mood', t('diary.mood')],
    ['/review/relations', t('review.relations')],
    ['/review/mailbox', t('review.event_mailbox')],
    ['/review/forget', t('forget.forget_by_words')],
    ['/review/conflicts', t('review.sync_conflicts')],
    ['/review/problems', t('review.files_with_problems')],
    ['/lab/routing', t('lab.routing_examples')],
    ['/lab/calibration', t('lab.calibrate')],
    ['/lab/delivered', t('lab.what_was_delivered')],
    ['/settings', t('common.password')],
    ['/settings/models', t('settings.models')],
    ['/settings/switches', t('settings.switches')],
    ['/settings/spaces', t('settings.spaces')],
    ['/settings/spaces', t('settings.domains')],
    ['/settings/redaction', t('settings.redaction')],
    ['/settings/connections', t('settings.connections')],
    ['/settings/connections', t('settings.tokens')],
    ['/settings/sync', t('settings.sync')],
    ['/settings/transfer', t('settings.import_export')],
  ];
}
