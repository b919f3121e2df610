export { type Project, projectAt, registerProject } from './identify.js';
export { projectOperations } from './operations.js';
export { locate, type Place, placeInput, viewAt, writingViewAt } from './place.js';
export { joinProjects, nameOf, profiles, projectNames, sameProject } from './profiles.js';
export { filesTouched } from './touched.js';
