// Each name that these files export is a kind of record. This is the one import that points at features/.
export * from '../features/arcs/kinds.js';
export * from '../features/companion/kinds.js';
export * from '../features/diary/kinds.js';
export * from '../features/events/kinds.js';
export * from '../features/facts/kinds.js';
export * from '../features/forget/kinds.js';
export * from '../features/handoffs/kinds.js';
export * from '../features/memos/kinds.js';
export * from '../features/notes/kinds.js';
export * from '../features/projects/kinds.js';
export * from '../features/records/kinds.js';
export * from '../features/relations/kinds.js';
export * from '../features/resume/kinds.js';
export * from '../features/scenes/kinds.js';
export * from '../features/suggestions/kinds.js';
export * from '../features/todos/kinds.js';
