import { expect, it } from 'vitest';
import { machine, useTool } from '../support/command.js';

it('learns from remember, and lets the person see, correct and end facts, and an agent list them', async () => {
  const { ok, run, mcp } = machine();
  await ok('init');
  await ok('remember', 'I live in Leeds.');
  const [{ id }] = JSON.parse(await ok('about', '--json')).facts;
  expect(await ok('about')).toMatch(/The model is told:[\s\S]*I live in Leeds/);
  await ok('about', 'correct', id.slice(-6), 'I live in York.');
  expect((await useTool(await mcp(), 'fact_list', {})).facts).toMatchObject([{ text: 'I live in York.' }]);
  await ok('about', 'end', id.slice(-6));
  expect(await ok('about')).not.toContain('York');
  expect(await ok('about', 'why', id.slice(-6))).toMatch(/York.*ended/);
  const connected = await run(['config', 'upstreams.own.url', 'http://127.0.0.1:9/v1']);
  expect(connected.stderr).toMatch(/keepsake model own\/MODEL\nFor 100 exchanges/);
  expect(await ok('model', 'own/m')).toContain('own/m writes facts and Events');
});
