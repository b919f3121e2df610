import { messageOf } from '../../../src/base/errors.js';
import { isObject } from '../../../src/base/json.js';
import { CHANNEL, type Reply, TAB_OPERATIONS } from './channel.js';
import type { Config } from './config.js';
import type { Context, Skill } from './host.js';
import type { Keepsake } from './keepsake.js';

const ENDPOINTS: readonly string[] = [...TAB_OPERATIONS, 'skills'];

/** As the session's own agent sees them. One that is not running has those of the default preset. */
async function hostSkills(ctx: Context, { session, cwd }: Record<string, unknown>): Promise<Skill[]> {
  const [agent, presets] = [ctx.get('agents')?.get(String(session)), ctx.get('agentPresets')];
  const skills = (agent && presets?.serviceFor(agent, 'skills')) ?? ctx.get('skills');
  const lease = agent ? undefined : await presets?.acquireScope?.().catch(() => undefined);
  try {
    const scope = agent ?? lease?.key ?? (await presets?.standingKeyFor?.().catch(() => undefined));
    return (await skills?.list({ cwd: typeof cwd === 'string' ? cwd : undefined, scope })) ?? [];
  } finally {
    await lease?.[Symbol.asyncDispose]();
  }
}

/** Answers the tab. The injection is nested, since a headless profile has no connection. */
export function serveTab(root: Context, keepsake: Keepsake, { space }: Config): void {
  async function run(endpoint: string, input: Record<string, unknown>): Promise<unknown> {
    if (!ENDPOINTS.includes(endpoint)) throw new Error(`The tab has no "${endpoint}".`);
    if (endpoint === 'skills') return hostSkills(root, input);
    return (await keepsake.client('owner')).callByName(endpoint, { ...input, space });
  }
  const answer = async (
    endpoint: string,
    payload: unknown,
  ): Promise<{ ok: true; value: Reply<unknown> }> => ({
    ok: true,
    value: await run(endpoint, isObject(payload) ? payload : {}).then(
      (result) => ({ result }),
      (error) => ({ failure: messageOf(error) }),
    ),
  });

  root.inject(['connection'], (ctx) => {
    const { rpc, fetch: routes } = ctx.connection;
    try {
      rpc.handle(`/${CHANNEL}`, answer, { authority: 'loopback' });
    } catch (error) {
      if (!routes) return root.logger?.warn(`Keepsake's tab cannot be served: ${messageOf(error)}`);
      for (const endpoint of ENDPOINTS) {
        const fetch = async (request: Request): Promise<Response> => {
          const { rpcId, payload } = await request.json();
          return Response.json({ type: 'server-response', rpcId, result: await answer(endpoint, payload) });
        };
        ctx.effect(() =>
          routes.register({
            path: `/api/${CHANNEL}/${endpoint}`,
            methods: ['POST'],
            requestBody: 'buffered',
            fetch,
          }),
        );
      }
    }
  });
}
