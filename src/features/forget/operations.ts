import { z } from 'zod';
import { findOfKind, findRecord } from '../../access/find.js';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { identifier } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import type { VaultRecord } from '../../vault/record.js';
import { byNewest } from '../../vault/record.js';
import { removeRecord } from '../../vault/write-record.js';
import { selectAbout } from './matter.js';
import { spreadView, stampOf, viewMessages, viewSpread } from './preview.js';
import { setAside } from './requests.js';
import { selectWanted } from './select.js';

const HISTORY_NOTICE =
  'Git history still holds the text if it was ever committed: here, on the remote and on your other machines. "keepsake forget --purge" removes it there.';
const PURGE_NOTICE =
  'Purging rewrites git history without everything that has been forgotten, and replaces the history on the remote. It cannot be undone. All other history stays, and your other machines follow by themselves.';
const HOST_NOTICE =
  'A hosting service may keep the old commits for months, in caches, forks and backups; ask it to remove them, or delete the repository there and make it again. In a remote of your own, run "git gc --prune=now". Backups and exports keep their own copies.';

const forgetInput = z.object({
  identifiers: z.array(identifier).max(10_000).default([]).describe('Records, messages or conversations'),
  conversation: identifier.optional().describe('Its name, title or path'),
  words: z.string().max(1000).optional().describe('Everything that has all these words'),
  or_words: z
    .boolean()
    .optional()
    .describe('If the identifiers name nothing, take them as a title or as words'),
  whole: z
    .boolean()
    .optional()
    .describe('Also the replies, and what was made from it. Default: with words, a title or with_sources'),
  with_sources: z.boolean().optional().describe('Also the messages behind the records'),
  except: z.array(z.string()).max(10_000).optional().describe('Ids that stay'),
  purge: z.boolean().optional().describe('Also take all that is forgotten out of git history and the remote'),
  write: z.boolean().default(false),
  stamp: z.string().optional().describe("A preview's. Nothing is removed if more or less would go now"),
});

/** `staying` had the words in earlier versions. */
async function purgeWarnings({ sync }: Call<'sync'>, staying: VaultRecord[]): Promise<string[]> {
  const [{ remote }, older] = [await sync.status(), await sync.olderDevices()];
  return [
    PURGE_NOTICE,
    staying.length > 0 &&
      `Earlier versions of these files have the words too, and stay in history unless you forget the files: ${staying.map(({ path }) => path).join(', ')}.`,
    older.length > 0 &&
      `These machines last synced with an older release of Keepsake: ${older.join(', ')}. Each will pause, losing nothing, and keep the old history until you upgrade it.`,
    remote && HOST_NOTICE,
  ].flatMap((warning) => warning || []);
}

const forget = defineOperation({
  name: 'forget',
  description:
    'Remove records, messages, a conversation or whatever has some words for good, with their vectors, traces and cached injections, and keep a re-import from restoring them. Without write, only report what would go.',
  role: 'owner',
  effect: 'changes',
  uses: ['activities', 'forgetting', 'learner', 'sync'],
  input: forgetInput,
  output: spreadView.extend({
    written: z.boolean(),
    notice: z.string(),
    warnings: z.array(z.string()).describe('To show before a purge'),
    still_held_by: z
      .array(z.string())
      .describe('After a purge: branches, tags and stashes that keep the old history'),
  }),
  async run(input, call) {
    const { view, forgetting, sync, activities } = call;
    const { identifiers, conversation, words, purge, write, except } = input;
    if (identifiers.length === 0 && conversation === undefined && words === undefined && !purge)
      throw new KeepsakeError(
        'invalid',
        'Give identifiers of records or messages, words, or a conversation.',
      );
    await view.vault.reader.scan();
    await call.learner.caughtUp();
    const chosen = await selectWanted(call, input);
    const reach = { whole: input.whole ?? chosen.whole, withSources: input.with_sources, except };
    const spread = await forgetting.spreadOf(view, chosen, reach);
    if (write && input.stamp !== undefined && input.stamp !== stampOf(spread))
      throw new KeepsakeError(
        'conflict',
        'What matches has changed since the preview, so nothing was removed. Look again.',
      );
    const shown = await viewSpread(view, spread, write);
    const changed = new Set([...spread.records, ...spread.rebuilt].map(({ id }) => id));
    const staying = chosen.onceMatched.filter(({ id }) => !changed.has(id));
    const warnings = purge ? await purgeWarnings(call, staying) : [];
    let still_held_by: string[] = [];
    // No round by the schedule may push the text in between.
    if (write)
      await sync.inOneCommit(async () => {
        await forgetting.forget(spread);
        if (!purge) return;
        still_held_by = await activities
          .run('Purging history', 'items', () => sync.purge())
          .catch((error) => {
            throw new KeepsakeError(
              'unavailable',
              `It is forgotten, but the purge is not finished. ${messageOf(error)}`,
            );
          });
      });
    return {
      ...shown,
      written: write,
      notice: purge ? warnings.join(' ') : HISTORY_NOTICE,
      warnings,
      still_held_by,
    };
  },
});

const memoryForget = defineOperation({
  name: 'memory_forget',
  description:
    'When the user asks to forget something: stop recalling it, until they remove or restore it under Review.',
  role: 'agent',
  tool: true,
  effect: 'changes',
  renamed: { words: 'query', identifiers: 'ids' },
  input: z.object({
    query: z.string().max(1000).optional().describe('Words that it has'),
    ids: z.array(z.string()).max(200).optional(),
  }),
  output: z.object({ id: z.string(), records: z.number(), messages: z.number() }),
  async run({ query = '', ids = [] }, { view, newId }) {
    const about = await selectAbout(view.inSpace(), query);
    const records = [
      ...about.records,
      ...ids.flatMap((id) => (view.storedMessage(id) ? [] : findRecord(view, id))),
    ];
    const messages = [...about.messages, ...ids.flatMap((id) => view.storedMessage(id) ?? [])];
    const chosen = {
      records: records.filter(({ kind }) => kind !== 'forget_request' && kind !== 'settlement'),
      messages,
    };
    if (chosen.records.length + messages.length === 0)
      throw new KeepsakeError(
        'not_found',
        'Nothing in memory matches. Give other words, or ids from a search.',
      );
    const { id } = await setAside(view, newId('forget_request'), chosen);
    return { id, records: chosen.records.length, messages: messages.length };
  },
});

const requestList = defineOperation({
  name: 'forget_request_list',
  description:
    'What was set aside on request, newest first. Give an id to forget to remove it, or to forget_request_restore.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ limit: z.number().int().min(1).max(1000).default(100) }),
  output: z.object({
    requests: z.array(
      z.object({
        id: z.string(),
        time: z.string().nullable(),
        by_agent: z.boolean(),
        records: z.array(briefView),
        message_count: z.number(),
        messages: spreadView.shape.messages,
      }),
    ),
  }),
  run({ limit }, { view }) {
    const requests = view
      .list('forget_request')
      .sort(byNewest)
      .map(({ id, time = null, fields }) => {
        const messages = fields.set_aside.flatMap((one) => view.storedMessage(one) ?? []);
        return {
          id,
          time,
          by_agent: fields.asked_in === undefined,
          records: fields.set_aside.flatMap((one) => view.get(one) ?? []).map(viewBrief),
          message_count: messages.length,
          messages: viewMessages(messages),
        };
      });
    return {
      requests: requests
        .filter(({ records, message_count }) => records.length + message_count > 0)
        .slice(0, limit),
    };
  },
});

const requestRestore = defineOperation({
  name: 'forget_request_restore',
  description: 'Bring back into use what a request had set aside.',
  role: 'owner',
  effect: 'changes',
  input: z.object({ id: identifier }),
  output: z.object({ id: z.string() }),
  async run({ id }, { view }) {
    await removeRecord(view.vault, findOfKind(view, id, 'forget_request'));
    return { id };
  },
});

export const forgetOperations = [forget, memoryForget, requestList, requestRestore];
