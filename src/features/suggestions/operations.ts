import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { branches, content, identifier, several } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import { isKind } from '../../vault/record.js';
import { changeFact, pendingFacts } from '../facts/index.js';
import { NOTE_KINDS } from '../notes/index.js';
import { placeInput, viewAt, writingViewAt } from '../projects/index.js';
import { wordsOf } from '../records/index.js';
import { readLedger } from './ledger.js';
import { DECISIONS, review, STATUS_AFTER } from './review.js';
import { suggest, suggestionsOf, takesProject, targetOf } from './suggest.js';
import { SUGGESTION_TARGETS } from './targets.js';

const target = z.enum(SUGGESTION_TARGETS);
/** Facts that wait for approval are listed and decided with the suggestions. */
const listedTarget = z.enum([...SUGGESTION_TARGETS, 'fact']);
const everywhere = z.boolean().optional().describe('A key memory for every project');

const memorySuggest = defineOperation({
  name: 'memory_suggest',
  description: 'Propose a key memory (a lasting rule), another note or a todo, for the user to approve.',
  role: 'agent',
  tool: true,
  effect: 'adds',
  input: z.object({
    target,
    content,
    reason: z.string().max(20_000),
    ...placeInput,
    branches: branches.optional(),
    everywhere,
    replaces: identifier.optional().describe('Id of the entry that it corrects'),
  }),
  output: z.object({ id: z.string(), status: z.string(), count: z.number() }),
  async run(input, call) {
    const replaces = input.replaces ? findRecord(call.view, input.replaces) : undefined;
    if (
      replaces &&
      !(isKind(replaces, ...NOTE_KINDS) && (await viewAt(call, input)).for('search').covers(replaces))
    )
      throw new KeepsakeError(
        'invalid',
        "replaces: Give the id of an entry on one of this project's tracks.",
      );
    // A correction applies where the entry that it corrects does.
    const global = input.everywhere ?? (replaces !== undefined && replaces.project === undefined);
    const placed = takesProject(input.target) && !(global && input.target === 'key');
    const view = placed ? await writingViewAt(call, input) : call.view;
    const { id, status, fields } = await suggest(view, {
      ...input,
      id: call.newId('suggestion'),
      branches: input.branches ?? replaces?.branches,
      replaces,
    });
    return { id, status, count: fields.hits + (readLedger(view).get(id)?.repeats ?? 0) };
  },
});

const suggestionList = defineOperation({
  name: 'suggestion_list',
  description: 'The suggestions that wait for review, or those of other statuses. Most often repeated first.',
  role: 'owner',
  effect: 'reads',
  input: z.object({
    statuses: several(z.enum(['pending', 'approved', 'rejected', 'shelved'])).default(['pending']),
    ...placeInput,
  }),
  output: z.object({
    suggestions: z.array(
      writtenView.extend({
        target: listedTarget,
        content: z.string(),
        reason: z.string().nullable(),
        status: z.string(),
        space: z.string(),
        project: z.string().nullable(),
        branches: z.array(z.string()),
        count: z.number(),
        first_seen: z.string().nullable(),
        last_seen: z.string().nullable(),
        replaces: z.object({ id: z.string(), content: z.string() }).nullable(),
        memory_id: z.string().nullable(),
      }),
    ),
  }),
  async run(input, call) {
    const { view } = call;
    const ledger = readLedger(view);
    const suggestions = suggestionsOf(await viewAt(call, input), input.statuses).map((suggestion) => {
      const { fields, project = null, time, date } = suggestion;
      const history = ledger.get(suggestion.id);
      const old = fields.replaces && view.resolve(fields.replaces);
      return {
        ...suggestion,
        target: targetOf(suggestion),
        content: wordsOf(suggestion),
        reason: fields.reason ?? null,
        project,
        branches: [...suggestion.branches],
        count: fields.hits + (history?.repeats ?? 0),
        first_seen: time ?? date ?? null,
        last_seen: history?.lastSeen ?? time ?? date ?? null,
        replaces: old && isKind(old, ...NOTE_KINDS) ? { id: old.id, content: wordsOf(old) } : null,
        memory_id: history?.memory ?? null,
      };
    });
    const facts = (input.statuses.includes('pending') ? pendingFacts(await viewAt(call, input)) : []).map(
      (fact) => {
        const [old] = fact.fields.replaces.flatMap((link) => view.resolve(link) ?? []);
        const seen = fact.time ?? fact.date ?? null;
        return {
          ...fact,
          target: 'fact' as const,
          content: wordsOf(fact),
          reason: fact.fields.quote ?? null,
          project: fact.project ?? null,
          branches: [],
          count: 1,
          first_seen: seen,
          last_seen: seen,
          replaces: old ? { id: old.id, content: wordsOf(old) } : null,
          memory_id: null,
        };
      },
    );
    return { suggestions: [...suggestions.sort((a, b) => b.count - a.count), ...facts] };
  },
});

const suggestionReview = defineOperation({
  name: 'suggestion_review',
  description:
    'Approve, reject or shelve a suggestion, or edit it and leave it waiting. content, target, project and branches change it first.',
  role: 'owner',
  effect: 'changes',
  input: z.object({
    id: identifier,
    decision: z.preprocess((value: string) => (value === 'archive' ? 'shelve' : value), z.enum(DECISIONS)),
    content: content.optional(),
    target: listedTarget.optional(),
    cwd: placeInput.cwd,
    project: placeInput.project,
    everywhere,
    branches: branches.optional(),
    rev: z.string().optional().describe('From suggestion_list: refuses a suggestion that has changed since'),
  }),
  output: z.object({
    id: z.string().describe("After an approval, the new memory's or todo's; else the suggestion's"),
    suggestion_id: z.string(),
    status: z.string(),
  }),
  async run(input, call) {
    const found = findRecord(call.view, input.id);
    if (isKind(found, 'fact')) {
      if (input.decision === 'shelve')
        throw new KeepsakeError('invalid', 'decision: A fact can be approved, edited or rejected.');
      const status = ({ approve: 'active', reject: 'deleted', edit: 'pending' } as const)[input.decision];
      const { id } = await changeFact(call.view, {
        id: found.id,
        rev: input.rev,
        text: input.content,
        status,
      });
      return { id, suggestion_id: id, status: STATUS_AFTER[input.decision] };
    }
    if (!isKind(found, 'suggestion'))
      throw new KeepsakeError('invalid', `id: This is a ${found.kind}, not a suggestion.`);
    if (input.target === 'fact')
      throw new KeepsakeError('invalid', 'target: A suggestion cannot become a fact.');
    const project = input.everywhere ? null : (await writingViewAt(call, input)).project;
    const { suggestion, memory } = await review(call.view, found, {
      ...input,
      target: input.target,
      project,
    });
    return { id: memory ?? suggestion.id, suggestion_id: suggestion.id, status: suggestion.status };
  },
});

export const suggestionOperations = [memorySuggest, suggestionList, suggestionReview];
