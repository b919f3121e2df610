import { startGateway, user } from '../support/gateway.js';
import { testClock } from '../support/keepsake.js';

export const TODAY = '2026-12-20';

/** A gateway on a fixed day, with short ways to have said things and to see what a model is then told. */
export async function startKnowing({ clock = testClock(`${TODAY}T12:00:00Z`), ...options } = {}) {
  const keepsake = await startGateway({ clock, ...options });
  let chats = 0;
  return {
    ...keepsake,
    clock,
    /** Imports one chat in which the person says each text on that day, and lets it be learnt. */
    async said(day: string, ...texts: string[]) {
      const turns = texts.flatMap((text) => [text, 'I see.']);
      const messages = await keepsake.importChat(`chat ${day} ${chats++}`, turns, {
        start: `${day}T10:00:00Z`,
      });
      await keepsake.settle();
      return messages.filter(({ role }) => role === 'user');
    },
    facts: async (input = {}) => (await keepsake.call('fact_list', input)).facts,
    texts: async (input = {}) => (await keepsake.call('fact_list', input)).facts.map(({ text }) => text),
    /** What the upstream gets for the first message of a new, private chat. */
    async told(query: string) {
      await keepsake.send([user(`/private ${query}`)], { 'x-keepsake-window-id': `probe ${chats++}` });
      const { messages } = keepsake.upstream.last().body;
      const [profile, turn] = [
        messages.length > 1 ? messages[0].content : '',
        messages.at(-1).content.replace(query, ''),
      ];
      return { profile, turn, all: profile + turn };
    },
  };
}
