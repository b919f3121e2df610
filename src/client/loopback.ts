import { type IncomingMessage, request as plainRequest } from 'node:http';
import type { Answer } from './typed-client.js';

export interface Sending {
  headers: Record<string, string>;
  body?: string | undefined;
  signal?: AbortSignal | undefined;
  /** For HTTPS, which a command never needs to load. */
  request?: typeof plainRequest;
}

// Not `fetch`: this loads faster, ignores proxies, and has no time limit to cut a long import short.

export function open(
  url: string,
  { headers, body, signal, request = plainRequest }: Sending,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    request(
      url,
      { method, agent: false, signal, headers: { ...headers, 'content-type': 'application/json' } },
      resolve,
    )
      .on('error', reject)
      .end(body);
  });
}

export async function send(url: string, sending: Sending): Promise<Answer> {
  const response = await open(url, sending);
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) text += chunk;
  return { status: response.statusCode ?? 0, text };
}
