import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { KeepsakeError, messageOf } from '../base/errors.js';
import { send } from './loopback.js';
import { type Client, clientOver } from './typed-client.js';

/** A client of a running Keepsake, on this machine or another. It waits as long as an operation takes. */
export function createClient({ url, token }: { url: string; token: string }): Client {
  const request = /^https:/i.test(url) ? secureRequest : plainRequest;
  const headers = { authorization: `Bearer ${token}` };
  return clientOver((path, body) =>
    send(url.replace(/\/+$/, '') + path, { headers, body, request }).catch((cause) => {
      throw new KeepsakeError('unavailable', `${url} could not be reached (${messageOf(cause)}).`, { cause });
    }),
  );
}
