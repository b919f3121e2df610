import fc from 'fast-check';

// Property tests are seeded. PROPERTY_SEED tries another.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 20261220) });
