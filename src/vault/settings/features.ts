import { flag, mapping } from '../schemas/values.js';

const off = flag.default(false);

/** The switches under `features`. They govern what agents see; turning one off keeps its data. */
export const features = mapping({
  window_shadows: off.describe('Lets a model write and read the notes that one chat window leaves the next'),
  resume: off.describe('Lists the resume tool over MCP'),
  memos: off.describe('Shows due memos in gateway chats, and lets a model keep them'),
  diary: off.describe('The diary and darkroom tools'),
  arcs: off.describe('The tools that find, read and gather Arcs'),
  volumes: off.describe("The tool that writes an Arc's volume"),
  arc_filing: off.describe('Files each new Event into one existing Arc, if one fits'),
  relations: off.describe('The tools that propose and list relations'),
  relation_linker: off.describe('A model proposes relations for each new Scene'),
  relations_auto_accept: off.describe('Accepts a proposed relation that passes its checks'),
  association: off.describe('Adds one related Scene to the pool of each recall'),
  write_context: off.describe('After write_scene, hints at one related earlier Scene'),
  favorites: off.describe('The tools that list and set favourites'),
  mood: off.describe('A model evaluates the mood after every few replies'),
  dreams: off.describe('A model may write one dream a day'),
  dream_read: off.describe('The tool that reads dreams'),
  dream_morning: off.describe('Tells a new dream once, in the first chat of the morning'),
  scene_tools: off.describe('Lists the finer Scene tools over MCP'),
  event_agent: off.describe('An agent does the Event stages over MCP, in place of a chat model'),
  fact_agent: off.describe('An agent can learn facts from the archive over MCP, as a chat model would'),
  event_to_scene: off.describe('Agents can read the Event mailbox and promote approved Events'),
});

export type Feature = keyof ReturnType<typeof features.parse>;
