// What the tab and the host's half of the plugin agree on.

export const CHANNEL = 'keepsake';

/** All that the tab can call, besides `skills`. It acts as the owner. */
export const TAB_OPERATIONS = [
  'memory',
  'memory_todo',
  'suggestion_list',
  'suggestion_review',
  'memory_health',
  'memory_maintenance',
] as const;

export type TabOperation = (typeof TAB_OPERATIONS)[number];

/** Inside DSH's own result, whose error codes are a closed set. */
export type Reply<T> = { result: T } | { failure: string };
