import { z } from 'zod';
import { defineOperation } from '../../operations/operation.js';
import { exportReport, exportVault } from './export.js';
import { importReport } from './report.js';
import { EventBacklog } from './to-events.js';

const path = z.string().min(1).max(4096);

const importPath = defineOperation({
  name: 'import_path',
  description:
    "Import chats, a memory store, notes or a vault's export from a file, archive or folder on the owner's machine. Without write, only report what would happen.",
  role: 'owner',
  effect: 'adds',
  uses: ['events', 'importer', 'knowledge', 'models', 'sync'],
  input: z.object({
    path,
    write: z.boolean().default(false),
    events: z.boolean().default(false).describe('Also queue the chats for Events'),
    projects: z
      .array(path)
      .max(1000)
      .default([])
      .describe("Project directories, to match a store's projects against"),
    notes_as: z.enum(['document', 'scene', 'memory', 'diary', 'fact']).default('document'),
    attachments: z.boolean().default(true).describe('Keep the images and files in the export'),
  }),
  output: importReport,
  run: ({ projects, notes_as, events, ...choices }, call) =>
    call.sync.inOneCommit(() =>
      call.importer.run({
        ...choices,
        space: call.view.space,
        knowledge: call.knowledge,
        directories: projects,
        notesAs: notes_as,
        home: call.env.HOME ?? call.env.USERPROFILE,
        backlog: events ? new EventBacklog(call.events.context, call.models) : undefined,
      }),
    ),
});

const exportPath = defineOperation({
  name: 'export_path',
  description:
    "Write the whole vault, with its attachments and without secrets, as one zip on the owner's machine.",
  role: 'owner',
  effect: 'adds',
  uses: ['activities'],
  input: z.object({
    path: path.describe('A file, or a folder for it'),
    overwrite: z.boolean().default(false),
  }),
  output: exportReport,
  run: ({ path, overwrite }, { view, activities }) =>
    activities.run('Exporting', 'items', (progress) =>
      exportVault(view.for('upkeep'), path, overwrite, progress),
    ),
});

export const transferOperations = [importPath, exportPath];
