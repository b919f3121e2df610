// A host that calls its own model, and uses Keepsake before and after. It reads one message a line.
// KEEPSAKE_TOKEN=$(keepsake token) MODEL_URL=http://127.0.0.1:8080/v1 MODEL=name node host.js
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

const { KEEPSAKE_URL = 'http://127.0.0.1:7717', KEEPSAKE_TOKEN, MODEL_URL, MODEL_KEY, MODEL } = process.env;
const window = randomUUID();
const messages = [];

async function post(url, key, body) {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${key}` };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** A failure of memory must not end the chat. */
const keepsake = (route, body) =>
  post(KEEPSAKE_URL + route, KEEPSAKE_TOKEN, body).catch((error) => console.error(error.message));

for await (const typed of createInterface({ input: process.stdin })) {
  const recalled = await keepsake('/api/hook/recall', {
    query: typed,
    session_id: window,
    recent_messages: messages.slice(-6),
  });
  messages.push({
    role: 'user',
    content: [recalled?.additional_context, typed].filter(Boolean).join('\n\n'),
  });
  const { choices } = await post(`${MODEL_URL}/chat/completions`, MODEL_KEY, { model: MODEL, messages });
  const reply = choices[0].message.content;
  messages.push({ role: 'assistant', content: reply });
  console.log(reply);
  await keepsake('/v1/host/turns', {
    receipt_id: randomUUID(),
    window_id: window,
    delivered_ids: recalled?.recalled_ids,
    user_message: typed,
    assistant_message: reply,
  });
}
