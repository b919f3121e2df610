import { fold, mentions } from '../search/tokenizer.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { RecallRequest } from './request.js';
import type { Note } from './trace.js';

export interface Eligibility {
  record(record: VaultRecord): boolean;
  message(message: Message): boolean;
}

/**
 * Which memories may take part: those that the gate admits and the caller lacks. The indexes ask only about what
 * matches the query, so the trace names the matches that were turned away, and never anything out of reach.
 */
export function eligibility(request: RecallRequest, note: Note): Eligibility {
  const [view, query] = [request.view.for('recall'), fold(request.query)];
  const excluded = new Set(request.excludeIds);
  const inContext = request.inContext ?? (({ head }: Message) => head.conversation === request.window);
  const noted = new Set<VaultRecord>();
  return {
    record(record) {
      if (!view.reaches(record)) return false;
      const reason = excluded.has(record.id)
        ? 'The caller excluded it.'
        : view.objection(record, (name) => mentions(query, name));
      if (reason && !noted.has(record)) note({ id: record.id, title: record.title, kept: false, reason });
      if (reason) noted.add(record);
      return !reason;
    },
    message: (message) =>
      (message.role === 'user' || message.role === 'assistant') &&
      !excluded.has(message.id) &&
      view.admitsMessage(message) &&
      !inContext(message),
  };
}
