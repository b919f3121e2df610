import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { type Clock, DAY_MS, HOUR_MS } from '../../base/clock.js';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest, randomName } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { SerialQueue } from '../../base/pacing.js';

export const SESSION_MS = 30 * DAY_MS;
export const MIN_PASSWORD_CHARS = 8;
const LINK_MS = HOUR_MS;
const KEPT_SESSIONS = 50;
/** 32 MB and three passes: one of the settings that OWASP rates as equal to its first choice. */
const SCRYPT = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 << 20 };

const stored = z.object({
  password: z.object({ salt: z.string(), hash: z.string() }).optional(),
  sessions: z.array(z.object({ cookie: z.string(), csrf: z.string(), expires: z.number() })).default([]),
});

type Stored = z.output<typeof stored>;

/** What a browser holds: `cookie` out of its scripts' reach, and `csrf` out of every other origin's. */
export interface Session {
  cookie: string;
  csrf: string;
}

const hashOf = (secret: string): string => digest(secret, 32);

/** Normalised, since keyboards on different devices write the same characters differently. */
function stretch(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, SCRYPT, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

/** The web app's password, one-time links and sessions. Only hashes are stored. */
export class SignIn {
  /** While other machines can reach the daemon, the password cannot be removed. */
  exposed = false;
  readonly #file: string;
  readonly #clock: Clock;
  readonly #queue = new SerialQueue();
  readonly #codes = new Map<string, number>();
  #state: Stored;

  constructor(stateFolder: string, clock: Clock) {
    this.#file = join(stateFolder, 'sign-in.json');
    this.#clock = clock;
    const saved = tryParseJson(readIfPresent(this.#file)?.toString() ?? '');
    this.#state = stored.safeParse(saved).data ?? { sessions: [] };
  }

  get hasPassword(): boolean {
    return this.#state.password !== undefined;
  }

  /** A path that signs in once, within an hour. The code is in the fragment, which no log or link preview sees. */
  newLink(): string {
    const code = randomName(32);
    this.#codes.set(hashOf(code), this.#clock.now() + LINK_MS);
    return `/#sign-in=${code}`;
  }

  withCode(code: string): Promise<Session> {
    const expires = this.#codes.get(hashOf(code)) ?? 0;
    this.#codes.delete(hashOf(code));
    if (expires > this.#clock.now()) return this.#begin();
    throw new KeepsakeError(
      'unauthorized',
      'This link has been used, or is too old. "keepsake open" gives a new one.',
    );
  }

  async isPassword(given: string): Promise<boolean> {
    const { password } = this.#state;
    if (!password) return false;
    const right = timingSafeEqual(await stretch(given, password.salt), Buffer.from(password.hash, 'hex'));
    return right && password === this.#state.password;
  }

  async withPassword(given: string): Promise<Session> {
    if (!this.hasPassword)
      throw new KeepsakeError('unauthorized', 'No password is set. Sign in with "keepsake open".');
    if (await this.isPassword(given)) return this.#begin();
    throw new KeepsakeError('unauthorized', 'That is not the password.');
  }

  /** Whether the cookie is that of a session, and `csrf`, if given, belongs to it. */
  holds(cookie: string, csrf?: string): boolean {
    const hash = hashOf(cookie);
    const session = this.#state.sessions.find((known) => known.cookie === hash);
    return (
      !!session &&
      session.expires > this.#clock.now() &&
      (csrf === undefined || hashOf(csrf) === session.csrf)
    );
  }

  end(cookie: string): Promise<void> {
    return this.#change((state) => ({
      ...state,
      sessions: state.sessions.filter((session) => session.cookie !== hashOf(cookie)),
    }));
  }

  /** Sets or removes the password, and ends every session but the one with the cookie `kept`. */
  async setPassword(given: string | undefined, kept = ''): Promise<void> {
    if (given === undefined && this.exposed)
      throw new KeepsakeError('conflict', 'Other machines can reach Keepsake, so it needs its password.');
    const salt = randomBytes(16).toString('hex');
    const password =
      given === undefined ? undefined : { salt, hash: (await stretch(given, salt)).toString('hex') };
    await this.#change(({ sessions }) => ({
      password,
      sessions: sessions.filter(({ cookie }) => cookie === hashOf(kept)),
    }));
  }

  async #begin(): Promise<Session> {
    const [cookie, csrf, now] = [randomName(40), randomName(40), this.#clock.now()];
    const session = { cookie: hashOf(cookie), csrf: hashOf(csrf), expires: now + SESSION_MS };
    await this.#change((state) => ({
      ...state,
      sessions: [...state.sessions.filter(({ expires }) => expires > now), session].slice(-KEPT_SESSIONS),
    }));
    return { cookie, csrf };
  }

  #change(next: (state: Stored) => Stored): Promise<void> {
    return this.#queue.run(async () => {
      const state = next(this.#state);
      await writeAtomically(this.#file, JSON.stringify(state), { mode: PRIVATE_MODE });
      this.#state = state;
    });
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    signIn: SignIn;
  }
}
