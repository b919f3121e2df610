import { CommanderError } from 'commander';
import { asKeepsakeError, systemCode } from '../base/errors.js';
import { program } from './program.js';

const [FAILED, WRONG_USAGE] = [1, 2];

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => process.exit(systemCode(error) === 'EPIPE' ? 0 : FAILED));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    const { code, message } = asKeepsakeError(error);
    console.error(`keepsake: ${message} (${code})`);
    process.exitCode = FAILED;
  }
}
