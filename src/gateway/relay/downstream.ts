import { once } from 'node:events';
import type { FastifyReply } from 'fastify';
import type { Frame } from '../protocols/dialect.js';

function encode(frame: Frame | string): string {
  if (typeof frame === 'string') return `: ${frame}\n\n`;
  return `${frame.event ? `event: ${frame.event}\n` : ''}data: ${frame.data.replaceAll('\n', '\ndata: ')}\n\n`;
}

/** The connection to the chat app. */
export class Downstream {
  /** Aborts when the app hangs up, and once the answer is out. */
  readonly signal: AbortSignal;
  readonly #reply: FastifyReply;

  constructor(reply: FastifyReply) {
    const controller = new AbortController();
    if (reply.raw.destroyed) controller.abort();
    reply.raw.once('close', () => controller.abort());
    this.signal = controller.signal;
    this.#reply = reply;
  }

  get streaming(): boolean {
    return this.#reply.raw.headersSent;
  }

  send(status: number, headers: Record<string, string>, body: Buffer | string): void {
    this.#reply
      .code(status)
      .headers({ 'content-type': 'application/json', ...headers })
      .send(body);
  }

  openStream(headers: Record<string, string>): void {
    if (this.streaming) return;
    const { raw } = this.#reply.hijack();
    for (const [name, value] of Object.entries({ ...this.#reply.getHeaders(), ...headers }))
      if (value !== undefined) raw.setHeader(name, value);
    raw.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache',
      'x-accel-buffering': 'no',
    });
    raw.flushHeaders();
  }

  /** Waits only while the app reads more slowly than the upstream writes. */
  async write(frames: readonly (Frame | string)[]): Promise<void> {
    const { raw } = this.#reply;
    if (frames.length > 0 && !raw.write(frames.map(encode).join('')))
      await once(raw, 'drain', { signal: this.signal });
  }

  end(frames: readonly Frame[]): void {
    this.#reply.raw.end(frames.map(encode).join(''));
  }
}
