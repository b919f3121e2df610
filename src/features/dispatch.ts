import { z } from 'zod';
import type { Caller } from '../access/caller.js';
import { KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import { isObject } from '../base/json.js';
import type { Call, Operation, Service, Services } from '../operations/operation.js';
import { refusal } from '../operations/operation.js';
import { derivedId, newId } from '../vault/ids.js';
import { operationNamed } from './registry.js';

/** Arguments that every operation takes. */
export const commonInput = z.object({
  space: z.string().optional().describe('For the owner: the space to work in'),
  operation_id: z.string().min(1).max(200).optional().describe('Makes a retry of a write harmless'),
});

export function parseInput<T>(schema: z.ZodType<T>, given: unknown): T {
  const result = schema.safeParse(given, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  const causes = issues
    .slice(0, 5)
    .map(({ path, message, input }) => `${path.join('.')}: ${input === undefined ? 'Required' : message}`);
  const oversized = issues.some(
    (issue) => issue.code === 'too_big' && issue.origin === 'string' && issue.maximum >= 10_000,
  );
  throw new KeepsakeError(oversized ? 'too_large' : 'invalid', causes.join('; '));
}

/** Models often pass `null` for an argument that they mean to leave out. */
function argumentsOf({ renamed = {} }: Operation, given: unknown): Record<string, unknown> {
  if (!isObject(given)) throw new KeepsakeError('invalid', 'The input must be a JSON object.');
  const entries = Object.entries(given).filter(([, value]) => value !== null);
  const aliased = entries.flatMap(([key, value]) =>
    Object.hasOwn(renamed, key) ? [[renamed[key], value]] : [],
  );
  return Object.fromEntries([...aliased, ...entries]);
}

/** The only way in which an operation runs, whichever way the call came. */
export async function dispatch(
  services: Services,
  caller: Caller,
  name: string,
  given: unknown,
): Promise<Record<string, unknown>> {
  const operation = operationNamed(name);
  const refused = refusal(operation, caller, services.vault.settings);
  if (refused) throw new KeepsakeError('forbidden', refused);
  // An empty answer would pass for an empty memory.
  const absence = name !== 'vault_status' && services.vault.absence;
  if (absence) throw new KeepsakeError('unavailable', absence);
  await services.darkroom.openDue();
  const values = argumentsOf(operation, given);
  const { space, operation_id } = parseInput(commonInput, values);
  const input = parseInput(operation.input, values);
  const view = services.gate.viewFor(caller, space);
  const retryKey =
    operation_id && operation.effect !== 'reads' && !operation.keepsNoResult
      ? digest(JSON.stringify([operation.name, caller.role, view.space, operation_id]))
      : undefined;
  let issued = 0;
  const call: Call<Service> = {
    ...services,
    caller,
    view,
    newId: (kind) => (retryKey ? derivedId(kind, retryKey, String(issued++)) : newId(kind)),
  };
  const run = async (): Promise<Record<string, unknown>> =>
    operation.output.parse(await operation.run(input, call));
  return retryKey ? operation.output.parse(await services.retries.once(retryKey, input, run)) : run();
}
