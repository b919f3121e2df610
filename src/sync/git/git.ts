import { dirname } from 'node:path';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import type { Environment } from '../../base/places.js';

export interface RunOptions {
  input?: Buffer | string;
  env?: Record<string, string>;
  /** Given for a command that uses the network, which is also ended when it falls silent. */
  signal?: AbortSignal;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

export const NO_GIT = 'Git is not installed, so there is no history and no sync. Everything else works.';

const SILENCE_MS = 60_000;
/** A shared ssh connection can keep git's output open long after git has ended. */
const LINGER_MS = 1000;

/** A daemon that was started from a git hook inherits variables that point at another repository. */
const PERSONAL_GIT_VARIABLE =
  /^GIT_(SSH\w*|SSL_\w+|PROXY_\w+|HTTP_\w+|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH|ALLOW_PROTOCOL)$/;

const NEVER_PROMPT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
};

const CONFIG = [
  'core.quotepath=false',
  'core.ignorecase=false',
  'core.fsync=added',
  'log.showSignature=false',
  'log.follow=false',
  'log.showRoot=true',
];

const DAMAGE =
  /^(error|fatal|warning): .*\b(corrupt|is empty|bad|broken|invalid|missing|(unable to|could not) read(?! Username| Password| from remote))\b/im;

/** Runs git in one folder, with the person's own configuration and credentials, and never above that folder. */
export class Git {
  readonly root: string;
  readonly env: Environment;
  /** Set when a command fails in a way that damage to the repository would explain. */
  suspect = false;

  constructor(root: string, env: Environment) {
    const inherited = Object.entries(env).filter(
      ([name, value]) => value !== undefined && (!/^GIT_/i.test(name) || PERSONAL_GIT_VARIABLE.test(name)),
    );
    this.root = root;
    this.env = {
      ...Object.fromEntries(inherited),
      ...NEVER_PROMPT,
      GIT_CEILING_DIRECTORIES: dirname(root),
      GIT_OPTIONAL_LOCKS: '0',
      LC_ALL: 'C',
    };
  }

  /** The result whatever the exit status. Fails only if git is missing. */
  async attempt(args: readonly string[], { input, env, signal }: RunOptions = {}): Promise<GitResult> {
    const variables = { ...this.env, ...env };
    const result: GitResult = { status: -1, stdout: Buffer.alloc(0), stderr: '' };
    // Not at the top: a daemon's first answer would wait for it.
    const { simpleGit } = await import('simple-git');
    try {
      await simpleGit({
        baseDir: this.root,
        config: CONFIG,
        allowConfig: [
          'core.*',
          'init.defaultBranch',
          'log.*',
          'branch.*',
          'remote.*',
          'push.default',
          'keepsake.*',
          'merge.keepsake.*',
        ],
        allowEnvironment: Object.keys(variables),
        // The person's own environment may configure git; nothing from a vault or a remote reaches it.
        unsafe: {
          allowUnsafeMergeDriver: true,
          allowUnsafeConfigEnvCount: true,
          allowUnsafeCredentialHelper: true,
          allowUnsafeUrlRewrite: true,
        },
        completion: { onClose: true, onExit: signal ? LINGER_MS : false },
        ...(signal && { abort: signal, timeout: { block: SILENCE_MS } }),
        input: () => input,
        errors(error, { exitCode, stdOut, stdErr }) {
          const stopped = error instanceof Error && 'plugin' in error;
          result.status = stopped ? -1 : exitCode;
          result.stdout = Buffer.concat(stdOut);
          result.stderr = stopped ? error.message : Buffer.concat(stdErr).toString();
          // Taken as bytes above, so that the library need not make a string of it.
          stdOut.length = 0;
          return undefined;
        },
      })
        .env(variables)
        .raw([...args]);
    } catch (error) {
      result.stderr = messageOf(error);
    }
    if (/spawn git ENOENT/.test(result.stderr)) throw new KeepsakeError('unavailable', NO_GIT);
    if (DAMAGE.test(result.stderr)) this.suspect = true;
    return result;
  }

  async bytes(args: readonly string[], options?: RunOptions): Promise<Buffer> {
    const { status, stdout, stderr } = await this.attempt(args, options);
    if (status === 0) return stdout;
    this.suspect = true;
    throw new KeepsakeError(
      'unavailable',
      `git ${args[0]} failed: ${stderr.trim().split('\n').slice(0, 4).join(' ')}`,
    );
  }

  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trimEnd();
  }

  /** The output, or `undefined` where git answers no. */
  async ask(args: readonly string[]): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? stdout.toString().trimEnd() : undefined;
  }
}

export const isGitMissing = (error: unknown): boolean =>
  error instanceof KeepsakeError && error.message === NO_GIT;

/** Paths for a command's `-z --stdin`. The leading `./` keeps a name from being read as a pattern. */
export const pathList = (paths: Iterable<string>): string => [...paths].map((path) => `./${path}\0`).join('');
