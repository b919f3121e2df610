import { z } from 'zod';
import { spaceName } from '../../access/caller.js';
import { KeepsakeError } from '../../base/errors.js';
import { defineOperation } from '../../operations/operation.js';
import { statusesOf } from '../../vault/kinds.js';
import { EVERY_SPACE, MAIN_SPACE } from '../../vault/record.js';
import { updateRecord } from '../../vault/write-record.js';

export const spaceRemove = defineOperation({
  name: 'space_remove',
  description:
    'Remove a space: its names go, its tokens are revoked, and its records are deleted, from which each can be restored. Without confirm, only count.',
  role: 'owner',
  effect: 'changes',
  uses: ['tokens'],
  input: z.object({ name: z.string(), confirm: z.boolean().optional() }),
  output: z.object({
    records: z.number(),
    tokens: z.number(),
    conversations: z.number().describe('These must be forgotten first'),
    sealed: z.number().describe('These must have opened first'),
  }),
  async run({ name: given, confirm }, call) {
    const name = spaceName(given);
    if (name === MAIN_SPACE || name === EVERY_SPACE)
      throw new KeepsakeError('invalid', 'name: This space cannot be removed.');
    const view = call.view.inSpace(name).for('upkeep');
    const records = [...view.records()].filter(
      ({ space, status, kind }) =>
        space === name && status !== 'deleted' && statusesOf(kind).includes('deleted'),
    );
    const tokens = call.tokens.list().filter(({ space }) => space === name);
    const conversations = view.conversations().filter(({ head }) => head.space === name).length;
    const sealed = records.filter((record) => view.isSealed(record)).length;
    const counts = { records: records.length, tokens: tokens.length, conversations, sealed };
    if (!confirm) return counts;
    if (conversations + sealed > 0)
      throw new KeepsakeError(
        'conflict',
        'The space still has conversations or sealed entries, so nothing was removed.',
      );
    for (const { id } of tokens) await call.tokens.revoke(id);
    for (const record of records) await updateRecord(view.vault, record, { fields: { status: 'deleted' } });
    if (Object.hasOwn(view.settings.spaces, name)) await view.vault.setSetting(['spaces', name], undefined);
    return counts;
  },
});
