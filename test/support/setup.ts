import fc from 'fast-check';
import { afterAll, expect, vi } from 'vitest';
import { finishFile } from './file-end.js';

afterAll(finishFile);

// A whole task in a browser takes many times as long on a busy machine.
if (/[\\/]test[\\/]web[\\/]/.test(expect.getState().testPath!)) vi.setConfig({ testTimeout: 300_000 });

// Property tests are seeded. PROPERTY_SEED tries another.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 20261220) });
