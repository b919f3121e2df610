import { isAbsolute } from 'node:path';
import { KeepsakeError } from '../../base/errors.js';
import { canonicalPath } from '../../base/places.js';
import type { LocalSettings, ModelChoice } from '../../vault/settings/local.js';

export type Job = 'embedder' | 'reranker';

/** Where a local model's files come from, and how to use it. */
export interface LocalModel extends ModelChoice {
  folder?: string;
  /** Of `model.safetensors`. A download that differs is thrown away. */
  sha256?: string;
}

const PRESETS: Record<Job, Record<string, LocalModel>> = {
  embedder: {
    default: {
      model: 'ibm-granite/granite-embedding-107m-multilingual',
      sha256: 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283',
      pooling: 'cls',
    },
    large: {
      model: 'ibm-granite/granite-embedding-278m-multilingual',
      sha256: 'b522423ae15d1a6fd48c55ef4f599c0c2c0737603da94e4b4815760c2c06ebac',
      pooling: 'cls',
    },
  },
  reranker: {
    default: {
      model: 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
      sha256: '5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4',
    },
  },
};

const SIZES: Record<LocalSettings['model_preset'], Record<Job, string>> = {
  small: { embedder: 'default', reranker: 'off' },
  default: { embedder: 'default', reranker: 'default' },
  large: { embedder: 'large', reranker: 'default' },
};

/** A model that is named outright wins over `model_preset`. */
export function chosenModel(job: Job, settings: LocalSettings): ModelChoice {
  const choice = settings[job];
  return choice.model === 'default' && !choice.url
    ? { ...choice, model: SIZES[settings.model_preset][job] }
    : choice;
}

/** A preset by its name or its repository, a folder, or any other repository on the hub. */
export function localModel(job: Job, { model, ...overrides }: ModelChoice): LocalModel {
  const presets = Object.entries(PRESETS[job]);
  const preset = presets.find(([name, known]) => name === model || known.model === model)?.[1];
  if (preset) return { ...preset, ...overrides };
  if (isAbsolute(model) || model.startsWith('~'))
    return { model, ...overrides, folder: canonicalPath(model) };
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) return { model, ...overrides };
  const names = presets.map(([name]) => name).join(', ');
  throw new KeepsakeError(
    'invalid',
    `"${model}" is no ${job}. Give ${names}, off, an owner/name on the hub, or a folder's full path.`,
  );
}
