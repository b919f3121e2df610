import { isObject } from '../../base/json.js';

// A proxy must carry what it does not understand, so bodies stay plain JSON and are read leniently.

export type Json = Record<string, unknown>;

export const objectIn = (value: unknown): Json => (isObject(value) ? value : {});
export const objectsIn = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
export const numberIn = (value: unknown): number => (typeof value === 'number' ? value : 0);
