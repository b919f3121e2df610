import { flag, mapping } from '../schemas/values.js';

const off = flag.default(false);

/** The switches under `features`. They govern what agents see; turning one off keeps its data. */
export const features = mapping({
  scene_tools: off.describe('Lists the finer Scene tools over MCP'),
  event_agent: off.describe('An agent does the Event stages over MCP, in place of a chat model'),
  event_to_scene: off.describe('Agents can read the Event mailbox and promote approved Events'),
});

export type Feature = keyof ReturnType<typeof features.parse>;
