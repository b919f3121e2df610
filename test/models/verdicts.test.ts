import { expect, it } from 'vitest';
import { verdictsOf } from '../../src/models/verdicts.js';

/** Each text is its own logit. It hangs at the text "hang", and fails at "fail". */
function reranker(serial = true) {
  const calls = [];
  async function score(_query, texts, signal) {
    calls.push({ texts, signal });
    if (texts.includes('fail')) throw new Error('It broke.');
    return texts.includes('hang') ? new Promise(() => undefined) : texts.map(Number);
  }
  return { name: 'scripted', serial, anchors: { unrelated: 3, relevant: 7 }, score, calls };
}

const tenths = (verdicts) => verdicts?.map((verdict) => Math.round(10 * verdict));
const PATIENT = { deadlineMs: 60_000 };

it.each(['hang', 'fail'])(
  'keeps the verdicts that came before a %s, if they are four or more',
  async (end) => {
    const model = reranker();
    const ask = (texts) => verdictsOf(model, 'q', texts, { deadlineMs: 100 });
    expect(tenths(await ask(['1', '2', '3', '4', end, '6']))).toEqual([1, 2, 3, 4]);
    expect(model.calls.at(-1)).toMatchObject({ texts: [end], signal: { aborted: true } });
    expect(await ask(['1', '2', '3', end, '5'])).toBeUndefined();
    expect(tenths(await ask(['1', '2']))).toEqual([1, 2]);
  },
);

it('stops a local model at the limit of tokens, and lets a service read everything at once', async () => {
  const texts = [1, 2, 3, 4, 5, 6, 7, 8].map((logit) => String(logit).padEnd(39));
  const read = async (model, tokens) => (await verdictsOf(model, 'q', texts, { ...PATIENT, tokens })).length;
  expect([await read(reranker(), 60), await read(reranker(), 1), await read(reranker(), 999)]).toEqual([
    6, 4, 8,
  ]);
  const service = reranker(false);
  expect([await read(service, 1), service.calls.length]).toEqual([8, 1]);
});
