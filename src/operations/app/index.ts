import { browseOperations } from './browse.js';
import { conversationOperations } from './conversations.js';
import { gardenOperations } from './garden.js';
import { overviewOperations } from './overview.js';

export const appOperations = [
  ...overviewOperations,
  ...browseOperations,
  ...conversationOperations,
  ...gardenOperations,
];
