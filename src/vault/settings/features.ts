import { flag, mapping } from '../schemas/values.js';

const off = flag.default(false);

/** The switches under `features`. They govern what agents see; turning one off keeps its data. */
export const features = mapping({
  scene_tools: off.describe('Lists the finer Scene tools over MCP'),
});

export type Feature = keyof ReturnType<typeof features.parse>;
