import { z } from 'zod';
import { clip } from '../../base/text.js';
import type { Redactor } from '../../vault/redaction/redactor.js';
import { estimateView } from '../events/index.js';
import type { Remark } from './found.js';

export const importReport = z.object({
  format: z.string(),
  written: z.boolean(),
  conversations: z.number(),
  messages: z.number(),
  added: z.number().describe('Messages that were not in the vault yet'),
  superseded: z.number().describe('Messages imported earlier that are now on a branch that was not kept'),
  records: z.number(),
  records_added: z.number(),
  kinds: z.record(z.string(), z.number()).describe('The records by kind'),
  files_added: z.number().describe('Attachments and other files'),
  file_bytes: z.number(),
  redacted: z.number().describe('Messages and records in which a secret was filtered'),
  redactions: z.array(z.object({ label: z.string(), count: z.number(), first_in: z.string() })),
  first_day: z.string().nullable(),
  last_day: z.string().nullable(),
  skipped_count: z.number(),
  skipped: z
    .array(z.object({ where: z.string(), reason: z.string() }))
    .describe('What could not be imported'),
  left_out: z
    .array(z.object({ what: z.string(), count: z.number() }))
    .describe('What is left out on purpose'),
  notes: z.array(z.string()),
  events: estimateView.nullable().describe('With events: what turning the history into Events takes'),
});

export type ImportReport = z.output<typeof importReport>;

const MAX_LISTED = 50;
const MAX_LABEL_CHARS = 120;

/** Gathers the report of one import. What it quotes of the source is redacted. */
export class Tally {
  readonly report: ImportReport;
  /** The first thing that was skipped in the file of an app's chats. */
  lostChats: { where: string; reason: string } | undefined;
  readonly #redactor: Redactor;

  constructor(written: boolean, redactor: Redactor) {
    this.#redactor = redactor;
    this.report = {
      format: '',
      written,
      conversations: 0,
      messages: 0,
      added: 0,
      superseded: 0,
      records: 0,
      records_added: 0,
      kinds: {},
      files_added: 0,
      file_bytes: 0,
      redacted: 0,
      redactions: [],
      first_day: null,
      last_day: null,
      skipped_count: 0,
      skipped: [],
      left_out: [],
      notes: [],
      events: null,
    };
  }

  day(day: string | undefined): void {
    const { report } = this;
    if (day === undefined) return;
    if (report.first_day === null || day < report.first_day) report.first_day = day;
    if (report.last_day === null || day > report.last_day) report.last_day = day;
  }

  record(kind: string): void {
    this.report.records++;
    this.report.kinds[kind] = (this.report.kinds[kind] ?? 0) + 1;
  }

  file(bytes: number): void {
    this.report.files_added++;
    this.report.file_bytes += bytes;
  }

  secrets(labels: readonly string[], where: string): void {
    const { report } = this;
    if (labels.length > 0) report.redacted++;
    for (const label of labels) {
      const known = report.redactions.find((entry) => entry.label === label);
      if (known) known.count++;
      else report.redactions.push({ label, count: 1, first_in: this.#label(where) });
    }
  }

  remark(remark: Remark): void {
    const { report } = this;
    const { redact } = this.#redactor;
    if (remark.type === 'skipped') {
      const entry = { where: this.#label(remark.where), reason: redact(remark.reason) };
      if (report.skipped_count++ < MAX_LISTED) report.skipped.push(entry);
      if (remark.ofChats) this.lostChats ??= entry;
    } else if (remark.type === 'note') {
      const text = redact(remark.text);
      if (report.notes.length < MAX_LISTED && !report.notes.includes(text)) report.notes.push(text);
    } else if (remark.count > 0) {
      const known = report.left_out.find(({ what }) => what === remark.what);
      if (known) known.count += remark.count;
      else report.left_out.push({ what: remark.what, count: remark.count });
    }
  }

  #label(text: string): string {
    return clip(this.#redactor.redact(text), MAX_LABEL_CHARS);
  }
}
