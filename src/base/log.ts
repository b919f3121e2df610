import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from './errors.js';
import { PRIVATE_MODE } from './files.js';

/** Callers log what happened and where, never the text of a memory. */
export interface Logger {
  info(message: string): void;
  warn(message: string, error?: unknown): void;
}

const MAX_LOG_BYTES = 1 << 20;

/** Appends to a file and keeps one older generation. Never throws. */
export function fileLogger(file: string, redact: (text: string) => string): Logger {
  function write(level: string, message: string): void {
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES)
        renameSync(file, `${file}.1`);
      appendFileSync(file, `${new Date().toISOString()} ${level} ${redact(message)}\n`, {
        mode: PRIVATE_MODE,
      });
    } catch {
      // A log that cannot be written must not stop the work that it describes.
    }
  }
  return {
    info: (message) => write('info', message),
    warn: (message, error) =>
      write('warn', error === undefined ? message : `${message}: ${messageOf(error)}`),
  };
}
