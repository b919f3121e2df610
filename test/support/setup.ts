import fc from 'fast-check';
import { afterAll } from 'vitest';
import { finishFile } from './file-end.js';

afterAll(finishFile);

// Property tests are seeded. PROPERTY_SEED tries another.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 20261220) });
