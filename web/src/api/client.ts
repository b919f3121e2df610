import { KeepsakeError } from '../../../src/base/errors.js';
import { type Answer, clientOver } from '../../../src/client/typed-client.js';
import { stored } from '../text/preferences.js';

export { KeepsakeError } from '../../../src/base/errors.js';
export type { InputOf, OperationName, OutputOf } from '../../../src/client/typed-client.js';

/** Unlike the cookie, this is not shared with other ports of the same host. Empty while signed out. */
export const csrfToken = stored('csrf');

const DOWNLOAD_START_MS = 60_000;
export const RETRY_MS = 1500;

/** Whether a failure may pass by itself, as when the server is restarting. */
export const isAway = (error: unknown): boolean =>
  error instanceof KeepsakeError && error.code === 'unavailable';

/** Asks until the server answers. */
export async function whenBack<T>(ask: () => Promise<T>): Promise<T> {
  for (; ; await new Promise((done) => setTimeout(done, RETRY_MS)))
    try {
      return await ask();
    } catch (error) {
      if (!isAway(error)) throw error;
    }
}

/** Sends a POST when there is a body, and a GET otherwise. */
async function send(path: string, body?: string | Blob): Promise<Response> {
  const token = csrfToken.get();
  const type = body instanceof Blob ? 'application/octet-stream' : 'application/json';
  const response = await fetch(path, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': type, 'x-keepsake-csrf': token },
    body,
  }).catch((cause) => {
    throw new KeepsakeError('unavailable', 'Keepsake does not answer. Check that it is still running.', {
      cause,
    });
  });
  if (response.status === 401 && path !== '/api/session' && token === csrfToken.get()) csrfToken.set('');
  return response;
}

const answerOf = async (response: Response): Promise<Answer> => ({
  status: response.status,
  text: await response.text(),
});

export const client = clientOver((path, body) => send(path, body).then(answerOf));

export function upload<T>(path: string, file: Blob): Promise<T> {
  return clientOver(() => send(path, file).then(answerOf)).request(path);
}

export async function download(path: string, name: string): Promise<void> {
  const response = await send(path);
  if (!response.ok) await clientOver(() => answerOf(response)).request(path);
  saveFile(await response.blob(), name);
}

export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_START_MS, href);
}
