import type { BackupFormat, JsonFormat } from './chats/chat-format.js';
import { chatJsonl } from './chats/chat-jsonl.js';
import { chatGpt } from './chats/chatgpt.js';
import { cherryDatabase } from './chats/cherry-database.js';
import { cherryStudio } from './chats/cherry-studio.js';
import { claudeAi } from './chats/claude-ai.js';
import { claudeCode } from './chats/claude-code.js';
import { codex } from './chats/codex.js';
import type { DatabaseFormat } from './chats/database-format.js';
import { deepSeek } from './chats/deepseek.js';
import { gemini } from './chats/gemini.js';
import { kelivoDatabase, kelivoJson } from './chats/kelivo.js';
import { openWebUi } from './chats/open-webui.js';
import { plainMessages } from './chats/plain-messages.js';
import { rikkaHub } from './chats/rikkahub.js';
import { sillyTavern } from './chats/sillytavern.js';
import { keepsakeExport } from './stores/keepsake-export.js';
import { maestro } from './stores/maestro.js';
import { ombre } from './stores/ombre.js';
import { operit } from './stores/operit.js';
import { claudeMemories, mem0 } from './stores/saved-memories.js';
import { sereinBackup } from './stores/serein-backup.js';
import type { StoreFormat } from './stores/store.js';

export const APP_FORMATS: readonly JsonFormat[] = [
  deepSeek,
  chatGpt,
  claudeAi,
  gemini,
  openWebUi,
  sillyTavern,
  claudeCode,
  codex,
  claudeMemories,
  mem0,
];

export const BACKUP_FORMATS: readonly BackupFormat[] = [cherryStudio, kelivoJson, operit];

/** Tried after the apps' formats, many of which would pass for these. */
export const PLAIN_FORMATS: readonly JsonFormat[] = [chatJsonl, plainMessages];

export const DATABASE_FORMATS: readonly DatabaseFormat[] = [
  rikkaHub,
  kelivoDatabase,
  cherryDatabase,
  sereinBackup,
];

export const STORE_FORMATS: readonly StoreFormat[] = [keepsakeExport, ombre, maestro];

export const PREFIXED_TEXT = 'role-prefixed text';
export const RULES = 'CLAUDE.md or AGENTS.md';
export const CLAUDE_MEMORY = "Claude Code's memory";
export const MEMORY_LIST = 'a list of saved memories';
export const NOTES = 'Markdown notes';

export const FORMAT_NAMES: readonly string[] = [
  ...new Set(
    [...APP_FORMATS, ...BACKUP_FORMATS, ...DATABASE_FORMATS, ...STORE_FORMATS, ...PLAIN_FORMATS].map(
      ({ name }) => name,
    ),
  ),
  PREFIXED_TEXT,
  RULES,
  CLAUDE_MEMORY,
  MEMORY_LIST,
  NOTES,
];
