import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { compareText, oneLine } from '../../base/text.js';
import { title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { slug } from '../../vault/layout.js';
import { updateRecord } from '../../vault/write-record.js';
import { writingViewAt } from './place.js';
import { addAliases, joinProjects, nameOf, profiles, projectNames, sameProject } from './profiles.js';

const names = z.array(z.string());
const projectView = z.object({
  project: z.string(),
  title: z.string(),
  profile: z.object({ id: z.string(), status: z.string() }).optional().describe('Its project.md'),
  folders: names.describe('Every folder under projects/ that is this project'),
  remotes: names,
  roots: names,
  paths: names.describe('DEVICE:PATH'),
});

function viewProject({ view }: Call, folders: string[]): z.output<typeof projectView> {
  const own = profiles(view).filter((profile) => folders.includes(nameOf(profile)));
  const all = (key: 'remotes' | 'roots' | 'paths'): string[] => [
    ...new Set(own.flatMap(({ fields }) => fields[key])),
  ];
  const project = own[0]?.project ?? folders[0] ?? '';
  return {
    project,
    title: own[0]?.title ?? project,
    profile: own[0] ?? view.projects().find((profile) => folders.includes(nameOf(profile))),
    folders,
    remotes: all('remotes'),
    roots: all('roots'),
    paths: all('paths'),
  };
}

const projectList = defineOperation({
  name: 'project_list',
  description: 'The projects, with the aliases by which each is recognised.',
  role: 'owner',
  effect: 'reads',
  input: z.object({}),
  output: z.object({ projects: z.array(projectView) }),
  run(_input, call) {
    const groups = [...projectNames(call.view)].map((name) => sameProject(call.view, [name]));
    const distinct = new Map(groups.map((folders) => [folders[0], viewProject(call, folders)]));
    return { projects: [...distinct.values()].sort((a, b) => compareText(a.project, b.project)) };
  },
});

const projectCreate = defineOperation({
  name: 'project_create',
  description: 'Begin a project that has no directory yet. project_join can give it one later.',
  role: 'owner',
  effect: 'adds',
  input: z.object({ title }),
  output: projectView,
  async run(input, call) {
    const { view } = call;
    const title = view.redactor.redact(oneLine(input.title));
    if (!title) throw new KeepsakeError('invalid', 'title: Give the project a name.');
    const twin = profiles(view).find(
      (profile) => profile.title.toLowerCase() === title.toLowerCase() && view.covers(profile),
    );
    const name = twin
      ? nameOf(twin)
      : `${slug(title) || 'project'}-${digest([view.device, view.space, title].join(), 6)}`;
    const removed = view
      .projects()
      .find((profile) => nameOf(profile) === name && profile.status === 'deleted');
    if (removed) await updateRecord(view.vault, removed, { fields: { title, status: 'active' } });
    else await addAliases(view, { name, title, space: view.space }, {});
    return viewProject(call, sameProject(view, [name]));
  },
});

const reference = z.string().min(1).max(4096).describe('A name from project_list, or an absolute directory');

const projectJoin = defineOperation({
  name: 'project_join',
  description:
    'Make two projects one. No file moves; removing the name from "joined" in project.md parts them again.',
  role: 'owner',
  effect: 'changes',
  input: z.object({ from: reference, into: reference }),
  output: projectView,
  async run({ from, into }, call) {
    const named = async (given: string): Promise<string> => {
      const { project } = await writingViewAt(call, isAbsolute(given) ? { cwd: given } : { project: given });
      if (project === undefined) throw new KeepsakeError('invalid', `${given} is no project.`);
      return project;
    };
    return viewProject(
      call,
      await joinProjects(call.view, await named(into), await named(from), call.view.space),
    );
  },
});

export const projectOperations = [projectList, projectCreate, projectJoin];
