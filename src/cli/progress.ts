import { setTimeout as delay } from 'node:timers/promises';
import type { SingleBar } from 'cli-progress';
import type { Activity } from '../base/activities.js';
import type { Client } from '../client/typed-client.js';

const POLL_MS = 400;
const QUIET_INTERVAL_MS = 10_000;

function amount({ done, total, unit }: Activity): string {
  const show = (value: number): string =>
    unit === 'bytes' ? `${Math.round(value / 1e6)} MB` : value.toLocaleString('en');
  if (unit === 'bytes' && Math.max(done, total) < 1e6) return '';
  return total > 0 ? `${show(done)} of ${show(total)}` : done > 0 ? show(done) : '';
}

export const describeActivity = (activity: Activity): string => `${activity.name} ${amount(activity)}`.trim();

/** Shows long work on stderr until `signal` aborts: as a bar on a terminal, and otherwise as a line now and then. */
export async function showActivities(list: () => Promise<Activity[]>, signal: AbortSignal): Promise<void> {
  let bar: SingleBar | undefined;
  let lastLine = Number.NEGATIVE_INFINITY;
  while (await delay(POLL_MS, true, { signal }).catch(() => false)) {
    const all = await list().catch((): Activity[] => []);
    // Of work within work, such as a push in a sync, the inner says more.
    const activity = all.find(({ total }) => total > 0) ?? all.at(-1);
    if (signal.aborted) break;
    if (!activity) {
      bar?.stop();
      bar = undefined;
    } else if (process.stderr.isTTY) {
      const { SingleBar } = await import('cli-progress');
      bar ??= new SingleBar({ format: '[{bar}] {text}', barsize: 24, clearOnComplete: true });
      const text = describeActivity(activity);
      if (!bar.isActive) bar.start(100, 0, { text });
      bar.update(activity.total > 0 ? (100 * activity.done) / activity.total : 0, { text });
    } else if (performance.now() - lastLine > QUIET_INTERVAL_MS) {
      lastLine = performance.now();
      console.error(describeActivity(activity));
    }
  }
  bar?.stop();
}

/** Waits for a call, showing what the daemon is busy with meanwhile. */
export async function withProgress<T>(client: Client, work: Promise<T>): Promise<T> {
  const done = new AbortController();
  const list = async (): Promise<Activity[]> =>
    (await client.request<{ activities: Activity[] }>('/api/activities')).activities;
  const showing = showActivities(list, done.signal);
  try {
    return await work;
  } finally {
    done.abort();
    await showing;
  }
}
