import { z } from 'zod';
import { lookUp } from '../../access/find.js';
import { searchRecords } from '../../access/search-records.js';
import { clip, oneLine } from '../../base/text.js';
import { count, identifier, kind, query, several } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import { dayRange } from '../../vault/day-range.js';
import { KIND_NAMES, KINDS, kindsWith } from '../../vault/kinds.js';
import type { VaultRecord } from '../../vault/record.js';

const garden = defineOperation({
  name: 'garden_list',
  description: 'The newest Scenes and Events, with what places and colours them in the garden.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ limit: count(1, 50_000).default(20_000) }),
  output: z.object({
    flowers: z.array(
      z.object({
        id: z.string(),
        kind: z.string(),
        title: z.string(),
        date: z.string().optional(),
        domain: z.string().optional(),
        favorite: z.boolean(),
      }),
    ),
    total: z.number(),
  }),
  run({ limit }, { view }) {
    const records = view.newestFirst({ kinds: kindsWith('episode') });
    const flowers = records.slice(0, limit).map(({ id, kind, title, date, domain, favorite }) => ({
      ...{ id, kind, date, domain, favorite },
      title: clip(title, 60),
    }));
    return { flowers, total: records.length };
  },
});

export const gardenOperations = [garden];

const MAX_HITS = 200;

const itemView = briefView.extend({
  snippet: z.string(),
  status: z.string(),
  space: z.string(),
  project: z.string().optional(),
  domain: z.string().nullable(),
  favorite: z.boolean(),
  evidence_count: z.number(),
});

/** A line for a list: without the heading that repeats the title, or the signs of Markdown. */
function plainLine(text: string): string {
  const bare = text
    .slice(0, 800)
    .replace(/^\s*# .*\n/, '')
    .replace(/!?\[([^\]\n]*)\]\([^)\n]*\)/g, '$1')
    .replace(/^\s*(#{1,6}|>|[-*+])\s|\*\*|`/gm, '');
  return clip(oneLine(bare), 220);
}

function viewItem(record: VaultRecord, text = record.body): z.input<typeof itemView> {
  const { status, space, project, domain = null, favorite, evidence } = record;
  const facts = { status, space, project, domain, favorite, evidence_count: evidence.length };
  return { ...viewBrief(record), ...facts, snippet: plainLine(text) };
}

const browse = defineOperation({
  name: 'memory_browse',
  description: 'A page of memories of several kinds: newest first, or with a query the 200 best.',
  role: 'owner',
  effect: 'reads',
  input: z.object({
    query: query.optional(),
    kinds: several(kind).optional(),
    statuses: several(z.string()).optional(),
    domain: z.string().optional(),
    favorite: z.boolean().optional(),
    since: z.string().optional(),
    until: z.string().optional(),
    offset: count(0, Number.MAX_SAFE_INTEGER).default(0),
    limit: count(1, 200).default(40),
  }),
  output: z.object({ items: z.array(itemView), total: z.number() }),
  async run({ query, offset, limit, ...given }, { view }) {
    const filter = { ...given, ...dayRange(given, view.settings.time_zone) };
    if (query?.trim()) {
      const hits = await searchRecords(view, { ...filter, query, limit: MAX_HITS });
      const items = hits.slice(offset, offset + limit).map(({ item, snippet }) => viewItem(item, snippet));
      return { items, total: hits.length };
    }
    const records = view.newestFirst(filter);
    return {
      items: records.slice(offset, offset + limit).map((record) => viewItem(record)),
      total: records.length,
    };
  },
});

const titles = defineOperation({
  name: 'memory_titles',
  description:
    'The titles of the newest searchable records, or of the records and messages with the given ids.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ ids: several(identifier).optional(), limit: count(1, 20_000).default(5000) }),
  output: z.object({ items: z.array(z.object({ id: z.string(), kind: z.string(), title: z.string() })) }),
  run({ ids, limit }, { view }) {
    const kinds = KIND_NAMES.filter((name) => KINDS[name].reach !== 'listed');
    if (!ids)
      return {
        items: view.newestFirst({ kinds }).slice(0, limit),
      };
    return {
      items: ids.flatMap((id): { id: string; kind: string; title: string }[] => {
        const [record, message] = [lookUp(view, id), view.storedMessage(id)];
        if (record) return view.isSealed(record) ? [] : [{ ...record, id }];
        return message ? [{ id, kind: 'excerpt', title: clip(oneLine(message.text), 80) }] : [];
      }),
    };
  },
});

export const browseOperations = [browse, titles];
