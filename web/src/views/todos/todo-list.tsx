import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { shortDay } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { useParameter } from '../../ui/layout.js';
import { ProjectName } from '../../ui/memory-list.js';
import { statusOf, type Todo, updateTodo } from './todo-form.js';

export const isClosed = ({ status }: Todo): boolean => status === 'done' || status === 'cancelled';

function TodoRow({ todo }: { todo: Todo }): ReactNode {
  const { id, content, due, overdue, quadrant, project, status, target, date } = todo;
  const { today } = useVault();
  const [, open] = useParameter('todo');
  const { run, busy } = useAction();
  const closed = isClosed(todo);
  const toggle = (): void =>
    run(
      () => updateTodo(id, { status: closed ? 'pending' : 'done' }),
      closed ? undefined : t('todos.done'),
      () => updateTodo(id, { status: statusOf(todo) }),
    );
  return (
    <li className="todo" data-closed={closed}>
      <input
        type="checkbox"
        aria-label={t('todos.done_content', { content })}
        checked={busy ? !closed : closed}
        onClick={({ detail }) => !busy && detail < 2 && toggle()}
        readOnly
      />
      <button type="button" aria-haspopup="dialog" onClick={() => open(id)}>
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
          {project ? <ProjectName project={project} /> : <span>{word(target, 'list')}</span>}
          {target === 'daily' && !due && date && date < today && (
            <span className="late">{t('todos.left_from_day', { day: shortDay(date) })}</span>
          )}
          {quadrant && <span>{word(quadrant)}</span>}
          {status !== 'pending' && status !== 'done' && <span className="tag">{word(status)}</span>}
        </span>
      </button>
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
