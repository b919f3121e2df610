import { resolve } from 'node:path';
import { isObject } from '../../../src/base/json.js';
import { within } from '../../../src/base/pacing.js';
import type { Context, ToolSchema } from './host.js';
import type { Keepsake } from './keepsake.js';
import { stateOf } from './turns.js';

/** Put in by scripts/build-plugins.js, from the operations' declarations. */
declare const TOOL_SCHEMAS: ToolSchema[];

const TOOL_MS = 60_000;

function recordsWork({ action }: Record<string, unknown>, { entries }: Record<string, unknown>): boolean {
  const isWork = (entry: unknown): boolean =>
    isObject(entry) && !entry.duplicate && (entry.target === 'daily' || entry.target === 'project');
  return (action === 'add' || action === 'replace') && Array.isArray(entries) && entries.some(isWork);
}

/** The daemon checks the arguments. What it refuses is thrown, and DSH shows that to the model as the result. */
export function addTools(ctx: Context, keepsake: Keepsake): void {
  for (const schema of TOOL_SCHEMAS)
    ctx.tools.register({
      ...schema,
      output: {
        schema: { type: 'object' },
        render: (_args, value) => [{ type: 'text', text: JSON.stringify(value) }],
      },
      async execute(args, { agent }) {
        const input = isObject(args) ? args : {};
        const base = agent?.session.header.cwd;
        const cwd = typeof input.cwd === 'string' && input.cwd ? resolve(base ?? '', input.cwd) : base;
        const client = await keepsake.client();
        const result = await within(TOOL_MS, client.callByName(schema.name, { ...input, cwd }));
        if (!result) throw new Error('Keepsake did not answer in time. Go on without it.');
        if (agent && recordsWork(input, result)) stateOf(agent.session).turn.wroteNote = true;
        return result;
      },
    });
}
