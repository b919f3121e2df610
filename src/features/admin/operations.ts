import { z } from 'zod';
import { CALLER_ROLES } from '../../access/caller.js';
import { KeepsakeError } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { EVERY_SPACE } from '../../vault/record.js';
import { localSchema } from '../../vault/settings/local.js';
import { valueAt } from '../../vault/settings/settings-file.js';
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
  input: z.object({ key: settingKey, value: z.unknown().optional() }),
  output: z.object({
    value: z.unknown(),
    file: z.string(),
    offer_worker: z
      .string()
      .optional()
      .describe("This device's id, when it has got a chat model and no worker is named"),
  }),
  async run({ key, value }, call) {
    if (key === 'format') throw new KeepsakeError('invalid', 'The format is not a setting.');
    const { view, local } = call;
    const hasChatModel = (): boolean =>
      Object.values(local.current.chat_models).some((name) => name && name !== 'off');
    const had = hasChatModel();
    if (isLocal(key)) await local.set(key.split('.'), value);
    else await view.vault.setSetting(key.split('.'), value);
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

export const adminOperations = [configGet, configSet, tokenCreate, tokenList, tokenRevoke];
