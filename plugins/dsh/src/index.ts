import { readConfig } from './config.js';
import type { Context } from './host.js';
import { Keepsake } from './keepsake.js';
import { addRecall, addSnapshot } from './prompt.js';
import { serveTab } from './serve-tab.js';
import { addTools } from './tools.js';
import { followTurns } from './turns.js';

export const name = 'keepsake';
export const inject = ['tools', 'systemPrompt'];

export function apply(ctx: Context, given: unknown): void {
  const config = readConfig(given);
  const keepsake = new Keepsake(config, (message) => ctx.logger?.warn(message));
  ctx.effect(() => {
    keepsake.hold();
    return () => keepsake.close();
  });
  addTools(ctx, keepsake);
  addSnapshot(ctx, keepsake, config);
  addRecall(ctx, keepsake);
  followTurns(ctx, keepsake, config);
  serveTab(ctx, keepsake, config);
}
