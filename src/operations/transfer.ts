import { z } from 'zod';
import { readChatJsonl } from '../transfer/chat-jsonl.js';
import { importChats, importReport } from '../transfer/import-chats.js';
import { defineOperation } from './operation.js';

const importPath = defineOperation({
  name: 'import_path',
  description:
    "Import chat JSONL from a file on the owner's machine. Without write, only report what would happen.",
  role: 'owner',
  effect: 'adds',
  input: z.object({ path: z.string().min(1), write: z.boolean().default(false) }),
  output: importReport,
  run: ({ path, write }, { vault, scope, activities }) =>
    activities.track('Importing', 'items', (progress) =>
      importChats(vault, {
        file: path,
        format: 'chat JSONL',
        read: readChatJsonl,
        space: scope.space,
        write,
        progress,
      }),
    ),
});

export const transferOperations = [importPath];
