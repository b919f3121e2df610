import { asKeepsakeError } from '../../base/errors.js';
import { factPhrase, learnFromRecord, profileOf } from '../../features/facts/index.js';
import { rebind } from '../../features/records/index.js';
import { writeScene } from '../../features/scenes/index.js';
import { renderLines } from '../../recall/lines.js';
import { derivedId } from '../../vault/ids.js';
import { phrase } from '../phrases.js';
import type { Gateway, Turn } from '../state.js';
import { agentView } from '../state.js';
import { archiveTurn, noteReply } from './finish.js';
import { confirmForgetting, forgetLast, offerToForget } from './forget-command.js';

async function remember(gateway: Gateway, turn: Turn, content: string): Promise<string> {
  const { window, record } = turn;
  const view = agentView(gateway, window);
  if (content === '') return phrase(view, 'remember_what');
  try {
    const { space } = window.head;
    const id = derivedId('scene', space, window.name, record.key, record.time);
    const scene = await writeScene(view, { id, content });
    if (record.private) await learnFromRecord(view, gateway.services.knowledge, scene);
    else await rebind(view, scene, { add: await archiveTurn(gateway, turn, '') });
    return phrase(view, 'remembered', scene.title);
  } catch (error) {
    return phrase(view, 'not_remembered', asKeepsakeError(error).message);
  }
}

function about(gateway: Gateway, { window }: Turn): string {
  const profile = renderLines(profileOf(agentView(gateway, window), gateway.services.knowledge));
  return profile || factPhrase(gateway.view.settings.language, 'nothing_known');
}

async function carryOut(gateway: Gateway, turn: Turn): Promise<string> {
  const { view } = gateway;
  const { name, text = '' } = turn.history.current.command ?? {};
  if (name === 'remember') return remember(gateway, turn, text);
  if (name === 'about') return about(gateway, turn);
  if (name === 'decline') return phrase(view, 'forget_declined');
  if (name !== 'forget' && name !== 'confirm')
    return phrase(view, turn.window.paused ? 'paused' : 'unpaused');
  // A fact that is still being learnt would escape.
  await gateway.services.learner.caughtUp();
  const forgetting =
    name === 'confirm'
      ? confirmForgetting(gateway, turn)
      : text
        ? offerToForget(gateway, turn, text)
        : forgetLast(gateway, turn);
  return forgetting.catch((error) => phrase(view, 'not_forgotten', asKeepsakeError(error).message));
}

/** Carries out a command, and returns what to tell the person. */
export async function answerCommand(gateway: Gateway, turn: Turn): Promise<string> {
  const { windows } = gateway.services;
  const answer = await carryOut(gateway, turn);
  noteReply(gateway, turn, answer);
  await windows.save(turn.window);
  return answer;
}
