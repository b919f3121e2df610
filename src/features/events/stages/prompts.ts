import { z } from 'zod';
import { dataFile } from '../../../vault/data-file.js';
import type { Settings } from '../../../vault/settings/schema.js';

const FAULTS = [
  'shape',
  'missing',
  'twice',
  'unknown',
  'subject',
  'bases',
  'defer',
  'skipped',
  'long',
  'language',
  'ungrounded',
] as const;

const set = z.object({
  guard: z.string(),
  router: z.string(),
  curator: z.string(),
  writer: z.string(),
  tagging: z.string(),
  repair: z.string(),
  voices: z.object({ first: z.string(), third: z.string() }),
  faults: z.record(z.enum(FAULTS), z.string()),
});

const prompts = dataFile('events/prompts.yaml', z.object({ en: set, zh: set }));

export type Prompts = z.output<typeof set>;

export const promptsIn = (language: Settings['language']): Prompts => prompts()[language];

export function filled(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** The sentence for a fault, or none when no item has it. */
export function fault(
  { faults }: Prompts,
  name: (typeof FAULTS)[number],
  items: readonly (string | number)[],
): string[] {
  return items.length > 0
    ? [filled(faults[name], { items: [...new Set(items)].slice(0, 40).join(', ') })]
    : [];
}
