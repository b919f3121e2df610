import { z } from 'zod';
import { simplified } from '../search/tokenizer.js';
import { dataFile } from '../vault/data-file.js';

const alternatives = z.array(z.string()).transform((patterns) => `(?:${patterns.join('|')})`);

export const relatives = dataFile(
  'relatives.yaml',
  z
    .object({ own: alternatives, relatives: z.record(z.string(), alternatives) })
    .transform(({ own, relatives }) =>
      Object.values(relatives).map((word) => ({
        anyones: new RegExp(word, 'i'),
        own: new RegExp(own + word, 'i'),
      })),
    ),
);

/** For a message about "my sister" or "我家猫": whether a text tells of other relatives or pets, and not of those. */
export function otherRelativeTest(typed: string): (text: string) => boolean {
  const message = simplified(typed);
  if (!relatives().some(({ own }) => own.test(message))) return () => false;
  return (text) => {
    const told = relatives().filter(({ anyones }) => anyones.test(simplified(text)));
    return told.length > 0 && !told.some(({ anyones }) => anyones.test(message));
  };
}
