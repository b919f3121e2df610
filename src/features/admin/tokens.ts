import { join } from 'node:path';
import { z } from 'zod';
import { CALLER_ROLES, type Caller } from '../../access/caller.js';
import { localKey } from '../../base/daemon-address.js';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest, randomName } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { SerialQueue } from '../../base/pacing.js';
import type { Places } from '../../base/places.js';

export const tokenInfo = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(CALLER_ROLES),
  space: z.string().optional(),
  read_only: z.boolean().optional(),
  created: z.string(),
});

const stored = z.array(tokenInfo.extend({ hash: z.string() }));

export type TokenInfo = z.output<typeof tokenInfo>;

const hashOf = (token: string): string => digest(token, 32);

/** The bearer tokens of one vault on this machine. Only their hashes are stored. */
export class Tokens {
  readonly #file: string;
  readonly #places: Places;
  #localHash: string;
  readonly #queue = new SerialQueue();
  #entries: z.output<typeof stored>;

  constructor(places: Places) {
    this.#file = join(places.state, 'tokens.json');
    this.#places = places;
    this.#localHash = hashOf(localKey(places));
    this.#entries = stored.safeParse(tryParseJson(readIfPresent(this.#file)?.toString() ?? '')).data ?? [];
  }

  callerFor(token: string): Caller | undefined {
    const hash = hashOf(token);
    const entry = this.#entries.find((known) => known.hash === hash);
    // After the home was deleted, this machine's clients make a new key.
    if (!entry && hash !== this.#localHash) this.#localHash = hashOf(localKey(this.#places));
    if (hash === this.#localHash) return { role: 'owner' };
    return entry && { role: entry.role, space: entry.space, readOnly: entry.read_only };
  }

  list(): TokenInfo[] {
    return this.#entries.map(({ hash: _hash, ...info }) => info);
  }

  async create(info: Omit<TokenInfo, 'id'>): Promise<{ id: string; token: string }> {
    const [id, token] = [randomName(8), `ks_${randomName(40)}`];
    await this.#change((entries) => [...entries, { id, ...info, hash: hashOf(token) }]);
    return { id, token };
  }

  /** Writes the tokens again, into a home that has lost them. */
  save(): Promise<void> {
    return this.#change((entries) => entries);
  }

  revoke(id: string): Promise<void> {
    if (!this.#entries.some((entry) => entry.id === id))
      throw new KeepsakeError('not_found', `No token has the id "${id}".`);
    return this.#change((entries) => entries.filter((entry) => entry.id !== id));
  }

  #change(next: (entries: z.output<typeof stored>) => z.output<typeof stored>): Promise<void> {
    return this.#queue.run(async () => {
      const entries = next(this.#entries);
      await writeAtomically(this.#file, JSON.stringify(entries, null, 2), { mode: PRIVATE_MODE });
      this.#entries = entries;
    });
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    tokens: Tokens;
  }
}
