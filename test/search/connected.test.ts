import { expect, it } from 'vitest';
import { connectedness } from '../../src/search/connected.js';
import { startKeepsake } from '../support/keepsake.js';

it.each([
  ['The baby woke twice.', 'baby is asleep again', 1],
  ['Two lines:\nboiler leaking.', 'boilers cost a fortune', 1],
  ['我用python写了个脚本。', 'python好慢', 1],
  ['我在學鋼琴。', '钢琴老师换了', 1],
  ['Bought a carpet.', 'pet food tomorrow', 0],
  ['Lent Raj the ladder.', 'hallway paint is grey', 0],
])('sees whether "%s" is taken up by "%s"', async (first, second, expected) => {
  const keepsake = await startKeepsake();
  await keepsake.importChat('talk', [first, 'Noted.', second]);
  const [conversation] = keepsake.services.vault.archive.conversations();
  expect(connectedness(conversation!, 2)).toBe(expected);
});
