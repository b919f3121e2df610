import { z } from 'zod';

export const markSchema = z.object({
  query: z.string(),
  id: z.string(),
  space: z.string(),
  useful: z.boolean(),
});

/** The person's verdict on one memory as a card for one message. */
export type Mark = z.output<typeof markSchema>;

/** Of several verdicts on one pair, the last. */
export function standingMarks(marks: readonly Mark[]): Mark[] {
  return [
    ...new Map(marks.map((mark) => [JSON.stringify([mark.space, mark.query, mark.id]), mark])).values(),
  ];
}
