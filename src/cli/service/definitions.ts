import { join } from 'node:path';

/** What is to be kept running. */
export interface Service {
  /** Differs between vaults. */
  name: string;
  /** Node and its arguments. */
  command: string[];
  variables: Record<string, string>;
  /** The user's own folder, and where their configuration and Keepsake's state go. */
  folders: { user: string; config: string; state: string };
  /** The user's name, and on Unix their id. */
  account: { name: string; uid: number };
}

/** One system's way: files to write, and commands that start and stop it. */
export interface Definition {
  files: { path: string; content: string | Buffer }[];
  install: string[][];
  uninstall: string[][];
  advice?: string;
}

const xml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function systemd({ name, command, variables, folders }: Service): Definition {
  const quoted = (text: string): string => JSON.stringify(text).replaceAll('%', '%%');
  const unit = [
    '[Unit]',
    'Description=Keepsake',
    '',
    '[Service]',
    `ExecStart=${command.map((word) => quoted(word).replaceAll('$', '$$$$')).join(' ')}`,
    ...Object.entries(variables).map((pair) => `Environment=${quoted(pair.join('='))}`),
    // The daemon ends its own git and model processes, after its last commit.
    'KillMode=mixed',
    'Restart=on-failure',
    'RestartSec=10',
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ];
  const systemctl = (...words: string[]): string[] => ['systemctl', '--user', ...words];
  return {
    files: [{ path: join(folders.config, 'systemd', 'user', `${name}.service`), content: unit.join('\n') }],
    install: [systemctl('daemon-reload'), systemctl('enable', name), systemctl('restart', name)],
    uninstall: [systemctl('disable', '--now', name)],
    advice: 'To keep it running while you are logged out, run: loginctl enable-linger',
  };
}

function launchd({ name, command, variables, folders, account }: Service): Definition {
  const string = (text: string): string => `<string>${xml(text)}</string>`;
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
  <key>Label</key>${string(name)}
  <key>ProgramArguments</key><array>${command.map(string).join('')}</array>
  <key>EnvironmentVariables</key><dict>${Object.entries(variables)
    .map(([key, value]) => `<key>${key}</key>${string(value)}`)
    .join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
</dict></plist>
`;
  const path = join(folders.user, 'Library', 'LaunchAgents', `${name}.plist`);
  return {
    files: [{ path, content: plist }],
    install: [['launchctl', 'bootstrap', `gui/${account.uid}`, path]],
    uninstall: [['launchctl', 'bootout', `gui/${account.uid}/${name}`]],
  };
}

/** A task can set no variables, so it runs a small script that does. */
function taskScheduler({ name, command, variables, folders, account }: Service): Definition {
  const [node = '', entry = '', ...args] = command;
  const [script, path] = [join(folders.state, 'service.mjs'), join(folders.state, 'service.xml')];
  const starter = `import { pathToFileURL } from 'node:url';
Object.assign(process.env, ${JSON.stringify(variables)});
process.argv.splice(1, Infinity, ...${JSON.stringify([entry, ...args])});
await import(pathToFileURL(process.argv[1]));
`;
  const task = `\ufeff<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>${xml(account.name)}</UserId></LogonTrigger></Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>99</Count></RestartOnFailure>
  </Settings>
  <Actions><Exec><Command>${xml(node)}</Command><Arguments>${xml(`"${script}"`)}</Arguments></Exec></Actions>
</Task>
`;
  return {
    files: [
      { path, content: Buffer.from(task, 'utf16le') },
      { path: script, content: starter },
    ],
    install: [
      ['schtasks', '/Create', '/F', '/TN', name, '/XML', path],
      ['schtasks', '/Run', '/TN', name],
    ],
    uninstall: [['schtasks', '/Delete', '/F', '/TN', name]],
    advice:
      'It runs in a console window of its own. Minimise that; closing it stops Keepsake until you next log on.',
  };
}

export const DEFINITIONS: Partial<Record<NodeJS.Platform, (service: Service) => Definition>> = {
  linux: systemd,
  darwin: launchd,
  win32: taskScheduler,
};
