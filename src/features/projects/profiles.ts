import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { compareText } from '../../base/text.js';
import type { RecordOf } from '../../vault/record.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';

export type Profile = RecordOf<'project_profile'>;
export type Aliases = Partial<Record<'remotes' | 'roots' | 'paths' | 'joined', readonly string[]>>;

/** In the same order on every machine. */
export function profiles(view: View): Profile[] {
  const live = view.projects().filter(({ status }) => status !== 'deleted');
  return live.sort((a, b) => compareText(a.path, b.path));
}

export const nameOf = (profile: Profile): string => profile.project ?? '';
export const share = (a: readonly string[], b: readonly string[]): boolean =>
  a.some((item) => b.includes(item));

/**
 * The folders under `projects/` that are one project with those named, sorted. Folders are one when they were
 * joined, or list the same remote or root commit, as they do when two machines each began one.
 */
export function sameProject(view: View, names: readonly string[]): string[] {
  const all = profiles(view);
  const found = new Set(names);
  for (const name of found) {
    const own = all.find((profile) => nameOf(profile) === name)?.fields;
    for (const joined of own?.joined ?? []) found.add(joined);
    for (const other of all) {
      const { joined, remotes, roots } = other.fields;
      if (joined.includes(name) || (own && (share(remotes, own.remotes) || share(roots, own.roots))))
        found.add(nameOf(other));
    }
  }
  return [...found].sort(compareText);
}

/** Writes the project's `project.md`, or adds to it the aliases that it lacks. */
export async function addAliases(
  view: View,
  project: { name: string; title: string; space: string },
  aliases: Aliases,
): Promise<void> {
  const { name, title, space } = project;
  const grown = (has: Aliases = {}) =>
    Object.fromEntries(
      (['remotes', 'roots', 'paths', 'joined'] as const).flatMap((key) => {
        const all = new Set([...(has[key] ?? []), ...(aliases[key] ?? [])]);
        return all.size > new Set(has[key]).size ? [[key, [...all]]] : [];
      }),
    );
  const path = `projects/${name}/project.md`;
  await view.vault.writer.inTurn(`project ${name}`, async () => {
    const profile = view.projects().find((known) => nameOf(known) === name);
    if (profile && Object.keys(grown(profile.fields)).length > 0)
      await updateRecord(view.vault, profile, ({ fields }) => ({ fields: grown(fields) }));
    // A profile that cannot be read is reported, and must not stop the note that is being written.
    if (profile || view.vault.reader.knows(path)) return;
    await createRecord(view.vault, {
      kind: 'project_profile',
      title,
      body: '',
      space,
      project: name,
      fields: grown(),
    });
  });
}

/** Every folder under `projects/`, and every project that a record or conversation names. */
export function projectNames(view: View): Set<string> {
  const heads = view.conversations().map(({ head }) => head);
  return new Set([...view.records(), ...heads].flatMap(({ project }) => project ?? []));
}

/** The folder's name for a project given by that name or by its title. */
export function projectNamed(view: View, given: string): string {
  const titled = profiles(view).filter(({ title }) => title.toLowerCase() === given.toLowerCase());
  if (profiles(view).some((profile) => nameOf(profile) === given) || projectNames(view).has(given))
    return given;
  const [first] = titled.map(nameOf);
  if (first === undefined)
    throw new KeepsakeError('not_found', `There is no project "${given}". project_list names them.`);
  if (titled.every((profile) => sameProject(view, [first]).includes(nameOf(profile)))) return first;
  throw new KeepsakeError(
    'invalid',
    `Several projects are called "${given}": ${titled.map(nameOf).join(', ')}.`,
  );
}

/** Makes two projects one. No file moves, so ids, links and other devices' transcripts stay as they are. */
export async function joinProjects(
  view: View,
  name: string,
  other: string,
  space: string,
): Promise<string[]> {
  if (/[\\/]|^\./.test(name))
    throw new KeepsakeError('invalid', `"${name}" cannot be a folder's name. Join the other way round.`);
  if (!sameProject(view, [name]).includes(other))
    await addAliases(view, { name, title: name, space }, { joined: [other] });
  return sameProject(view, [name]);
}
