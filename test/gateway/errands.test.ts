import { expect, it } from 'vitest';
import { hasErrandShape } from '../../src/features/conversations/index.js';
import { assistant, startGateway, system, user } from '../support/gateway.js';

// Written after the forms of Kelivo's and RikkaHub's prompts, in other words.
const CHAT = 'User: Who has my spare key?\n\nAssistant: The baker.';
const COMPRESS = `Shorten the conversation.\n\n<conversation>\n${CHAT}\n</conversation>`;
const ERRANDS = [
  COMPRESS,
  `The next part holds what the user wrote. Keep a running digest of their aims, in their language and under a hundred characters, and fold the earlier digest in.\n\n<previous_summary>\n\n</previous_summary>\n\n<messages>\nWho has my spare key?\n</messages>`,
  `Act as a careful translator. Put the passage below into German, keeping its tone and its layout, and give the result without notes or explanations of any kind.\n<source_text>\nI lost my key.\n</source_text>`,
  `Judge whether this exchange reveals anything lasting about the user, such as habits or wishes.\n\nAnswer in exactly this form:\n<verdict>\n  <keep>yes or no</keep>\n</verdict>\n\n## Exchange\n${CHAT}`,
  '请阅读下面的聊天，找出关于用户的长期信息，每条写成一句话，不要重复已经知道的内容，也不要写助手的设定。\n\n输出格式：\n<found>\n<fact>一句话</fact>\n</found>\n\n## 聊天\n用户：我的钥匙在哪？\n助手：在面包店。',
  'Compare the new item with the stored memories, and say whether it is new, repeats one or contradicts one.\n\nItem: Lives in Porto\n\nReturn only JSON:\n{"verdict": "new", "target": null}',
];

it.each(ERRANDS)('takes this for an errand: %j', (text) => expect(hasErrandShape(text, '')).toBe(true));

it.each([
  `Summarize this conversation:\n${CHAT}`,
  `I had this chat with another bot and it still bothers me, so please read the conversation closely and reply only with what went wrong in it, with no softening at all.\n${CHAT}`,
  'Write a function that validates what the user typed into the sign-up form, including the e-mail address and the phone number. Output only the code, as JSON:\n{"code": "..."}',
  `Why does this template render twice in the chat window when the user scrolls up? It worked until the last upgrade of the framework, and nothing else changed.\n\`\`\`\n<content>\n${CHAT}\n</content>\n\`\`\``,
  'Translate this into French, only output the translation: my key is with the baker',
  `帮我看看这段对话里助手哪里说错了，直接输出你的结论就行，不用客气，也不用再复述一遍原文，越具体越好，最好能指出是哪一句。\n用户：钥匙呢？\n助手：不知道。`,
])("takes this for the person's: %j", (text) => expect(hasErrandShape(text, '')).toBe(false));

it('neither recalls for errands nor archives them, nor the summary that comes back', async () => {
  const { send, upstream, archived } = await startGateway({
    files: { 'scenes/a.md': 'The spare key is with the baker.' },
  });
  for (const text of ERRANDS) await send([user(text)]);
  await send([system('Shorten the conversation.'), user(`<chat>\n${CHAT}\n</chat>`)]);
  expect(upstream.requests.filter(({ raw }) => raw.includes('keepsake_context'))).toEqual([]);
  expect(archived()).toEqual([]);
  const card = system(`Talk to the user like this, and reply only in character.\n${CHAT}`);
  const reply = await send([card, user(`[Summary of previous conversation]\n${CHAT}`), user('Good morning')]);
  const pasted = await send([card, user('Good morning'), assistant(reply), user(COMPRESS)]);
  expect(archived()).toEqual([['Good morning', reply, COMPRESS, pasted]]);
});
