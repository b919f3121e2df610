export const HOST_NAMES = ['dsh', 'claude-code', 'claude-desktop', 'codex', 'cursor'] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** How a host is to start Keepsake. Every path is absolute, since hosts run with a PATH of their own. */
export interface Launch {
  node: string;
  command: string;
  vault: string;
  home: string;
  /** Further variables that an owner started by the host must have. */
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

export function shellWord(word: string): string {
  if (/^[\w./:=@+-]+$/.test(word)) return word;
  if (process.platform === 'win32') return `"${word.replaceAll('\\', '/')}"`;
  return `'${word.replaceAll("'", `'\\''`)}'`;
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
  return [node, command, 'hook', event, ...flags].map(shellWord).join(' ');
}
