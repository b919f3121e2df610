export const HOST_NAMES = ['dsh', 'claude-code', 'claude-desktop', 'codex', 'cursor'] as const;
export type HostName = (typeof HOST_NAMES)[number];
/** Those that tell Keepsake of each turn. */
export const CAPTURING_HOSTS: readonly HostName[] = ['dsh', 'claude-code', 'codex'];

/** How a host is to start Keepsake. Every path is absolute, since hosts run with a PATH of their own. */
export interface Launch {
  node: string;
  command: string;
  vault: string;
  home: string;
  /** Further variables that a daemon started by the host must have. */
  variables: Record<string, string>;
  space: string;
  archive: boolean;
}

/** One of a host's files, and how Keepsake's part is put into its text or taken out. Both can be repeated. */
export interface HostFile {
  path: string;
  /** An absent file has the empty text, and an empty result removes the file. */
  add(text: string, launch: Launch): string;
  remove(text: string): string;
}

export function mcpEntry({ node, command, vault, home, variables, space }: Launch) {
  return {
    command: node,
    args: [command, 'mcp', '--space', space],
    env: { KEEPSAKE_VAULT: vault, KEEPSAKE_HOME: home, ...variables },
  };
}

const BARE = /^[\w./:=@+-]+$/;

/** On Windows the shell may be PowerShell, Git Bash or cmd. The first two expand `$` in double quotes. */
export function shellWord(word: string): string {
  if (BARE.test(word)) return word;
  if (process.platform !== 'win32') return `'${word.replaceAll("'", `'\\''`)}'`;
  const slashed = word.replaceAll('\\', '/');
  if (!/[$`]/.test(word)) return `"${slashed}"`;
  return word.includes("'") ? bareAtFirst(word) : `'${slashed}'`;
}

/**
 * A path with only its odd folders quoted: `C:/"Program Files"/nodejs/node.exe`. PowerShell runs no line that
 * begins with a quote, and the `&` that it wants there is an error in Git Bash.
 */
function bareAtFirst(path: string): string {
  return path
    .split(/[\\/]/)
    .map((name) => name.replace(/[$`]+|[^$`]+/g, shellWord))
    .join('/');
}

export const HOOK_EVENTS = {
  SessionStart: 'session-start',
  UserPromptSubmit: 'prompt',
  Stop: 'stop',
} as const;
export const OWN_HOOK = /keepsake\.js['"]? hook (session-start|prompt|stop)\b/;

export function hookCommand(
  event: string,
  { node, command, vault, home, variables, space, archive }: Launch,
): string {
  const env = Object.entries({ KEEPSAKE_HOME: home, ...variables }).flatMap((pair) => [
    '--env',
    pair.join('='),
  ]);
  const flags = [
    '--vault',
    vault,
    ...env,
    '--space',
    space,
    ...(archive && event === 'stop' ? ['--archive'] : []),
  ];
  const program = process.platform === 'win32' ? bareAtFirst(node) : shellWord(node);
  return [program, ...[command, 'hook', event, ...flags].map(shellWord)].join(' ');
}
