import { messageOf } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import type { Client, OutputOf } from '../../client/typed-client.js';
import { counted } from '../output.js';
import type { Finding } from './finding.js';

type Status = OutputOf<'vault_status'>;

const LISTED_PROBLEMS = 20;

function vaultFindings({ vault, records, messages, problems, conflicts }: Status): Finding[] {
  const fault = (message: string, fix: string): Finding => ({ check: 'vault', state: 'fault', message, fix });
  const unlisted = problems.length - LISTED_PROBLEMS;
  return [
    {
      check: 'vault',
      state: 'ok',
      message: `${vault}: ${counted(records, 'record')}, ${counted(messages, 'message')}`,
    },
    ...problems
      .slice(0, LISTED_PROBLEMS)
      .map(({ path, message }) => fault(`${path}: ${message}`, 'Mend it in an editor.')),
    ...(unlisted > 0
      ? [fault(`${counted(unlisted, 'more problem')}.`, '"keepsake status" lists them all.')]
      : []),
    ...conflicts.map(({ path }) =>
      fault(`${path} is one side of a sync conflict.`, 'Settle it under Review: "keepsake open".'),
    ),
  ];
}

function modelFindings({ models, missing }: Status): Finding[] {
  return (['embedder', 'reranker'] as const).map((job): Finding => {
    const name = models[job];
    if (name) return { check: 'models', state: 'ok', message: `${job}: ${name}` };
    const message = missing.find((cause) => cause.includes(job)) ?? `There is no ${job}.`;
    if (!message.includes('not available')) return { check: 'models', state: 'note', message };
    return {
      check: 'models',
      state: 'fault',
      message,
      fix: `Check "keepsake config ${job}", or do without: keepsake config ${job} off`,
    };
  });
}

async function upstreamFindings(client: Client, { variables }: Status): Promise<Finding[]> {
  const { value } = await client.call('config_get', { key: 'upstreams' });
  const names = [
    ...Object.keys(isObject(value) ? value : {}),
    ...(variables?.KEEPSAKE_UPSTREAM_URL ? ['env'] : []),
  ];
  if (names.length === 0)
    return [
      {
        check: 'upstreams',
        state: 'note',
        message: 'None is set. Only the chat gateway and chat models need one.',
      },
    ];
  return Promise.all(
    names.map(async (name): Promise<Finding> => {
      const { ok, message } = await client.call('upstream_test', { name });
      const fix =
        name === 'env'
          ? 'Check KEEPSAKE_UPSTREAM_URL and KEEPSAKE_UPSTREAM_KEY.'
          : `Check its url and key: keepsake config upstreams.${name}`;
      return {
        check: 'upstreams',
        state: ok ? 'ok' : 'fault',
        message: `${name}: ${message}`,
        ...(!ok && { fix }),
      };
    }),
  );
}

async function workerFindings(client: Client, { missing }: Status): Promise<Finding[]> {
  const { worker, device } = await client.call('events_status', {});
  if (!worker || worker === device) return [];
  const absence = missing.find((cause) => cause.includes(worker));
  const message =
    absence ?? `Events and chat models run on another device, ${worker}. This one is ${device}.`;
  const fix = 'To run them here: keepsake events worker';
  return [{ check: 'vault', state: absence ? 'fault' : 'note', message, fix }];
}

/** History is tried by committing, which also repairs what can be. */
async function historyFindings(client: Client, { sync }: Status): Promise<Finding[]> {
  if (!sync || sync.state === 'no_git') return [];
  try {
    const { last_repair: repair } = await client.call('sync', { offline: true });
    return repair
      ? [{ check: 'git', state: 'note', message: `${repair.time.slice(0, 10)}: ${repair.message}` }]
      : [];
  } catch (error) {
    const message = `Changes are saved, but not committed. ${messageOf(error)}`;
    const fix = 'Remove that cause, in the vault on this machine. Commits then go on by themselves.';
    return [{ check: 'git', state: 'fault', message, fix }];
  }
}

/** A remote is tried by syncing, which the daemon would do now in any case. */
async function remoteFindings(client: Client, { sync }: Status): Promise<Finding[]> {
  if (!sync?.remote)
    return sync?.state === 'local' ? [{ check: 'remote', state: 'note', message: sync.summary }] : [];
  try {
    const { summary, held_back } = await client.call('sync', {});
    const held = held_back.map(
      ({ path }): Finding => ({
        check: 'remote',
        state: 'fault',
        message: `${path} is held back.`,
        fix: '"keepsake sync" tells why, and how to release it.',
      }),
    );
    return [{ check: 'remote', state: 'ok', message: `${sync.remote}: ${summary}` }, ...held];
  } catch (error) {
    const fix =
      'See that "git fetch" works in the vault without asking anything, or set another with "keepsake sync --remote URL".';
    return [{ check: 'remote', state: 'fault', message: `${sync.remote}: ${messageOf(error)}`, fix }];
  }
}

/** The checks that need the vault's daemon. It is started if there is none. */
export async function checkDaemon(client: Client): Promise<Finding[]> {
  const status = await client.call('vault_status', { wait: true });
  const history = await historyFindings(client, status);
  const [upstreams, remote] = await Promise.all([
    upstreamFindings(client, status),
    history.some(({ state }) => state === 'fault') ? [] : remoteFindings(client, status),
  ]);
  return [
    ...vaultFindings(status),
    ...(await workerFindings(client, status).catch(() => [])),
    ...modelFindings(status),
    ...upstreams,
    ...history,
    ...remote,
  ];
}
