import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { content, identifier } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { fileOf, resolveConflict, sidesOf } from '../../sync/conflicts.js';
import { EXPOSED } from '../../sync/connect.js';
import { withoutLogin } from '../../sync/git/remote-errors.js';
import { lineDiff } from '../../sync/line-diff.js';
import { releaseFile, searchableText } from '../../sync/secrets.js';
import { sizeNotice } from '../../sync/size.js';
import { syncStatusView } from '../../sync/status.js';
import { revisionOf } from '../../vault/ids.js';
import type { VaultRecord } from '../../vault/record.js';

const syncNow = defineOperation({
  name: 'sync',
  description: 'Commit, and if a remote is set, pull, merge and push once.',
  role: 'owner',
  effect: 'changes',
  uses: ['activities', 'sync'],
  input: z.object({
    allow_deletions: z.boolean().optional().describe('Also commit the removal of nearly every file'),
    offline: z.boolean().optional().describe('Only commit'),
  }),
  output: syncStatusView.extend({
    committed: z.number().describe('Files'),
    pulled: z.number().describe('Files'),
    pushed: z.boolean(),
    conflicts: z.number(),
  }),
  async run({ allow_deletions, offline }, call) {
    const { sync, activities } = call;
    const synced = await activities.run('Syncing', 'items', () =>
      sync.run({ allowDeletions: allow_deletions, offline }),
    );
    return { ...(await sync.status()), ...synced, conflicts: conflictsIn(call).length };
  },
});

const syncStatus = defineOperation({
  name: 'sync_status',
  description:
    'How far this machine and the remote are apart, the last success and error, and what is held back.',
  role: 'owner',
  effect: 'reads',
  uses: ['sync'],
  input: z.object({}),
  output: syncStatusView,
  run: (_input, { sync }) => sync.status(),
});

const syncRemote = defineOperation({
  name: 'sync_remote',
  description:
    'Try a git remote, and set it. Show the notice to the person: it says what will be pushed. With preview, set nothing. It fails with locked when a key is needed.',
  role: 'owner',
  effect: 'changes',
  keepsNoResult: true,
  uses: ['sync'],
  input: z.object({
    url: z.string().trim().max(4096),
    encrypt: z.boolean().optional().describe('Default: as the last remote was'),
    key: z.string().max(4096).optional().describe('Of an encrypted remote'),
    replace: z.boolean().optional().describe('Replace plain history on the remote with encrypted'),
    force: z.boolean().optional().describe('Use it although it holds something other than a vault'),
    preview: z.boolean().optional(),
  }),
  output: z.object({
    remote: z.string(),
    notice: z.string(),
    encrypted: z.boolean(),
    exposed: z.string().optional().describe('A warning, when the remote holds plain history to replace'),
    key: z.string().optional().describe('A key that was just made, for safe keeping'),
  }),
  async run({ preview, ...wish }, { sync, view }) {
    const remote = withoutLogin(wish.url);
    const { records, messages } = view.totals;
    const size = await sizeNotice(view.vault.root);
    const plain = {
      remote,
      encrypted: false,
      notice:
        `Everything in this vault will be pushed to ${remote}, unencrypted: all records (${records} now, of every space, the diary too), chat messages (${messages}), attachments, keepsake.yaml and their history. Keys and tokens stay on this machine. The remote should be private. ${size}`.trim(),
    };
    const choice = await sync.tryRemote(wish).catch((error) => {
      // The notice can be shown while the address is still being typed.
      if (!preview || wish.encrypt || (error instanceof KeepsakeError && error.code === 'locked'))
        throw error;
    });
    if (choice && !preview) await sync.setRemote(choice);
    if (!choice?.syncKey) return plain;
    return {
      remote,
      encrypted: true,
      notice:
        `This vault will be pushed to ${remote}, encrypted. The remote learns sizes and times, but no text, file name or commit message. Nobody can read it without the key, so keep a copy of that somewhere safe. ${size}`.trim(),
      exposed: choice.content === 'vault' ? EXPOSED : undefined,
      key: choice.isNewKey && !preview ? choice.syncKey.text : undefined,
    };
  },
});

const syncRemoteRemove = defineOperation({
  name: 'sync_remote_remove',
  description: 'Stop using the remote. History stays here, and what was pushed stays there.',
  role: 'owner',
  effect: 'changes',
  uses: ['sync'],
  input: z.object({}),
  output: syncStatusView,
  async run(_input, { sync }) {
    await sync.setRemote(undefined);
    return sync.status();
  },
});

const syncKey = defineOperation({
  name: 'sync_key',
  description: 'The key of the encrypted remote, for safe keeping or for another machine.',
  role: 'owner',
  effect: 'reads',
  uses: ['sync'],
  input: z.object({}),
  output: z.object({ key: z.string() }),
  async run(_input, { sync, caller }) {
    if (caller.readOnly) throw new KeepsakeError('forbidden', 'A read-only token cannot have the sync key.');
    const key = await sync.key();
    if (key) return { key: key.text };
    throw new KeepsakeError('not_found', 'This machine has no sync key for this vault.');
  },
});

const syncRelease = defineOperation({
  name: 'sync_release',
  description:
    'Let a file that is held back for a secret be committed: redact filters the secret, and allow lists it as harmless on every machine.',
  role: 'owner',
  effect: 'changes',
  uses: ['sync'],
  input: z.object({ path: identifier, action: z.enum(['redact', 'allow']) }),
  output: z.object({ path: z.string(), secrets: z.number() }),
  async run({ path: given, action }, { view, sync }) {
    const path = view.get(given)?.path ?? given.replace(`${view.vault.root}/`, '').replace(/^\.\//, '');
    const secrets = await releaseFile(view.vault, path, action);
    if (!sync.gitMissing) await sync.current();
    return { path, secrets };
  },
});

function conflictsIn({ view }: Call): VaultRecord[] {
  return [...view.for('upkeep').records()].filter(
    (record) => record.conflictOf && record.status !== 'deleted',
  );
}

/** Of both files of a conflict together. */
function revisionOfSides({ view }: Call, record: VaultRecord): string {
  const { path, copy = record.path } = sidesOf(view.vault, record);
  return revisionOf(Buffer.concat([path, copy].flatMap((file) => fileOf(view.vault, file) ?? [])));
}

const sideView = z.object({
  id: z.string().nullable(),
  path: z.string(),
  text: z.string().describe('The body; of any other file, all of it'),
});

const conflictList = defineOperation({
  name: 'conflict_list',
  description: 'The conflict files, each with its original. Sealed entries come without their texts.',
  role: 'owner',
  effect: 'reads',
  input: z.object({}),
  output: z.object({
    conflicts: z.array(
      z.object({
        id: z.string(),
        path: z.string(),
        rev: z.string(),
        title: z.string(),
        original: sideView,
        conflict: sideView,
        diff: z.string().describe('From the original to the conflict file, front matter included'),
      }),
    ),
  }),
  run(_input, call) {
    const { view } = call;
    const conflicts = conflictsIn(call).map((record) => {
      const { original, path, copy } = sidesOf(view.vault, record);
      const sealed = [record, original].some((side) => side && view.isSealed(side));
      const whole = (file: string): string =>
        sealed ? '' : searchableText(fileOf(view.vault, file) ?? Buffer.alloc(0));
      const bare = (file: string): string => whole(file).replace(/^(id|conflict_of): .*\n/gm, '');
      const side = (file: string, known: VaultRecord | undefined) => ({
        id: known?.id ?? null,
        path: file,
        text: copy || sealed ? whole(file) : (known?.body ?? ''),
      });
      return {
        ...record,
        rev: revisionOfSides(call, record),
        title: sealed ? '' : record.title,
        original: side(path, original),
        conflict: side(copy ?? record.path, record),
        diff: lineDiff(copy || original ? bare(path) : '', bare(copy ?? record.path)),
      };
    });
    return { conflicts };
  },
});

const conflictResolve = defineOperation({
  name: 'conflict_resolve',
  description:
    "Settle one conflict: keep the original's version, keep the conflict file's, or give edited text. The conflict file goes, and both versions stay in history.",
  role: 'owner',
  effect: 'changes',
  renamed: { id: 'identifier', path: 'identifier' },
  input: z.object({
    identifier: identifier.describe('Of the conflict file'),
    keep: z.enum(['original', 'conflict']).optional(),
    content: content.optional(),
    rev: z.string().optional().describe('From conflict_list: refuses if either side has changed since'),
  }),
  output: z.object({ path: z.string(), id: z.string().optional(), rev: z.string().optional() }),
  async run({ identifier, keep, content, rev }, call) {
    const { view } = call;
    const resolution = keep ? content === undefined && { keep } : content?.trim() && { content };
    if (!resolution)
      throw new KeepsakeError('invalid', 'Give either keep (original or conflict) or content.');
    const record = findRecord(view, identifier);
    if (rev !== undefined && rev !== revisionOfSides(call, record))
      throw new KeepsakeError(
        'conflict',
        `${record.path} has changed since it was read. Read it again, then repeat the edit.`,
      );
    const path = await resolveConflict(view.vault, sidesOf(view.vault, record), resolution);
    return view.at(path) ?? { path };
  },
});

export const syncOperations = [
  syncNow,
  syncStatus,
  syncRemote,
  syncRemoteRemove,
  syncKey,
  syncRelease,
  conflictList,
  conflictResolve,
];
