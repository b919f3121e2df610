// `npm run demo`: serves a throwaway vault of invented memories, and removes it on leaving. Your own is not touched.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { resolvePlaces } from '../../dist/base/places.js';
import { openBrowser } from '../../dist/cli/commands/open.js';
import { dispatch } from '../../dist/features/dispatch.js';
import { startDaemon } from '../../dist/server/daemon.js';
import { createVault, systemProfile } from '../../dist/vault/create-vault.js';
import { fillDemo, showChanges } from './fill.js';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: '0' },
    language: { type: 'string', default: systemProfile().language },
    models: { type: 'boolean' },
  },
});

const root = mkdtempSync(join(tmpdir(), 'keepsake-demo-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const env = {
  ...process.env,
  KEEPSAKE_VAULT: join(root, 'vault'),
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODEL_DIR: resolvePlaces(process.env).models,
  KEEPSAKE_MODELS: values.models ? '' : 'off',
};
const places = resolvePlaces(env);
await createVault(places.vault);
const daemon = await startDaemon({ places, env, mode: 'serve', port: Number(values.port) });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void daemon.stop());
await daemon.ready;
const call = (name, input) => dispatch(daemon.services, { role: 'owner' }, name, input);
const language = values.language.startsWith('zh') ? 'zh' : 'en';
await fillDemo(call, language);
const { question, told } = await showChanges(call, language);

const link = () => daemon.url + daemon.services.signIn.newLink();
console.log(
  `The demo is serving ${places.vault} at ${daemon.url}\nOpen it with this one-time link: ${link()}`,
);
console.log(
  language === 'zh'
    ? `\n小梅搬过家。她问“${question}”时，模型会得知：\n\n${told}\n\n在网页的“关于你”里，可以看到每条事实的变化和原话。`
    : `\nMei has moved. When she asks "${question}", the model is told:\n\n${told}\n\nAbout you, in the web app, shows how each fact changed and the words behind it.`,
);
console.log('Enter gives another link. Ctrl+C ends the demo and removes its files.');
process.stdin.on('data', () => console.log(link()));
if (process.stdout.isTTY) await openBrowser(link());
await daemon.stopped;
process.exit();
