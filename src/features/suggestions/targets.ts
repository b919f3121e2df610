/** In a file that imports nothing, so that the DSH tab's bundle can hold it. */
export const SUGGESTION_TARGETS = [
  'key',
  'memory',
  'user',
  'project',
  'todo-life',
  'todo-work',
  'todo-project',
  'todo-daily',
] as const;
