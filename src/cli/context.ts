import { type Command, InvalidArgumentError } from 'commander';
import { KeepsakeError } from '../base/errors.js';
import { type Places, resolvePlaces } from '../base/places.js';
import { connect, type LocalClient } from '../client/connect.js';

const vaultOption = (command: Command): string | undefined =>
  command.optsWithGlobals<{ vault?: string }>().vault;

export function placesOf(command: Command): Places {
  return resolvePlaces(process.env, vaultOption(command));
}

/** A client of the command's vault: the owner, or with `agentSpace` an agent. */
export function clientOf(command: Command, agentSpace?: string): LocalClient {
  return connect({
    vault: vaultOption(command),
    agentSpace,
    onWarning: (message) => console.error(`warning: ${message}`),
  });
}

export function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number.');
}

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  const { decodeText } = await import('../vault/encoding.js');
  return decodeText(Buffer.concat(chunks)).text;
}

/** Lists show the end of an id. What matches none is passed on as it is. */
export function idEndingIn(given: string, items: readonly { id: string }[]): string {
  const [first, second] = items.filter(({ id }) => id === given || (given.length >= 4 && id.endsWith(given)));
  if (second && !items.some(({ id }) => id === given))
    throw new KeepsakeError('invalid', `"${given}" fits both ${first?.id} and ${second.id}.`);
  return second || !first ? given : first.id;
}
