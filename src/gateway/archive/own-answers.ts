import { asKeepsakeError } from '../../base/errors.js';
import { rebind } from '../../features/records/index.js';
import { writeScene } from '../../features/scenes/index.js';
import { derivedId } from '../../vault/ids.js';
import { phrase } from '../phrases.js';
import type { Gateway, Turn } from '../state.js';
import { agentView } from '../state.js';
import { archiveTurn, noteReply } from './finish.js';

async function remember(gateway: Gateway, turn: Turn, content: string): Promise<string> {
  const { window, record } = turn;
  const view = agentView(gateway, window);
  if (content === '') return phrase(view, 'remember_what');
  try {
    const { space } = window.head;
    const id = derivedId('scene', space, window.name, record.key, record.time);
    const scene = await writeScene(view, { id, content });
    if (!record.private) await rebind(view, scene, { add: await archiveTurn(gateway, turn, '') });
    return phrase(view, 'remembered', scene.title);
  } catch (error) {
    return phrase(view, 'not_remembered', asKeepsakeError(error).message);
  }
}

/** Carries out `/remember` or `/private`, and returns what to tell the person. */
export async function answerCommand(gateway: Gateway, turn: Turn): Promise<string> {
  const { view } = gateway;
  const { windows } = gateway.services;
  const { command } = turn.history.current;
  const answer =
    command?.name === 'remember'
      ? await remember(gateway, turn, command.text)
      : phrase(view, turn.window.paused ? 'paused' : 'unpaused');
  noteReply(gateway, turn, answer);
  await windows.save(turn.window);
  return answer;
}
