import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import { simplified } from './tokenizer.js';

const alternatives = z.array(z.string()).transform((patterns) => `(?:${patterns.join('|')})`);

export const relatives = dataFile(
  'relatives.yaml',
  z
    .object({ own: alternatives, pets: z.array(z.string()), relatives: z.record(z.string(), alternatives) })
    .transform(({ own, pets, relatives }) =>
      Object.entries(relatives).map(([name, word]) => ({
        pet: pets.includes(name),
        anyones: new RegExp(word, 'i'),
        own: new RegExp(own + word, 'i'),
      })),
    ),
);

/** Whether a text tells of a relative or pet that the message speaks of, or, for "my sister" or "我家猫", only of others. */
export function relativeTest(typed: string): (text: string) => 'same' | 'other' | undefined {
  const message = simplified(typed);
  const meant = relatives().filter(({ anyones }) => anyones.test(message));
  const owned = meant.some(({ own }) => own.test(message));
  return (text) => {
    const told = meant.length > 0 ? relatives().filter(({ anyones }) => anyones.test(simplified(text))) : [];
    // "Mum" is the speaker's own, while "cats" may be any.
    if (told.some((one) => meant.includes(one)))
      return owned || meant.some(({ pet }) => !pet) ? 'same' : undefined;
    return owned && told.length > 0 ? 'other' : undefined;
  };
}
