import type { z } from 'zod';
import type { Caller } from '../access/caller.js';
import type { Gate } from '../access/gate.js';
import type { View } from '../access/view.js';
import type { Activities } from '../base/activities.js';
import type { Environment } from '../base/installation.js';
import type { Logger } from '../base/log.js';
import type { Places } from '../base/places.js';
import type { Models } from '../models/models.js';
import type { Recall } from '../recall/recall.js';
import type { IndexSnapshot } from '../search/index-snapshot.js';
import type { SearchIndex } from '../search/search-index.js';
import type { SyncSchedule } from '../sync/schedule.js';
import type { Sync } from '../sync/sync.js';
import type { Kind } from '../vault/kinds.js';
import type { Feature } from '../vault/settings/features.js';
import type { LocalSettingsFile } from '../vault/settings/local.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Vault } from '../vault/vault.js';
import type { Retries } from './retries.js';

/** The parts of one running daemon, which `server/compose.ts` wires. A feature adds its own to this interface. */
export interface Services {
  places: Places;
  env: Environment;
  log: Logger;
  activities: Activities;
  local: LocalSettingsFile;
  retries: Retries;
  vault: Vault;
  gate: Gate;
  sync: Sync;
  syncSchedule: SyncSchedule;
  models: Models;
  index: SearchIndex;
  indexSnapshot: IndexSnapshot;
  recall: Recall;
}

/** What a handler may ask for. Records and messages come through its view alone. */
export type Service = Exclude<keyof Services, 'vault' | 'gate' | 'index' | 'env'>;

/** What a handler is given besides its input. */
export type Call<Uses extends Service = never> = Pick<Services, Uses | 'env'> & {
  caller: Caller;
  view: View;
  /** An id for a new record. A retry with the same `operation_id` gets the same one, even after a crash. */
  newId(kind: Kind): string;
};

/** One thing that Keepsake can do. Its route, MCP tool, OpenAPI entry, client type and reference derive from this. */
export interface Operation<
  Name extends string = string,
  In extends z.ZodObject = z.ZodObject,
  Out extends z.ZodObject = z.ZodObject,
  Uses extends Service = Service,
> {
  name: Name;
  /** Other names that are accepted but not listed. */
  aliases?: readonly string[];
  /** For a model as much as for a person. Every word of a listed tool's costs tokens in each request. */
  description: string;
  role: Caller['role'];
  /** Agents can call and see it only while this switch is on. */
  feature?: Feature;
  /** Listed as an MCP tool: always, or while a switch is on. */
  tool?: true | Feature;
  /** `adds` never alters or removes what is there; `changes` may. Both accept an `operation_id`. */
  effect: 'reads' | 'adds' | 'changes';
  /** Keeps no result for retries, since the quick hash of the input would give a password away. */
  keepsNoResult?: true;
  /** A route besides `POST /api/ops/NAME`, such as `POST /api/hook/recall`. */
  route?: `${'GET' | 'POST'} /${string}`;
  /** Other names for arguments, as other products spell them, each with the argument that it stands for. */
  renamed?: Readonly<Record<string, string>>;
  /** The services that the handler needs. */
  uses?: readonly Uses[];
  input: In;
  output: Out;
  run(input: z.output<In>, call: Call<Uses>): z.input<Out> | Promise<z.input<Out>>;
}

/** Why the caller may not run the operation, if they may not. */
export function refusal(operation: Operation, caller: Caller, { features }: Settings): string | undefined {
  if (caller.readOnly && operation.effect !== 'reads')
    return `This token is read-only, so it cannot call ${operation.name}.`;
  if (caller.role === 'owner') return undefined;
  if (operation.role === 'owner') return `Only the owner can call ${operation.name}.`;
  if (operation.feature && !features[operation.feature])
    return `${operation.name} is switched off. The owner can run: keepsake config features.${operation.feature} true`;
  return undefined;
}

export function defineOperation<
  const Name extends string,
  In extends z.ZodObject,
  Out extends z.ZodObject,
  Uses extends Service = never,
>(operation: Operation<Name, In, Out, Uses>): Operation<Name, In, Out, Uses> {
  return operation;
}
