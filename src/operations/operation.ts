import type { z } from 'zod';
import type { Caller } from '../access/caller.js';
import type { Scope } from '../access/scope.js';
import type { Services } from '../server/services.js';
import type { Kind } from '../vault/kinds.js';
import type { Feature } from '../vault/settings/features.js';

/** What a handler is given besides its input. */
export interface Call extends Services {
  caller: Caller;
  scope: Scope;
  /** An id for a new record. A retry with the same `operation_id` gets the same one, even after a crash. */
  newId(kind: Kind): string;
}

/** One thing that Keepsake can do. Its route, MCP tool, OpenAPI entry, client type and reference derive from this. */
export interface Operation<
  Name extends string = string,
  In extends z.ZodObject = z.ZodObject,
  Out extends z.ZodObject = z.ZodObject,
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
  /** Keeps no receipt, whose quick hash of the input would give a password away. */
  unreceipted?: true;
  /** A route besides `POST /api/ops/NAME`, such as `POST /api/hook/recall`. */
  route?: `${'GET' | 'POST'} /${string}`;
  /** Other names for arguments, as other products spell them, each with the argument that it stands for. */
  renamed?: Readonly<Record<string, string>>;
  input: In;
  output: Out;
  run(input: z.output<In>, call: Call): z.input<Out> | Promise<z.input<Out>>;
}

export function defineOperation<const Name extends string, In extends z.ZodObject, Out extends z.ZodObject>(
  operation: Operation<Name, In, Out>,
): Operation<Name, In, Out> {
  return operation;
}
