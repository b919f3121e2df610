import { asKeepsakeError } from '../base/errors.js';
import { rebind } from '../features/records/index.js';
import { writeScene } from '../features/scenes/index.js';
import { derivedId } from '../vault/ids.js';
import type { Gateway } from './gateway.js';
import { phrase } from './phrases.js';
import { archiveTurn, noteReply, type Turn } from './turn.js';

async function remember(gateway: Gateway, turn: Turn, content: string): Promise<string> {
  const { vault } = gateway.services;
  const { window, record } = turn;
  if (content === '') return phrase(vault, 'remember_what');
  try {
    const { space } = window.head;
    const id = derivedId('scene', space, window.name, record.key, record.time);
    const scene = await writeScene(vault, { space, everySpace: false, everyProject: false }, { id, content });
    if (!record.private) await rebind(vault, scene, { add: await archiveTurn(gateway, turn, '') });
    return phrase(vault, 'remembered', scene.title);
  } catch (error) {
    return phrase(vault, 'not_remembered', asKeepsakeError(error).message);
  }
}

/** Carries out `/remember` or `/private`, and returns what to tell the person. */
export async function answerCommand(gateway: Gateway, turn: Turn): Promise<string> {
  const { vault, windows } = gateway.services;
  const { command } = turn.history.current;
  const answer =
    command?.name === 'remember'
      ? await remember(gateway, turn, command.text)
      : phrase(vault, turn.window.paused ? 'paused' : 'unpaused');
  noteReply(gateway, turn, answer);
  await windows.save(turn.window);
  return answer;
}
