import type { Job } from './presets.js';

/** What a daemon asks of a model's process. */
export type Task =
  | { type: 'build'; job: Job; folder: string; onnx: string }
  | { type: 'load'; folder: string; onnx: string }
  | { type: 'embed'; texts: readonly string[]; pooling: 'cls' | 'mean'; urgent: boolean }
  | { type: 'score'; query: string; texts: readonly string[] };

export type Request = { id: number; task: Task } | { cancel: number };

/** One row of numbers for each text. */
export type Reply = { id: number; rows: Float32Array[] } | { id: number; error: string };
