import { setTimeout } from 'node:timers/promises';
import { KeepsakeError } from '../base/errors.js';
import type { Response } from './http.js';

const MAX_WAIT_MS = 60_000;
const MAX_WAITS = 3;

/** A service has asked to be left alone for longer than a job should stand still. */
export class ServiceBusy extends KeepsakeError {
  readonly waitMs: number;

  constructor(name: string, waitMs: number) {
    super('unavailable', `${name} is busy, and asks for a wait of ${Math.ceil(waitMs / 1000)} seconds.`);
    this.waitMs = waitMs;
  }
}

/** The header holds seconds or a date. */
function waitAskedBy({ status, headers }: Response): number | undefined {
  const header = headers.get('retry-after');
  if (!header || (status !== 429 && status < 500)) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}

const notBeforeMs = new Map<string, number>();

/** Sends, and sits out a short `Retry-After`. Until a long one is over, every call throws `ServiceBusy` unsent. */
export async function sendPatiently(
  { url, model }: { url: string; model: string },
  send: () => Promise<Response>,
  signal?: AbortSignal,
): Promise<Response> {
  const key = `${url} ${model}`;
  for (let waits = 0; ; waits++) {
    const waitMs = Math.max(0, (notBeforeMs.get(key) ?? 0) - Date.now());
    if (waitMs > MAX_WAIT_MS || waits > MAX_WAITS) throw new ServiceBusy(model, waitMs);
    if (waitMs > 0) await setTimeout(waitMs, undefined, { signal, ref: false });
    const response = await send();
    const askedMs = waitAskedBy(response);
    if (askedMs === undefined) return response;
    await response.body?.cancel();
    notBeforeMs.set(key, Date.now() + askedMs);
  }
}
