import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Progress } from '../../base/activities.js';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { fetchRemote } from '../http.js';

export interface Download {
  url: string;
  file: string;
  sha256?: string | undefined;
  progress?: Progress;
  signal: AbortSignal;
}

const TRIES_WITHOUT_PROGRESS = 3;
const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

async function checksum(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** Continues `partial` from where it ends. Returns false when the server has no such file. */
async function fetchRest({ url, progress, signal }: Download, partial: string): Promise<boolean> {
  const have = sizeOf(partial);
  const headers = { 'accept-encoding': 'identity', ...(have > 0 && { range: `bytes=${have}-` }) };
  const response = await fetchRemote(url, { headers, signal });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 404) return false;
    if (response.status === 416) await rm(partial);
    throw new KeepsakeError('unavailable', `${new URL(url).host} answered HTTP ${response.status}.`);
  }
  let done = response.status === 206 ? have : 0;
  const total = done + Number(response.headers.get('content-length') ?? 0);
  const handle = await open(partial, done > 0 ? 'a' : 'w');
  try {
    for await (const chunk of response.body) {
      await handle.appendFile(chunk);
      done += chunk.length;
      progress?.update(done, total);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  return true;
}

/** Downloads a file unless it is there, resuming an earlier attempt. Returns false when it does not exist. */
export async function download(job: Download): Promise<boolean> {
  if (existsSync(job.file)) return true;
  const partial = `${job.file}.part`;
  await mkdir(dirname(job.file), { recursive: true });
  for (let [failures, furthest] = [0, sizeOf(partial)]; ; furthest = Math.max(furthest, sizeOf(partial))) {
    try {
      if (!(await fetchRest(job, partial))) return false;
      break;
    } catch (error) {
      if (sizeOf(partial) <= furthest) failures++;
      if (job.signal.aborted || failures >= TRIES_WITHOUT_PROGRESS)
        throw new KeepsakeError('unavailable', messageOf(error), { cause: error });
    }
  }
  if (job.sha256 && (await checksum(partial)) !== job.sha256) {
    await rm(partial);
    throw new KeepsakeError('unavailable', `The file from ${new URL(job.url).host} has the wrong checksum.`);
  }
  await rename(partial, job.file);
  return true;
}
