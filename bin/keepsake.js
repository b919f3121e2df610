#!/usr/bin/env node
const args = process.argv.slice(2);
const command = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '--vault');

// A hook runs before every prompt. As one CommonJS file it skips the ES module loader and the other commands.
if (command === 'hook' && !args.includes('--help') && !args.includes('-h'))
  require('../dist/hook/run.cjs').runHook(args);
else import('../dist/cli/main.js');
