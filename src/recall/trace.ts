import { z } from 'zod';

export const STAGES = ['route', 'eligibility', 'nomination', 'admission', 'selection', 'cooldown'] as const;

const decision = z.object({
  id: z.string().optional(),
  title: z.string().optional(),
  kept: z.boolean(),
  reason: z.string(),
  scores: z.record(z.string(), z.number()).optional(),
});

export const traceSchema = z.object({
  id: z.string(),
  time: z.string(),
  space: z.string(),
  window: z.string(),
  query: z.string(),
  simulation: z.boolean(),
  /** What judged the candidates: the most that was there in time. */
  judged_by: z.enum(['nothing', 'keywords', 'embedder', 'reranker']),
  stages: z.array(z.object({ stage: z.enum(STAGES), decisions: z.array(decision) })),
  recalled_ids: z.array(z.string()),
  elapsed_ms: z.number(),
});

/** What each stage of one recall kept or dropped, and why. */
export type Trace = z.output<typeof traceSchema>;
export type Decision = z.output<typeof decision>;

/** Given to a stage, to tell what it decides. */
export type Note = (decision: Decision) => void;

const MAX_DECISIONS = 60;

export function openStage(trace: Trace, stage: (typeof STAGES)[number]): Note {
  const decisions: Decision[] = [];
  trace.stages.push({ stage, decisions });
  return ({ scores, ...rest }) => {
    const rounded = scores && Object.entries(scores).map(([name, value]) => [name, Number(value.toFixed(3))]);
    if (decisions.length < MAX_DECISIONS)
      decisions.push({ ...rest, ...(rounded && { scores: Object.fromEntries(rounded) }) });
  };
}
