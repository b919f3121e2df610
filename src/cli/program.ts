import { Command } from 'commander';
import { VERSION } from '../base/places.js';
import { addAboutCommands, addModelCommand } from './commands/about.js';
import { addArcCommands } from './commands/arcs.js';
import { addCalibrateCommand } from './commands/calibrate.js';
import { addCallCommand } from './commands/call.js';
import { addCompanionCommands } from './commands/companion.js';
import { addConfigCommands } from './commands/config.js';
import { addContextCommand } from './commands/context.js';
import { addDiaryCommands } from './commands/diary.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addEventCommands } from './commands/events.js';
import { addFilterCommand } from './commands/filter.js';
import { addForgetCommand } from './commands/forget.js';
import { addHistoryCommand } from './commands/history.js';
import { addHookCommand } from './commands/hook.js';
import { addImportCommand } from './commands/import.js';
import { addInitCommand } from './commands/init.js';
import { addMailboxCommands } from './commands/mailbox.js';
import { addMcpCommand } from './commands/mcp.js';
import { addMemoryCommands } from './commands/memories.js';
import { addOpenCommands } from './commands/open.js';
import { addFavoriteCommands, addRelationCommands } from './commands/relations.js';
import { addResumeCommand } from './commands/resume.js';
import { addReviewCommand } from './commands/review.js';
import { addServeCommands } from './commands/serve.js';
import { addServiceCommand } from './commands/service.js';
import { addSetupCommand } from './commands/setup.js';
import { addStatusCommands } from './commands/status.js';
import { addSyncCommands } from './commands/sync.js';
import { addTodoCommand } from './commands/todo.js';
import { addVolumeCommands } from './commands/volumes.js';

export const program = new Command('keepsake')
  .description('Your memory for all your AI chats and agents, kept as Markdown.')
  .version(VERSION)
  .option('--vault <dir>', 'the vault (default: $KEEPSAKE_VAULT, or ~/Keepsake)')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

program.commandsGroup('Every day:');
addMemoryCommands(program);
addAboutCommands(program);
addContextCommand(program);
addTodoCommand(program);
addReviewCommand(program);
addResumeCommand(program);
addEventCommands(program);
addMailboxCommands(program);

program.commandsGroup('Over the years:');
addDiaryCommands(program);
addArcCommands(program);
addVolumeCommands(program);
addRelationCommands(program);
addFavoriteCommands(program);
addCompanionCommands(program);

program.commandsGroup('Your vault:');
addInitCommand(program);
addSyncCommands(program);
addHistoryCommand(program);
addForgetCommand(program);
addFilterCommand(program);
addImportCommand(program);
addStatusCommands(program);
addConfigCommands(program);
addModelCommand(program);
addCalibrateCommand(program);
addDoctorCommand(program);

program.commandsGroup('Serving and connecting:');
addServeCommands(program);
addServiceCommand(program);
addSetupCommand(program);
addOpenCommands(program);
addMcpCommand(program);
addHookCommand(program);
addCallCommand(program);
