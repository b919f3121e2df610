import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Gate } from '../../access/gate.js';
import type { View } from '../../access/view.js';
import { Activities, type Progress } from '../../base/activities.js';
import type { Logger } from '../../base/log.js';
import { calibrationExamples } from '../../models/anchors.js';
import type { Models } from '../../models/models.js';
import { standingMarks } from '../../recall/marks.js';
import { Recall } from '../../recall/recall.js';
import { SearchIndex } from '../../search/search-index.js';
import { MAIN_SPACE } from '../../vault/record.js';
import { type RecallSettings, settingsSchema } from '../../vault/settings/schema.js';
import { Vault } from '../../vault/vault.js';
import { createRecord } from '../../vault/write-record.js';

const THRESHOLDS = ['vector_threshold', 'cue_threshold', 'admit_threshold'] as const;
type Threshold = (typeof THRESHOLDS)[number];

export const fitSchema = z.object({
  setting: z.enum(THRESHOLDS),
  current: z.number(),
  fitted: z.number(),
  pairs: z.number(),
  errors_now: z.number(),
  errors_fitted: z.number(),
});

export type Fit = z.output<typeof fitSchema>;

/** A message, and whether one memory should answer it. With no `id`, no memory should. */
interface Trial {
  query: string;
  id?: string;
  space: string;
  useful: boolean;
  weight: number;
}

/** What a trial runs on. */
type Subject = [Recall, View];

type Samples = Record<Threshold, { score: number; useful: boolean; weight: number }[]>;

/** A person's own verdict outweighs our examples. */
const MARK_WEIGHT = 4;
/** A wrong card is worse than a missing one. A candidate too many costs only time. */
const FALSE_COST: Record<Threshold, number> = {
  vector_threshold: 0.25,
  cue_threshold: 0.25,
  admit_threshold: 2,
};
/** What moving a threshold from its default by 0.1 must save, so that a few examples do not drag it far. */
const COST_OF_A_TENTH = 1;

async function sample(
  [recall, whole]: Subject,
  { query, id, space, useful, weight }: Trial,
  samples: Samples,
): Promise<void> {
  const view = whole.inSpace(space);
  const settings = { admit_threshold: 0, vector_threshold: 0, deadline_ms: 30_000 };
  const { trace } = await recall.run({ query, recent: [], window: '', view, settings, simulation: true });
  const scoresAt = (name: string, key: string): number[] => {
    const decisions = trace.stages.find(({ stage }) => stage === name)?.decisions ?? [];
    return decisions.flatMap((decision) =>
      id === undefined || decision.id === id ? (decision.scores?.[key] ?? []) : [],
    );
  };
  const seen = {
    vector_threshold: scoresAt('nomination', 'body'),
    cue_threshold: scoresAt('nomination', 'cue'),
    admit_threshold: [0, ...scoresAt('admission', 'score')],
  };
  for (const name of THRESHOLDS)
    if (seen[name].length > 0) samples[name].push({ score: Math.max(...seen[name]), useful, weight });
}

function fit(setting: Threshold, samples: Samples[Threshold], current: number): Fit {
  const usual = settingsSchema.parse({}).recall[setting];
  const wrongAt = (threshold: number) => samples.filter(({ score, useful }) => score >= threshold !== useful);
  const cost = (threshold: number): number =>
    wrongAt(threshold).reduce(
      (sum, { useful, weight }) => sum + weight * (useful ? 1 : FALSE_COST[setting]),
      10 * COST_OF_A_TENTH * Math.abs(threshold - usual),
    );
  const fitted = Array.from({ length: 99 }, (_, step) => (step + 1) / 100).reduce(
    (best, next) => (cost(next) < cost(best) ? next : best),
    usual,
  );
  return {
    setting,
    current,
    fitted,
    pairs: samples.length,
    errors_now: wrongAt(current).length,
    errors_fitted: wrongAt(fitted).length,
  };
}

export interface Calibration {
  view: View;
  recall: Recall;
  models: Models;
  stateFolder: string;
  log: Logger;
  progress: Progress;
}

/** Runs the examples through a throwaway vault with the present models, and the person's marks through their own. */
export async function fitThresholds({
  view,
  recall,
  models,
  stateFolder,
  log,
  progress,
}: Calibration): Promise<{ fits: Fit[]; marks: number }> {
  const { pairs, silent } = calibrationExamples();
  const marks = standingMarks(recall.marks.entries).filter(({ id }) => view.get(id) ?? view.message(id));
  const folder = mkdtempSync(join(stateFolder, 'calibration-'));
  mkdirSync(join(folder, 'vault'));
  const examples = new Vault({ root: join(folder, 'vault'), device: view.device, clock: view.clock });
  const index = new SearchIndex(examples, models, folder, new Activities());
  const samples: Samples = { vector_threshold: [], cue_threshold: [], admit_threshold: [] };
  try {
    const gate = new Gate(index, folder);
    const trial: Subject = [new Recall(index, folder, log), gate.viewFor({ role: 'owner' })];
    const trials: [Subject, Trial][] = [];
    for (const { query, memory, cue } of pairs) {
      const { id } = await createRecord(examples, {
        kind: 'scene',
        title: memory,
        body: memory,
        space: MAIN_SPACE,
        fields: { cues: [cue] },
      });
      trials.push([trial, { query, id, space: MAIN_SPACE, useful: true, weight: 1 }]);
    }
    for (const query of silent) trials.push([trial, { query, space: MAIN_SPACE, useful: false, weight: 1 }]);
    for (const mark of marks) trials.push([[recall, view], { ...mark, weight: MARK_WEIGHT }]);
    await index.settled();
    for (const [done, [where, what]] of trials.entries()) {
      progress.update(done, trials.length);
      await sample(where, what, samples);
    }
  } finally {
    index.close();
    rmSync(folder, { recursive: true, force: true });
  }
  const now: RecallSettings = view.settings.recall;
  return {
    fits: THRESHOLDS.filter((name) => samples[name].length > 0).map((name) =>
      fit(name, samples[name], now[name]),
    ),
    marks: marks.length,
  };
}
