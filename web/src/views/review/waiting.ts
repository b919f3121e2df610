import { useOperation } from '../../api/queries.js';
import { useStatus } from '../../api/vault.js';
import { t } from '../../text/words.js';

/**
 * How much waits in each part of Review. A count is `undefined` until it is known. Every Event passes the mailbox
 * and none needs an answer, so the navigation's badge leaves it out.
 */
export function useWaiting({ withMailbox = true } = {}) {
  const suggestions = useOperation('suggestion_list', {});
  const relations = useOperation('relation_list', { states: ['pending', 'needs_review'], limit: 1 });
  const mailbox = useOperation('list_event_mailbox', withMailbox && { limit: 1 });
  const setAside = useOperation('forget_request_list', {});
  const status = useStatus();
  const asked = [suggestions, relations, mailbox, setAside, status];
  const piles = [
    { to: '/review', name: t('review.suggestions'), count: suggestions.data?.suggestions.length },
    { to: '/review/relations', name: t('review.relations'), count: relations.data?.total },
    { to: '/review/mailbox', name: t('review.event_mailbox'), count: mailbox.data?.total },
    { to: '/review/forget', name: t('forget.to_forget'), count: setAside.data?.requests.length },
    { to: '/review/conflicts', name: t('review.sync_conflicts'), count: status.data?.conflicts.length },
    { to: '/review/problems', name: t('review.files_with_problems'), count: status.data?.problems.length },
  ];
  const total = piles.reduce((sum, { count = 0 }) => sum + count, 0);
  return {
    piles,
    total,
    error: asked.find(({ error }) => error)?.error ?? null,
  };
}
