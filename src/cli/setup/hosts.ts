import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Environment, PACKAGE_ROOT } from '../../base/places.js';
import { codexConfig } from './codex-config.js';
import { dshPatch } from './dsh-patch.js';
import { hooksJson, mcpJson } from './json-files.js';
import type { HostFile, HostName } from './launch.js';

export interface Host {
  files: HostFile[];
  /** The host's own command that installs the plugin, and that removes it. */
  commands?: { add: string[]; remove: string[] };
  /** What is left for the person to do. */
  next: string;
}

/** A skill of that name that is someone else's is left alone. */
function rememberSkill(folder: string, plugin: string): HostFile {
  const isOwn = (text: string): boolean => /^description: .* in Keepsake\b/m.test(text);
  const skill = readFileSync(join(PACKAGE_ROOT, 'plugins', plugin, 'skills/remember/SKILL.md'), 'utf8');
  return {
    path: join(folder, 'skills', 'remember', 'SKILL.md'),
    add: (text) => (text === '' || isOwn(text) ? skill : text),
    remove: (text) => (isOwn(text) ? '' : text),
  };
}

function applicationFolder(env: Environment): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

export function hostNamed(name: HostName, env: Environment, profile: string): Host {
  const folder = (variable: string, usual: string): string =>
    resolve(env[variable] || join(homedir(), usual));
  switch (name) {
    case 'claude-code': {
      const claude = folder('CLAUDE_CONFIG_DIR', '.claude');
      const servers = mcpJson(join(folder('CLAUDE_CONFIG_DIR', ''), '.claude.json'));
      const files = [servers, hooksJson(join(claude, 'settings.json')), rememberSkill(claude, name)];
      return { files, next: 'Start a new Claude Code session.' };
    }
    case 'codex': {
      const codex = folder('CODEX_HOME', '.codex');
      const files = [
        codexConfig(join(codex, 'config.toml')),
        hooksJson(join(codex, 'hooks.json')),
        rememberSkill(codex, name),
      ];
      return {
        files,
        next: 'Start Codex and trust the three hooks under /hooks: until then it does not run them.',
      };
    }
    case 'claude-desktop': {
      const file = join(applicationFolder(env), 'Claude', 'claude_desktop_config.json');
      return { files: [mcpJson(file)], next: 'Quit Claude Desktop and start it again.' };
    }
    case 'cursor':
      return { files: [mcpJson(join(homedir(), '.cursor', 'mcp.json'))], next: 'Restart Cursor.' };
    case 'dsh': {
      const plugin = ['dsh', 'plugin', '--profile', profile];
      return {
        files: [dshPatch(join(folder('DSH_HOME', '.dsh'), 'profiles', profile, 'cordis.patch.yml'))],
        commands: {
          add: [...plugin, 'add', `link:${join(PACKAGE_ROOT, 'plugins', 'dsh')}`],
          remove: [...plugin, 'remove', 'keepsake-dsh'],
        },
        next: `Start DSH again with --profile ${profile}.`,
      };
    }
  }
}
