import { startKeepsake, testClock } from '../support/keepsake.js';
import { scriptedServer } from '../support/scripted-server.js';

type Keepsake = Awaited<ReturnType<typeof startKeepsake>>;
export type Input = ReturnType<typeof JSON.parse>;

export const note = (id: string, date: string, text: string, more = '') =>
  `---\nid: ${id}\ndate: ${date}\n${more}---\n${text}\n`;

/** Gives a job a chat model that answers each input as `answer` does. `undefined` is an HTTP 500. */
export async function scriptModel(
  keepsake: Pick<Keepsake, 'services'>,
  job: string,
  answer: (input: Input, system: string) => unknown,
) {
  const inputs: Input[] = [];
  const { url } = await scriptedServer(async ({ body }, response) => {
    inputs.push(JSON.parse(body.messages[1].content));
    const result = await answer(inputs.at(-1), body.messages[0].content);
    if (result === undefined) return response.writeHead(500).end();
    return {
      choices: [{ message: { content: typeof result === 'string' ? result : JSON.stringify(result) } }],
    };
  });
  await keepsake.services.local.set(['upstreams', job], { url });
  await keepsake.services.local.set(['chat_models', job], `${job}/scripted`);
  return inputs;
}

/** A writer of volumes that makes one paragraph of every three materials. */
export function inThrees({ materials }: Input) {
  const groups = Array.from({ length: Math.ceil(materials.length / 3) }, (_, at) =>
    materials.slice(3 * at, 3 * at + 3),
  );
  return {
    paragraphs: groups.map((group) => ({
      text: `Then: ${group.map(({ text }: Input) => text).join(' ')}`,
      sources: group.map(({ number }: Input) => number),
    })),
  };
}

export async function writeVolume({ call }: Pick<Keepsake, 'call'>, identifier: string, options = {}) {
  const preview = await call('volume_preview', { identifier, ...options });
  await call('volume_save', { identifier, body: preview.body, receipt: preview.receipt });
  return preview;
}

export const DREAM = { title: 'Whale', dream: 'A whale played my piano.' };

/** An hour before the dream is due, with one recent Scene and a draw that always wins. */
export async function dreamer(answer: () => unknown = () => DREAM) {
  const clock = testClock('2026-03-02T03:00:00+08:00');
  const keepsake = await startKeepsake({ clock, profile: { timeZone: 'Asia/Shanghai' } });
  const inputs = await scriptModel(keepsake, 'dreams', answer);
  await keepsake.set('dreams.probability', 1);
  await keepsake.set('features.dreams', true);
  await keepsake.call('write_scene', { content: 'We climbed the lighthouse.' });
  return { ...keepsake, clock, inputs, run: () => keepsake.call('chores_run', {}) };
}
