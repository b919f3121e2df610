import { z } from 'zod';
import { readDaemonAddress } from '../../base/daemon-address.js';
import { KeepsakeError } from '../../base/errors.js';
import { COMMAND_FILE } from '../../base/places.js';
import { kind } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { KIND_NAMES, KINDS, kindsWith } from '../../vault/kinds.js';
import { EVERY_SPACE, MAIN_SPACE } from '../../vault/record.js';
import { MIN_PASSWORD_CHARS } from './sign-in.js';

const overview = defineOperation({
  name: 'app_overview',
  description:
    'What the web app needs on every page: the day, the spaces and domains in use, and how to start Keepsake.',
  role: 'owner',
  effect: 'reads',
  uses: ['places', 'signIn'],
  input: z.object({}),
  output: z.object({
    today: z.string(),
    empty: z.boolean(),
    spaces: z.array(z.string()),
    domains: z.array(z.string()),
    kinds: z
      .record(z.enum(['browsed', 'episode', 'material', 'recalled']), z.array(kind))
      .describe('The kinds of record that have each trait'),
    device: z.string(),
    has_password: z.boolean(),
    on_demand: z.boolean().describe('The owner leaves when idle, and its address with it'),
    command: z.array(z.string()),
    vault: z.string(),
    home: z.string(),
  }),
  run(_input, { view, signIn, places }) {
    const spaces = new Set([MAIN_SPACE, ...Object.keys(view.settings.spaces)]);
    const domains = new Set(view.settings.domains);
    for (const { space, domain, unlockAt, status } of view.for('upkeep').records()) {
      if (status !== 'deleted') spaces.add(space);
      if (domain && !unlockAt) domains.add(domain);
    }
    for (const { head } of view.conversations()) spaces.add(head.space);
    spaces.delete(EVERY_SPACE);
    return {
      today: view.today(),
      empty: view.totals.records + view.totals.messages === 0,
      spaces: [...spaces],
      domains: [...domains],
      kinds: {
        browsed: kindsWith('browsed'),
        episode: kindsWith('episode'),
        material: kindsWith('material'),
        recalled: KIND_NAMES.filter((name) => KINDS[name].reach === 'automatic'),
      },
      device: view.device,
      has_password: signIn.hasPassword,
      on_demand: readDaemonAddress(places)?.mode === 'on-demand',
      command: [process.execPath, COMMAND_FILE],
      vault: view.vault.root,
      home: places.home,
    };
  },
});

const signInLink = defineOperation({
  name: 'sign_in_link',
  description: 'A path on this server that signs a browser in, once and within an hour.',
  role: 'owner',
  effect: 'adds',
  uses: ['local', 'signIn'],
  input: z.object({}),
  output: z.object({
    path: z.string(),
    public_link: z.string().optional().describe('The same link under public_url'),
  }),
  run(_input, { signIn, local }) {
    const [path, outside] = [signIn.newLink(), signIn.hasPassword ? local.current.public_url : undefined];
    return { path, public_link: outside && outside + path };
  },
});

const passwordSet = defineOperation({
  name: 'password_set',
  description: "Set the web app's password, or with remove take it away. Every other browser is signed out.",
  role: 'owner',
  effect: 'changes',
  keepsNoResult: true,
  uses: ['signIn'],
  input: z.object({
    password: z
      .string()
      .min(MIN_PASSWORD_CHARS, `Use at least ${MIN_PASSWORD_CHARS} characters.`)
      .max(1000)
      .optional(),
    remove: z.boolean().optional(),
  }),
  output: z.object({ has_password: z.boolean() }),
  async run({ password, remove = false }, { signIn, caller }) {
    if ((password === undefined) !== remove)
      throw new KeepsakeError('invalid', 'Give either password or remove.');
    await signIn.setPassword(password, caller.session);
    return { has_password: signIn.hasPassword };
  },
});

export const overviewOperations = [overview, signInLink, passwordSet];
