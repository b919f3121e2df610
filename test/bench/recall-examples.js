// node test/bench/recall-examples.js DATA_FOLDER GROUP FILE
// Saves the signals that the product sees for one group of data/ranking.yaml, for training/recall/ to fit.
import { writeFileSync } from 'node:fs';
import { foundSignals } from '../../dist/search/found.js';
import { readQuestion } from '../../dist/search/question.js';
import { rankMessages } from '../../dist/search/rank-messages.js';
import { rankRecords } from '../../dist/search/rank-records.js';
import { RERANKED, rerankMessages } from '../../dist/search/rerank-messages.js';
import {
  cardSets,
  chatSets,
  crowded,
  FITTED_REQUESTS,
  idleLines,
  madial,
  requests,
  sampled,
  withIdle,
} from './recall-data.js';
import { closeModels } from './recall-models.js';
import { withVault } from './recall-vault.js';

const [folder, group, file] = process.argv.slice(2);
const PATIENT_MS = 60_000;
const EMBEDDER = { embedder: 'default' };
const WITHOUT_MODELS = process.env.KEEPSAKE_MODELS === 'off';
const FIRST_STAGE = WITHOUT_MODELS ? [{}] : [{}, EMBEDDER];
const SECOND_STAGE = WITHOUT_MODELS ? [] : [{ ...EMBEDDER, reranker: 'default' }];

async function ranking({ view: { index } }, query, limit, rank) {
  const [question, meaning] = [readQuestion(index, query), await index.meaningOf(query, PATIENT_MS)];
  return [
    question,
    rank(question, meaning, { limit, accept: () => true, question, compared: 2 * limit, read: limit }),
  ];
}

async function messageRows(vault, { query }) {
  const { index } = vault.view;
  const [question, hits] = await ranking(vault, query, 60, (...given) => rankMessages(index, ...given));
  const read =
    group === 'messages' ? hits : await rerankMessages(index, question, hits.slice(0, RERANKED), PATIENT_MS);
  return read.map(({ item, signals }) => ({ names: [item.sourceId], text: item.text, signals }));
}

async function searchRows(vault, { query }) {
  const rank = ({ terms }, ...given) => rankRecords(vault.view.index, terms, ...given);
  const [question, hits] = await ranking(vault, query, group === 'found' ? 5 : 40, rank);
  return hits.map((hit) => ({
    names: vault.namesOf(hit.item.id),
    text: hit.item.body,
    signals: group === 'found' ? foundSignals(vault.view.index, question, hit) : hit.signals,
  }));
}

const tracedRows =
  (stage) =>
  async ({ call, namesOf, view }, { query, recent }) => {
    const { debug } = await call('hook_recall', { query, recent_messages: recent, simulation: true });
    const decisions = debug.stages.find((one) => one.stage === stage)?.decisions ?? [];
    return decisions
      .filter(({ scores }) => scores)
      .map(({ id, scores }) => ({
        names: namesOf(id),
        text: view.get(id)?.body ?? view.message(id).text,
        signals: scores,
      }));
  };

const crowd = () => ({
  Crowded: withIdle(
    [crowded(folder, 3000, FITTED_REQUESTS.slice(0, 4)), crowded(folder, 10_000, ['requests-household'])],
    idleLines(folder),
  ),
});
const unasked = () => ({ MADial: ['zh', 'en'].flatMap((language) => madial(folder, language)) });
/** Searches in other words than the memory's join the questions. A follow-up is no search. */
const searched = (vault) => ({
  ...vault,
  silent: [],
  // Whoever searches is well served by a near miss.
  unknown: vault.unknown.filter(({ near }) => !near),
  questions: [...vault.questions.filter(({ recent }) => recent.length === 0), ...vault.searches],
});
const askedOnly = (sets) =>
  Object.fromEntries(
    Object.entries(sets).map(([name, vaults]) => [name, vaults.map((vault) => ({ ...vault, silent: [] }))]),
  );

function admissionSets() {
  const { 'MemoryBank, Chinese': _unanswered, LoCoMo, ...others } = cardSets(folder);
  return { LoCoMo: LoCoMo.slice(0, 3), ...others, ...crowd() };
}

/** For each group: the models, how many questions of a set at most, and the sets with what reads them. */
const PLANS = {
  messages: () => [FIRST_STAGE, 300, [chatSets(folder), messageRows]],
  reranked_messages: () => [SECOND_STAGE, 24, [chatSets(folder), messageRows]],
  records() {
    const sets = cardSets(folder);
    const settled = Object.entries(sets).filter(([, vaults]) => vaults[0].settled);
    const LoCoMo = sets.LoCoMo.slice(0, 3);
    return [
      FIRST_STAGE,
      300,
      [askedOnly({ LoCoMo, ...Object.fromEntries(settled), ...crowd() }), tracedRows('nomination')],
      [unasked(), searchRows],
    ];
  },
  found: () => [
    FIRST_STAGE,
    500,
    [{ Requests: [...FITTED_REQUESTS, 'mixed'].map(requests).map(searched) }, searchRows],
  ],
  admission: () => [FIRST_STAGE, 200, [admissionSets(), tracedRows('admission')]],
};

const [stages, most, ...sources] = PLANS[group]();
const examples = [];
for (const [sets, rowsOf] of sources)
  for (const [family, vaults] of Object.entries(sets))
    for (const spec of /Requests|Crowded/.test(family) ? vaults : sampled(vaults, most))
      await withVault(spec, async (vault) => {
        const cases = {
          asked: spec.questions.filter(({ gold }) => gold),
          idle: spec.silent ?? [],
          absent: spec.unknown ?? [],
        };
        for (const models of stages) {
          await vault.load(models);
          for (const [kind, list] of Object.entries(cases))
            for (const one of list) {
              vault.setClock(one.now);
              const rows = (await rowsOf(vault, one)).map(({ names, text, signals }) => ({
                text: text.slice(0, 500),
                gold: names.some((name) => one.gold?.includes(name)),
                signals,
              }));
              const { set, query, near, gold = [] } = one;
              examples.push({
                set,
                family,
                kind,
                near,
                query,
                column: Number('embedder' in models),
                golds: gold.length,
                rows,
              });
            }
        }
      });
writeFileSync(file, JSON.stringify(examples));
closeModels();
