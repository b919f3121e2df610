import { isDeepStrictEqual } from 'node:util';
import type { Activities } from '../base/activities.js';
import { MINUTE_MS } from '../base/clock.js';
import type { Logger } from '../base/log.js';
import type { Environment } from '../base/places.js';
import type { ChatJob, LocalSettingsFile, ModelChoice } from '../vault/settings/local.js';
import { type ChatModel, chatModelFor } from './chat.js';
import { localEmbedder, localReranker } from './local/local-models.js';
import type { ModelStore } from './local/model-files.js';
import { chosenModel, type Job } from './local/presets.js';
import type { Lifetime } from './local/resting-model.js';
import { ModelSlot } from './model-slot.js';
import { remoteEmbedder, remoteReranker } from './remote.js';
import type { Embedder, Reranker } from './types.js';

export interface Models {
  embedder: ModelSlot<Embedder>;
  reranker: ModelSlot<Reranker>;
  /** The chat model that this machine's settings give a background job, if any. */
  chat(job: ChatJob): ChatModel | undefined;
  /** Resolves when both are ready or have failed. */
  settled(): Promise<void>;
  close(): void;
}

export interface ModelOptions {
  local: LocalSettingsFile;
  env: Environment;
  folder: string;
  activities: Activities;
  log: Logger;
}

/** Loads the models that the machine's settings name, in the background, and follows changes of them. */
export function openModels({ local, env, folder, activities, log }: ModelOptions): Models {
  const localOff = /^(off|0|false|no)$/i.test(env.KEEPSAKE_MODELS ?? '');
  const idleMs = (): number => local.current.model_idle_minutes * MINUTE_MS;

  function follow<T>(
    job: Job,
    remote: (choice: ModelChoice) => Promise<T>,
    onMachine: (choice: ModelChoice, store: ModelStore, lifetime: Lifetime) => Promise<T>,
  ): ModelSlot<T> {
    const slot = new ModelSlot<T>(job, log);
    let applied: unknown;
    const apply = (): void => {
      const choice = chosenModel(job, local.current);
      const hub = local.current.model_hub ?? (env.HF_ENDPOINT || 'https://huggingface.co');
      if (isDeepStrictEqual(applied, [choice, hub])) return;
      applied = [choice, hub];
      if (choice.model === 'off') slot.clear(`The ${job} is switched off in the settings.`);
      else if (choice.url) slot.load(() => remote(choice));
      else if (localOff) slot.clear(`No ${job} is loaded, because KEEPSAKE_MODELS is off.`);
      else
        slot.load((signal, onLost) =>
          onMachine(choice, { folder, hub, activities, signal }, { signal, idleMs, onLost }),
        );
    };
    apply();
    subscriptions.push(local.changed.on(apply));
    return slot;
  }

  const subscriptions: (() => void)[] = [];
  const embedder = follow('embedder', remoteEmbedder, localEmbedder);
  const reranker = follow('reranker', remoteReranker, localReranker);
  return {
    embedder,
    reranker,
    chat: (job) => chatModelFor(job, local.current),
    async settled() {
      await Promise.all([embedder.settled, reranker.settled]);
    },
    close() {
      for (const unsubscribe of subscriptions) unsubscribe();
      for (const slot of [embedder, reranker]) slot.clear('Keepsake is stopping.');
    },
  };
}
