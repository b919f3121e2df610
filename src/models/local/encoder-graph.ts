import { readFileSync } from 'node:fs';
import { open, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bertLogits, bertStates } from './bert-graph.js';
import { encoderConfig } from './encoder-config.js';
import { modernBertStates } from './modern-bert-graph.js';
import type { Job } from './presets.js';
import { QuantisedLayers } from './quantised-layers.js';
import { Safetensors } from './safetensors.js';

/** Builds an ONNX file, for one unpadded sequence, from the `config.json` and `model.safetensors` in a folder. */
export async function buildOnnx(job: Job, folder: string, onnx: string): Promise<void> {
  const config = encoderConfig.parse(JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')));
  const weights = new Safetensors(join(folder, 'model.safetensors'));
  const handle = await open(`${onnx}.part`, 'w');
  try {
    const layers = new QuantisedLayers(weights);
    const hidden =
      config.model_type === 'modernbert' ? modernBertStates(layers, config) : bertStates(layers, config);
    if (job === 'embedder') layers.graph.output('last_hidden_state', hidden);
    else layers.graph.output('logits', bertLogits(layers, hidden));
    await writeFile(handle, layers.graph.encode());
    await handle.sync();
  } finally {
    weights.close();
    await handle.close();
  }
  await rename(`${onnx}.part`, onnx);
}
