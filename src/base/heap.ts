import { setFlagsFromString } from 'node:v8';

const GROWTH_PERCENT = 30;

/**
 * Has garbage collected once it is a fixed share of what is live. Left alone, V8 lets a heap grow up to fourfold
 * between collections, and an owner's heap holds the whole vault.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
