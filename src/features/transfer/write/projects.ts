import type { View } from '../../../access/view.js';
import {
  joinProjects,
  nameOf,
  profiles,
  projectAt,
  projectNames,
  registerProject,
} from '../../projects/index.js';
import type { InProject } from '../found.js';

/** The directories that the vault knows on this machine, against which a store's projects are matched too. */
export function knownDirectories(view: View): string[] {
  const prefix = `${view.device}:`;
  const paths = profiles(view).flatMap(({ fields }) => fields.paths);
  return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/**
 * Finds the project of what is imported, once for each directory. When writing it registers the project, and
 * joins to it what an earlier import had to file under a stand-in name.
 */
export function projectFinder(
  view: View,
  { space, write, home }: { space: string; write: boolean; home: string | undefined },
): (place: InProject) => Promise<string | undefined> {
  const found = new Map<string, Promise<string | undefined>>();

  async function find(directory: string, { standIn, ifPresent }: InProject): Promise<string | undefined> {
    // A log from another machine may hold anything as its directory.
    const project = await projectAt(view, directory, home).catch(() => undefined);
    const known = profiles(view).some((profile) => nameOf(profile) === project?.name);
    if (ifPresent && !known && project?.branch === undefined) return undefined;
    if (!project || !write) return project?.name ?? standIn;
    await registerProject(view, project, space);
    if (standIn && projectNames(view).has(standIn)) await joinProjects(view, project.name, standIn, space);
    return project.name;
  }

  return (place) => {
    const { directory, standIn, ifPresent } = place;
    if (directory === undefined) return Promise.resolve(standIn);
    const key = `${ifPresent} ${standIn} ${directory}`;
    const project = found.get(key) ?? find(directory, place);
    found.set(key, project);
    return project;
  };
}
