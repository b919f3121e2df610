import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import type { Call } from '../../operations/operation.js';
import { type Project, projectAt, registerProject } from './identify.js';
import { projectNamed, sameProject } from './profiles.js';

/** Where an agent is working. */
export const placeInput = {
  cwd: z.string().max(4096).optional(),
  branch: z.string().max(1000).optional().meta({ advanced: true, description: 'Default: from git' }),
  project: z
    .string()
    .max(1000)
    .optional()
    .meta({ advanced: true, description: 'For the owner, in place of cwd: a name from project_list' }),
};

export interface Place {
  cwd?: string | undefined;
  branch?: string | undefined;
  project?: string | undefined;
}

/** The scope for work in a place, and the project as found on disk. It writes nothing. */
export async function locate(call: Call, place: Place): Promise<{ view: View; project?: Project }> {
  const { view, caller, env } = call;
  const branch = place.branch || undefined;
  if (place.project) {
    if (caller.role !== 'owner')
      throw new KeepsakeError('forbidden', 'project: Only the owner can name a project. Give cwd.');
    const name = projectNamed(view, place.project);
    return { view: view.inProject({ project: name, joined: sameProject(view, [name]), branch }) };
  }
  if (!place.cwd?.trim()) return { view: view.onBranch(branch) };
  const project = await projectAt(view, place.cwd, env.HOME ?? env.USERPROFILE);
  const found = { project: project?.name, joined: project?.names, branch: branch ?? project?.branch };
  return { view: view.inProject(found), project };
}

/** The call's scope for reading in a directory. A call that names one sees no other project's material. */
export async function viewAt(call: Call, place: Place): Promise<View> {
  return (await locate(call, place)).view;
}

/** The same for a write that will carry `scope.project`: the project's `project.md` is made or brought up to date. */
export async function writingViewAt(call: Call, place: Place): Promise<View> {
  const { view, project } = await locate(call, place);
  if (project) await registerProject(call.view, project, view.space);
  return view;
}
