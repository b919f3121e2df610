import { flag, mapping } from '../schemas/values.js';

const off = flag.default(false);

/** The switches under `features`. They govern what agents see; turning one off keeps its data. */
export const features = mapping({
  window_shadows: off.describe('Lets a model write and read the notes that one chat window leaves the next'),
  resume: off.describe('Lists the resume tool over MCP'),
  memos: off.describe('Shows due memos in gateway chats, and lets a model keep them'),
  scene_tools: off.describe('Lists the finer Scene tools over MCP'),
  event_agent: off.describe('An agent does the Event stages over MCP, in place of a chat model'),
  event_to_scene: off.describe('Agents can read the Event mailbox and promote approved Events'),
});

export type Feature = keyof ReturnType<typeof features.parse>;
