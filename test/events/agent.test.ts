import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, it, onTestFinished } from 'vitest';
import { HOUR_MS } from '../../src/base/clock.js';
import { useTool } from '../support/command.js';
import { CAT, DEPLOY, type Job, SENSIBLE, startEvents } from './support.js';

it('lets an agent pull and submit the jobs of its own space over MCP', async () => {
  const k = await startEvents();
  await expect(k.call('pipeline_next', {})).rejects.toThrow(/features.event_agent/);
  await k.set('features.event_agent', true);
  await k.talk(DEPLOY, { conversation: 'secret', space: 'work' });
  await k.talk(CAT);
  k.clock.advance(24 * HOUR_MS);
  expect(await k.run()).toMatchObject({ bound: 0 });
  expect(await k.status()).toMatchObject({ state: 'waiting', reason: 'agent' });

  const client = new Client({ name: 'test', version: '1' });
  const headers = { authorization: `Bearer ${(await k.agent()).token}` };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${k.url}/mcp`), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  const next = async () => (await useTool(client, 'pipeline_next', {})).job;
  const submit = (job_id: string, output: object) => useTool(client, 'pipeline_submit', { job_id, output });

  const foreign = (await k.call('pipeline_next', { space: 'work' })).job!;
  await expect(submit(foreign.job_id, SENSIBLE.router(foreign.input))).rejects.toThrow(/pipeline_next/);
  const first = await next();
  expect(await next()).toEqual(first);
  expect(await submit(first.job_id, { tracks: [] })).toEqual({
    outcome: 'repair',
    faults: [expect.stringContaining('1, 2, 3, 4')],
  });
  const stages = [];
  for (let job = first; job; job = await next()) {
    stages.push(job.stage);
    expect(await submit(job.job_id, SENSIBLE[job.stage as Job](job.input) as object)).toMatchObject({
      outcome: 'accepted',
    });
  }
  expect(stages).toEqual(['router', 'curator', 'writer']);
  await expect(submit(first.job_id, SENSIBLE.router(first.input))).rejects.toThrow(/answered already/);
  expect(k.all()).toMatchObject([{ body: CAT.join(' '), fields: { written_by: 'agent' } }]);
  await client.close();
});
