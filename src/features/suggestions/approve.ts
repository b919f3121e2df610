import type { View } from '../../access/view.js';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { newRecordPath, stemOf } from '../../vault/layout.js';
import { recordLink } from '../../vault/links.js';
import type { Problem } from '../../vault/problems.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { NOTE_KINDS, twinOf } from '../notes/index.js';
import { sameProject } from '../projects/index.js';
import { titleFrom, wordsOf } from '../records/index.js';
import { approvedId, noteInLedger, readLedger } from './ledger.js';
import { needsProject, type Suggestion, suggestionsOf, takesProject, targetOf } from './suggest.js';

/** The id, path and bytes come from the suggestion alone, so two machines make one and the same file. */
async function memoryFrom(view: View, suggestion: Suggestion): Promise<VaultRecord> {
  const target = targetOf(suggestion);
  const { space, branches } = suggestion;
  const project = takesProject(target) ? suggestion.project : undefined;
  if (view.vault.reader.problemsAt(suggestion.path).some(({ message }) => /\btarget:/.test(message)))
    throw new KeepsakeError('invalid', 'Its target is not one that Keepsake knows.');
  if (needsProject(target) && project === undefined)
    throw new KeepsakeError('invalid', `project: The target "${target}" needs a project.`);
  const id = approvedId(suggestion.id);
  const noteKind = NOTE_KINDS.find((name) => name === target);
  const kind = noteKind ?? 'todo';
  const body = wordsOf(suggestion);

  const joined = project === undefined ? [] : sameProject(view, [project]);
  const known =
    view.get(id) ??
    (noteKind &&
      twinOf(view.inSpace(space).inProject({ project, joined }), {
        target: noteKind,
        content: body,
        branches,
      }));
  const name = stemOf(suggestion.path).replace(/--\w+$/, '');
  return (
    known ??
    createRecord(view.vault, {
      kind,
      id,
      title: titleFrom(body),
      body,
      space,
      project,
      path: newRecordPath({ kind, id, title: name, day: '', project }),
      fields: {
        date: target === 'todo-daily' ? view.today() : suggestion.date,
        created: suggestion.time,
        status: noteKind ? 'active' : 'pending',
        target: noteKind ? undefined : target.replace('todo-', ''),
        branches: branches.length > 0 ? branches : undefined,
        suggestion: recordLink(suggestion),
      },
    })
  );
}

/** Makes what an approved suggestion asks for, once. Returns its id. */
export function carryOut(view: View, suggestion: Suggestion): Promise<string> {
  return view.vault.writer.inTurn('approvals', async () => {
    const done = readLedger(view).get(suggestion.id)?.memory;
    if (done !== undefined) return done;
    const memory = await memoryFrom(view, suggestion);
    const old = suggestion.fields.replaces && view.resolve(suggestion.fields.replaces);
    if (old && old.id !== memory.id && isKind(old, ...NOTE_KINDS) && old.status === 'active')
      await updateRecord(view.vault, old, { fields: { status: 'superseded' } });
    await noteInLedger(view, suggestion.id, memory.id);
    return memory.id;
  });
}

const SETTLE_DELAY_MS = 150;

/** Carries out the approvals that were made in an editor. It never writes into the suggestion's own file. */
export class Approvals {
  /** Why an approved suggestion could not be carried out. */
  problems: Problem[] = [];
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  settle(): Promise<void> {
    const view = this.#view;
    return view.vault.writer.inTurn('settling approvals', async () => {
      const approved = (): Suggestion[] => suggestionsOf(view, ['approved']);
      const open = (all = approved()): Suggestion[] => {
        const ledger = all.length > 0 ? readLedger(view) : undefined;
        return all.filter(({ id }) => ledger?.get(id)?.memory === undefined);
      };
      // A pull that is under way may be bringing the memory along.
      if (open().length > 0) await view.vault.writer.exclusively(async () => undefined);
      const problems: Problem[] = [];
      for (const suggestion of open())
        await carryOut(view, suggestion).catch((error) => {
          const message = `This approval was not carried out. ${messageOf(error)}`;
          problems.push({ path: suggestion.path, code: 'invalid_value', message });
        });
      this.problems = problems;
    });
  }

  watch(onError: (error: unknown) => void): { close(): Promise<void> } {
    let running = Promise.resolve();
    const timer = setTimeout(() => {
      running = this.settle().catch(onError);
    }, SETTLE_DELAY_MS).unref();
    const stop = this.#view.recordChanged.on(({ before, after }) => {
      if ((after ?? before)?.kind === 'suggestion') timer.refresh();
    });
    return {
      close() {
        stop();
        clearTimeout(timer);
        return running;
      },
    };
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    approvals: Approvals;
  }
}
