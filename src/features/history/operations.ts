import { z } from 'zod';
import { findRecord, lookUp } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { count, identifier } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import {
  commitView,
  lastPathOf,
  recentCommits,
  type Version,
  versionAt,
  versionsOf,
} from '../../sync/history.js';
import { lineDiff } from '../../sync/line-diff.js';
import { restoreVersion, type Target } from '../../sync/restore.js';
import { redactedFile, searchableText } from '../../sync/secrets.js';
import { forgottenName } from '../../vault/forgotten.js';
import { readContent } from '../../vault/read-file.js';

const commit = z.string().regex(/^[0-9a-f]{4,64}$/i, 'Expected a commit as history lists it.');

/** The versions of a record, which may be broken or gone by now. A sealed one has none to show. */
async function historyOf(
  call: Call<'sync'>,
  given: string,
): Promise<{ target: Target; versions: Version[] }> {
  const { view } = call;
  const { git } = await call.sync.current();
  const known = lookUp(view.for('upkeep'), given);
  if (known) view.vault.reader.refresh(known.path);
  // An editor may have made or moved the file a moment ago.
  if (!lookUp(view.for('upkeep'), given)) await view.vault.reader.scan();
  const record = lookUp(view.for('upkeep'), given) && findRecord(view, given);
  const present = record?.path ?? (view.everySpace && view.vault.reader.knows(given) ? given : undefined);
  const path = present ?? (await lastPathOf(git, given));
  const versions = path === undefined ? [] : await versionsOf(git, view.settings.time_zone, path);
  const last =
    versions[0] && readContent(versions[0].path, versions[0].bytes, view.vault.shared.rules).record?.record;
  if (path === undefined || (!present && last && !view.covers(last)))
    throw new KeepsakeError('not_found', `No memory is known as "${given}", now or in history.`);
  if (!present && last) {
    view.vault.forgotten.refuse(forgottenName(last));
    // An old path of a record that is still here.
    if (view.for('upkeep').get(last.id)) return historyOf(call, last.id);
    if (view.isSealed(last))
      throw new KeepsakeError('locked', `This entry is sealed until ${last.unlockAt}.`);
  }
  return { target: { path, present: present !== undefined, id: record?.id }, versions };
}

const contentOf = ({ change, bytes }: Version): Buffer | undefined =>
  change === 'removed' ? undefined : bytes;

const history = defineOperation({
  name: 'history',
  description:
    "A record's versions, newest first, across renames and also after its removal. With no identifier, the vault's latest commits.",
  role: 'owner',
  effect: 'reads',
  renamed: { id: 'identifier' },
  uses: ['sync'],
  input: z.object({ identifier: identifier.optional(), limit: count(1, 1000).default(50) }),
  output: z.object({
    versions: z.array(
      commitView.extend({
        path: z.string().optional(),
        change: z.enum(['added', 'edited', 'moved', 'merged', 'removed']).optional(),
      }),
    ),
  }),
  async run({ identifier, limit }, call) {
    if (identifier !== undefined)
      return { versions: (await historyOf(call, identifier)).versions.slice(0, limit) };
    return {
      versions: await recentCommits((await call.sync.current()).git, call.view.settings.time_zone, limit),
    };
  },
});

const historyDiff = defineOperation({
  name: 'history_diff',
  description: 'One version of a record, whole, and what it changed.',
  role: 'owner',
  effect: 'reads',
  renamed: { id: 'identifier' },
  uses: ['sync'],
  input: z.object({
    identifier,
    commit: commit.optional().describe('Default: the latest version'),
    from: commit.optional().describe('The version to compare with. Default: the one that it replaced'),
  }),
  output: commitView.extend({
    path: z.string(),
    text: z.string().describe('The file, front matter included'),
    diff: z.string().describe('Lines that start with -, + or a space, and @@ for a gap'),
  }),
  async run(input, call) {
    const { versions } = await historyOf(call, input.identifier);
    const version = input.commit ? versionAt(versions, input.commit) : versions[0];
    if (!version)
      throw new KeepsakeError(
        'not_found',
        'This record has not been committed yet. "keepsake status" says why.',
      );
    const earlier = input.from ? contentOf(versionAt(versions, input.from)) : version.earlier;
    const [before = '', text = ''] = [earlier, contentOf(version)].map(
      (bytes) => bytes && searchableText(redactedFile(call.view.vault, version.path, bytes)),
    );
    return { ...version, text, diff: lineDiff(before, text) };
  },
});

const historyRestore = defineOperation({
  name: 'history_restore',
  description:
    'Make an earlier version the present one, or bring back a removed record. What it replaces stays in history.',
  role: 'owner',
  effect: 'changes',
  renamed: { id: 'identifier' },
  uses: ['sync'],
  input: z.object({
    identifier,
    commit,
    rev: z.string().optional().describe('Refuse if the record has changed since'),
  }),
  output: writtenView,
  async run(input, call) {
    const { target, versions } = await historyOf(call, input.identifier);
    return restoreVersion(call.view.vault, target, versionAt(versions, input.commit), input.rev);
  },
});

export const historyOperations = [history, historyDiff, historyRestore];
