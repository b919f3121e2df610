#!/usr/bin/env node
const args = process.argv.slice(2);
const command = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '--vault');

// A hook runs before every prompt, so it skips the rest of the command line.
if (command === 'hook' && !args.includes('--help') && !args.includes('-h'))
  (await import('../dist/cli/hook/run.js')).runHook(args);
else await import('../dist/cli/main.js');
