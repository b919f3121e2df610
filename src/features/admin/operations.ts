import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { CALLER_ROLES } from '../../access/caller.js';
import { KeepsakeError } from '../../base/errors.js';
import { isObject, valueAt } from '../../base/json.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { normalKey } from '../../vault/front-matter.js';
import { EVERY_SPACE } from '../../vault/record.js';
import { localSchema } from '../../vault/settings/local.js';
import { filterOperations } from './filtered-words.js';
import { spaceRemove } from './spaces.js';
import { tokenInfo } from './tokens.js';

const settingKey = z.string().regex(/^[^.]+(\.[^.]+)*$/, 'Expected a key such as recall.max_cards.');

/** Keys and passwords can be set, but never read back. */
function masked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(masked);
  if (typeof value === 'string') return value.replace(/\/\/[^/@]*@/, '//(hidden)@');
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key,
      /(^|_)(key|password|secret)(_hash)?$/.test(key) && inner ? '(hidden)' : masked(inner),
    ]),
  );
}

const isLocal = (key: string): boolean => Object.hasOwn(localSchema.out.shape, key.split('.')[0] ?? '');

function settingOf({ view, local }: Call<'local'>, key: string): { value: unknown; file: string } {
  const [settings, file] = isLocal(key)
    ? [masked(local.current), local.file]
    : [view.settings, 'keepsake.yaml'];
  return { value: valueAt(settings, key.split('.')) ?? null, file };
}

/** Refuses to write over a value that the caller has not seen, its own or that of a name which the file takes for it. */
function requireSeen(call: Call<'local'>, key: string, seen: unknown, wanted: unknown): void {
  call.local.reload();
  call.view.vault.shared.reload();
  const path = key.split('.');
  const settings = isLocal(key) ? call.local.current : call.view.settings;
  for (const [at, name] of path.entries()) {
    const holder = valueAt(settings, path.slice(0, at));
    const alike = Object.keys(isObject(holder) ? holder : {}).find(
      (own) => normalKey(own) === normalKey(name),
    );
    if (alike !== undefined && alike !== name)
      throw new KeepsakeError(
        'conflict',
        `${key}: That name counts as the same as "${alike}". Choose another.`,
      );
  }
  const now: unknown = JSON.parse(JSON.stringify(settingOf(call, key).value));
  if (![seen ?? null, wanted].some((value) => isDeepStrictEqual(value, now)))
    throw new KeepsakeError('conflict', `${key}: This setting was changed elsewhere just now. Try again.`);
}

const configGet = defineOperation({
  name: 'config_get',
  description: "The settings in force: the vault's shared ones and this machine's own. Keys are hidden.",
  role: 'owner',
  effect: 'reads',
  uses: ['local'],
  input: z.object({ key: settingKey.optional() }),
  output: z.object({
    shared: z.unknown().optional(),
    local: z.unknown().optional(),
    value: z.unknown().optional(),
    file: z.string().optional(),
  }),
  run({ key }, call) {
    call.local.reload();
    if (key === undefined) return { shared: call.view.settings, local: masked(call.local.current) };
    if (isLocal(key) || Object.hasOwn(call.view.settings, key.split('.')[0] ?? ''))
      return settingOf(call, key);
    throw new KeepsakeError('not_found', `There is no setting "${key}". "keepsake config" lists them.`);
  },
});

const configSet = defineOperation({
  name: 'config_set',
  description:
    'Change one setting, in whichever file it belongs. With no value, restore its default. It applies at once.',
  role: 'owner',
  effect: 'changes',
  uses: ['local'],
  input: z.object({
    key: settingKey,
    value: z.unknown().optional(),
    seen: z
      .object({ value: z.unknown().optional() })
      .optional()
      .describe('Refuse unless the setting still has this value, as config_get gave it'),
  }),
  output: z.object({
    value: z.unknown(),
    file: z.string(),
    offer_worker: z
      .string()
      .optional()
      .describe("This device's id, when it has got a chat model and no worker is named"),
  }),
  async run({ key, value, seen }, call) {
    if (key === 'format' || key === 'extensions')
      throw new KeepsakeError('invalid', 'The format is not a setting.');
    const { view, local } = call;
    const hasChatModel = (): boolean =>
      Object.values(local.current.chat_models).some((name) => name && name !== 'off');
    const had = hasChatModel();
    await view.vault.writer.inTurn('settings', () => {
      if (seen) requireSeen(call, key, seen.value, value);
      return isLocal(key) ? local.set(key.split('.'), value) : view.vault.setSetting(key.split('.'), value);
    });
    const offered = !had && hasChatModel() && view.settings.worker === undefined;
    return { ...settingOf(call, key), ...(offered && { offer_worker: view.device }) };
  },
});

const tokenCreate = defineOperation({
  name: 'token_create',
  description: 'Make a bearer token. It is shown once. An agent token belongs to one space.',
  role: 'owner',
  effect: 'adds',
  uses: ['tokens'],
  input: z.object({
    role: z.enum(CALLER_ROLES).default('agent'),
    name: z.string().max(100).default(''),
    read_only: z.boolean().optional(),
  }),
  output: z.object({ id: z.string(), token: z.string() }),
  run({ role, name, read_only }, { tokens, view }) {
    if (role === 'agent' && view.space === EVERY_SPACE)
      throw new KeepsakeError('invalid', 'space: "all" marks shared records. No token belongs to it.');
    return tokens.create({
      role,
      name,
      read_only,
      space: role === 'owner' && view.everySpace ? undefined : view.space,
      created: view.now(),
    });
  },
});

const tokenList = defineOperation({
  name: 'token_list',
  description: 'The tokens that exist, without their secrets.',
  role: 'owner',
  effect: 'reads',
  uses: ['tokens'],
  input: z.object({}),
  output: z.object({ tokens: z.array(tokenInfo) }),
  run: (_input, { tokens }) => ({ tokens: tokens.list() }),
});

const tokenRevoke = defineOperation({
  name: 'token_revoke',
  description: 'End a token at once.',
  role: 'owner',
  effect: 'changes',
  uses: ['tokens'],
  input: z.object({ id: z.string() }),
  output: z.object({ id: z.string() }),
  async run({ id }, { tokens }) {
    await tokens.revoke(id);
    return { id };
  },
});

export const adminOperations = [
  configGet,
  configSet,
  spaceRemove,
  tokenCreate,
  tokenList,
  tokenRevoke,
  ...filterOperations,
];
