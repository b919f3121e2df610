import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';

const wording = z.record(
  z.enum(['correction', 'undated', 'menu', 'menu_with_tool', 'menu_without_tool', 'imagined', 'morning']),
  z.string(),
);

/** What Keepsake itself says about Arcs, volumes and dreams, by language. */
export const phrases = dataFile('long-memory.yaml', z.object({ en: wording, zh: wording }));
