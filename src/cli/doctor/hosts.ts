import { existsSync } from 'node:fs';
import { readIfPresent } from '../../base/files.js';
import { COMMAND_FILE, type Places } from '../../base/places.js';
import { manifestFile, readManifest } from '../setup/changes.js';
import { hostNamed } from '../setup/hosts.js';
import { HOST_NAMES, type HostName } from '../setup/launch.js';
import type { Finding } from './finding.js';

/** Absolute paths of Node or of this command, as JSON, TOML, YAML or a shell would quote them. */
const PROGRAM =
  /(?<![\p{L}\p{N})$]\\?)["'](?:\\["'])?((?:\/|[A-Z]:)[^"'\n]*?[\\/](?:node(?:\.exe)?|keepsake\.js))["'\\ ]/gu;

function checkHost(name: HostName, places: Places): Finding | undefined {
  const { files } = hostNamed(name, process.env, 'web');
  const manifest = readManifest(manifestFile(places.home, files));
  if (!manifest) return undefined;
  const fault = (cause: string): Finding => ({
    check: 'hosts',
    state: 'fault',
    message: `${name}: ${cause}`,
    fix: `keepsake setup ${name}`,
  });
  for (const { path, remove } of files) {
    const text = (readIfPresent(path)?.toString() ?? '').replace(/^\ufeff/, '');
    let rest: string;
    try {
      rest = remove(text);
    } catch {
      return { ...fault(`${path} cannot be read.`), fix: `Mend it, then run: keepsake setup ${name}` };
    }
    if (rest === text && !path.endsWith('SKILL.md')) return fault(`${path} has lost Keepsake's part.`);
    const programs = [...text.matchAll(PROGRAM)].flatMap(([, program = '']) =>
      rest.includes(program) || program.includes(' /') ? [] : program.replaceAll('\\\\', '\\'),
    );
    const gone = programs.find((program) => !existsSync(program));
    if (gone) return fault(`${path} starts ${gone}, which is gone.`);
    const other = programs.find(
      (program) =>
        program.endsWith('keepsake.js') &&
        program.replaceAll('\\', '/') !== COMMAND_FILE.replaceAll('\\', '/'),
    );
    if (other) return fault(`${path} starts another copy of Keepsake, ${other}.`);
  }
  return { check: 'hosts', state: 'ok', message: `${name}: set up, in the space "${manifest.space}"` };
}

/** Looks only at the hosts that `keepsake setup` has connected from this home. */
export function checkHosts(places: Places): Finding[] {
  const findings = HOST_NAMES.flatMap((name) => checkHost(name, places) ?? []);
  return findings.length > 0
    ? findings
    : [{ check: 'hosts', state: 'note', message: 'No agent is set up. See "keepsake setup --help".' }];
}
