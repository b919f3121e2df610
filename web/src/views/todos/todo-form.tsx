import type { ReactNode } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { t, word } from '../../text/words.js';
import { Button, Input, Select, TextArea } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { useParameter } from '../../ui/layout.js';
import { ProjectChoice } from '../../ui/project-choice.js';

export type Todo = OutputOf<'todo_read'>;

export const LISTS = ['life', 'work', 'project', 'daily'] as const;
const QUADRANTS = ['q1', 'q2', 'q3', 'q4'] as const;
const STATUSES = ['pending', 'doing', 'blocked', 'done', 'cancelled'] as const;

export const statusOf = (todo: Todo) => STATUSES.find((name) => name === todo.status) ?? 'pending';
export const updateTodo = (id: string, change: Partial<InputOf<'memory_todo'>>) =>
  call('memory_todo', { action: 'update', id, ...change });

function TodoForm({ todo, onClose }: { todo: Todo; onClose(): void }): ReactNode {
  const { id, rev, content, target } = todo;
  const quadrant: (typeof QUADRANTS)[number] | '' = todo.quadrant ?? '';
  const draft = useDraft(id, {
    content,
    target,
    quadrant,
    due: todo.due ?? '',
    project: todo.project ?? '',
    status: statusOf(todo),
  });
  const { values, changes, bind } = draft;
  const { run, busy } = useAction();
  async function save(): Promise<void> {
    const { project, ...rest } = changes;
    const moved = values.target === 'project' && (project ?? rest.target) !== undefined;
    const change = { ...rest, ...(moved && { target: values.target, project: values.project }) };
    if (Object.keys(change).length > 0) await updateTodo(id, { ...change, rev });
  }
  async function remove(): Promise<void> {
    await call('memory_todo', { action: 'remove', id, rev });
    draft.discard();
    onClose();
  }
  return (
    <FormDialog
      title={word('todo')}
      submit={t('todos.save')}
      done={t('settings.saved')}
      draft={draft}
      onSubmit={save}
      onClose={onClose}
      others={
        todo.status !== 'deleted' && (
          <Button
            look="quiet"
            busy={busy}
            onClick={() => run(remove, t('todos.removed'), () => updateTodo(id, { status: statusOf(todo) }))}
          >
            {t('todos.remove')}
          </Button>
        )
      }
    >
      {todo.status === 'deleted' && (
        <div className="notice row spread" role="alert">
          {t('todos.it_has_been_removed')}
          <Button busy={busy} onClick={() => run(() => updateTodo(id, { status: 'pending' }))}>
            {t('memories.restore')}
          </Button>
        </div>
      )}
      <TextArea label={t('todos.what_is_to_be')} required {...bind('content')} />
      <div className="fields">
        <Input label={t('todos.due')} type="date" {...bind('due')} />
        <Select
          label={t('todos.list')}
          {...bind('target')}
          choices={LISTS.map((name) => [name, word(name, 'list')])}
        />
        <Select
          label={t('todos.weight')}
          {...bind('quadrant')}
          choices={[['', t('todos.none')], ...QUADRANTS.map((name) => [name, word(name)] as const)]}
        />
        <Select
          label={t('todos.status')}
          {...bind('status')}
          choices={STATUSES.map((name) => [name, word(name)])}
        />
        {values.target === 'project' && <ProjectChoice required {...bind('project')} />}
      </div>
    </FormDialog>
  );
}

/** The todo that the address names. It stands apart from the lists, which an agent may take it out of at any moment. */
export function OpenTodo(): ReactNode {
  const [id, setId] = useParameter('todo');
  const todo = useOperation('todo_read', id !== '' && { id }).data;
  return todo && <TodoForm todo={todo} onClose={() => setId('')} />;
}
