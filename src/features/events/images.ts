import { messageOf } from '../../base/errors.js';
import { readAttachment } from '../../vault/attachments.js';
import { markMessages } from '../../vault/transcript/append.js';
import type { Message } from '../../vault/transcript/message.js';
import { awaitsTranscription, transcribeImage } from '../conversations/index.js';
import { OverBudget } from './budget.js';
import type { Checkpoint } from './checkpoints.js';
import type { EventContext } from './context.js';

const ATTEMPTS_AN_IMAGE = 3;

/** An image that has attempts left. It does not count against its conversation. */
export class ImageFailure extends Error {}

/** Transcribes the images that have no transcript. One that is missing or has failed three times is done without. */
export async function transcribeImages(context: EventContext, job: Checkpoint, messages: readonly Message[]) {
  const { view, models, budget, signal } = context;
  const vision = models.chat('vision');
  for (const { id, head, attachments = [] } of messages)
    for (const { path = '', type = '' } of attachments.filter(awaitsTranscription)) {
      const failures = job.imageFailures[path] ?? 0;
      const bytes = failures < ATTEMPTS_AN_IMAGE ? readAttachment(view.vault, path) : undefined;
      if (!vision || !bytes) continue;
      try {
        const transcription = await transcribeImage(view, budget.metered(vision), { bytes, type }, signal);
        const read = view
          .message(id)
          ?.attachments?.map((file) => (file.path === path ? { ...file, transcription } : file));
        if (read) await markMessages(view.vault, head, [{ id, attachments: read }]);
      } catch (error) {
        if (error instanceof OverBudget || signal.aborted) throw error;
        job.imageFailures[path] = failures + 1;
        if (failures + 1 < ATTEMPTS_AN_IMAGE)
          throw new ImageFailure(`An image could not be read. ${messageOf(error)}`, { cause: error });
      }
    }
}
