// What the hook's bundle gets in place of node:crypto and node:child_process. Loading those takes a tenth of its time.
import { sha256 } from '@noble/hashes/sha2.js';

export function hash(algorithm, data, encoding) {
  return algorithm === 'sha256' && encoding === 'buffer'
    ? sha256(Buffer.from(data))
    : process.getBuiltinModule('node:crypto').hash(algorithm, data, encoding);
}

export const randomBytes = (size) => process.getBuiltinModule('node:crypto').randomBytes(size);

export const spawn = (...values) => process.getBuiltinModule('node:child_process').spawn(...values);
