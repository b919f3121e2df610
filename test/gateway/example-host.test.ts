import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { startGateway } from '../support/gateway.js';

it("runs the docs' host, which recalls and archives", async () => {
  const { url, apiKey, upstream, archived } = await startGateway({
    files: { 'scenes/a.md': '---\ncues: [spare key]\n---\nThe spare key is with the baker.' },
  });
  const env = { KEEPSAKE_URL: url, KEEPSAKE_TOKEN: apiKey, MODEL_URL: `${upstream.url}/v1`, MODEL: 'm' };
  const host = spawn(process.execPath, ['docs/examples/host.js'], { env });
  host.stdin.end('Who has my spare key?\nThanks\n');
  expect(await text(host.stdout)).toBe('Reply 1\nReply 2\n');
  expect(upstream.last().raw).toContain('baker');
  expect(archived()).toEqual([['Who has my spare key?', 'Reply 1', 'Thanks', 'Reply 2']]);
});
