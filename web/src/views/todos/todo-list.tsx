import { type ReactNode, useState } from 'react';
import type { InputOf, OutputOf } from '../../api/client.js';
import { call, useAction } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { shortDay } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, Input, Select, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { ProjectChoice } from '../../ui/project-choice.js';
import { toast } from '../../ui/toasts.js';

type Todo = OutputOf<'memory_todo'>['todos'][number];

export const LISTS = ['life', 'work', 'project', 'daily'] as const;
const QUADRANTS = ['q1', 'q2', 'q3', 'q4'] as const;
const STATUSES = ['pending', 'doing', 'blocked', 'done', 'cancelled'] as const;

export const isClosed = ({ status }: Todo): boolean => status === 'done' || status === 'cancelled';
const statusOf = (todo: Todo) => STATUSES.find((name) => name === todo.status) ?? 'pending';
const update = (id: string, change: Partial<InputOf<'memory_todo'>>) =>
  call('memory_todo', { action: 'update', id, ...change });

function TodoForm({ todo, onClose }: { todo: Todo; onClose(): void }): ReactNode {
  const [content, setContent] = useState(todo.content);
  const [due, setDue] = useState(todo.due ?? '');
  const [target, setTarget] = useState(todo.target);
  const [project, setProject] = useState(todo.project ?? '');
  const [quadrant, setQuadrant] = useState<(typeof QUADRANTS)[number] | ''>(todo.quadrant ?? '');
  const [status, setStatus] = useState(statusOf(todo));
  const { run } = useAction();
  const moved = target !== todo.target || project !== (todo.project ?? '');
  const save = () =>
    update(todo.id, {
      content,
      due,
      quadrant,
      status,
      ...(moved && { target, project: target === 'project' ? project : undefined }),
    });
  return (
    <FormDialog
      title={word('todo')}
      submit={t('todos.save')}
      onSubmit={save}
      onClose={onClose}
      others={
        <Button
          look="quiet"
          onClick={() =>
            run(() => call('memory_todo', { action: 'remove', id: todo.id }), t('todos.removed'))
          }
        >
          {t('todos.remove')}
        </Button>
      }
    >
      <TextArea label={t('todos.what_is_to_be')} required value={content} onChange={setContent} />
      <div className="fields">
        <Input label={t('todos.due')} type="date" value={due} onChange={setDue} />
        <Select
          label={t('todos.list')}
          value={target}
          onChange={setTarget}
          choices={LISTS.map((name) => [name, word(name, 'list')])}
        />
        <Select
          label={t('todos.weight')}
          value={quadrant}
          onChange={setQuadrant}
          choices={[['', t('todos.none')], ...QUADRANTS.map((name) => [name, word(name)] as const)]}
        />
        <Select
          label={t('todos.status')}
          value={status}
          onChange={setStatus}
          choices={STATUSES.map((name) => [name, word(name)])}
        />
        {target === 'project' && <ProjectChoice value={project} onChange={setProject} />}
      </div>
    </FormDialog>
  );
}

function TodoRow({ todo }: { todo: Todo }): ReactNode {
  const { id, content, due, overdue, quadrant, project, status, target } = todo;
  const { today } = useVault();
  const [editing, setEditing] = useState(false);
  const { run, busy } = useAction();
  const closed = isClosed(todo);
  const toggle = (): void =>
    run(async () => {
      await update(id, { status: closed ? 'pending' : 'done' });
      if (!closed) toast(t('todos.done'), () => run(() => update(id, { status: statusOf(todo) })));
    });
  return (
    <li className="todo" data-closed={closed}>
      <input
        type="checkbox"
        aria-label={t('todos.done_content', { content })}
        checked={busy ? !closed : closed}
        onChange={toggle}
      />
      <button type="button" aria-haspopup="dialog" onClick={() => setEditing(true)}>
        <span>{content}</span>
        <span className="facts">
          {due && (
            <span className={overdue ? 'late' : undefined}>
              {due === today
                ? t('common.today')
                : overdue
                  ? t('todos.overdue_since_day', { day: shortDay(due) })
                  : shortDay(due)}
            </span>
          )}
          <span>{project ?? word(target, 'list')}</span>
          {quadrant && <span>{word(quadrant)}</span>}
          {status !== 'pending' && status !== 'done' && <span className="tag">{word(status)}</span>}
        </span>
      </button>
      {editing && <TodoForm todo={todo} onClose={() => setEditing(false)} />}
    </li>
  );
}

const STEP = 100;

export function TodoList({ todos }: { todos: Todo[] }): ReactNode {
  const [shown, setShown] = useState(STEP);
  return (
    <ul className="lines">
      {todos.slice(0, shown).map((todo) => (
        <TodoRow key={todo.id} todo={todo} />
      ))}
      {todos.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown + STEP)}>
            {t('common.show_more')}
          </Button>
        </li>
      )}
    </ul>
  );
}
