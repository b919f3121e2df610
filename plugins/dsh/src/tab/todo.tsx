import { type FormEvent, type ReactNode, useCallback, useState } from 'react';
import type { InputOf } from '../../../../src/client/typed-client.js';
import { Button, Choice, Facts, type PanelProps, Status, useLoaded } from './panel.js';

const LISTS = ['project', 'work', 'life', 'daily'] as const;
const VIEWS = ['pressing', ...LISTS] as const;
const QUADRANTS = ['', 'q1', 'q2', 'q3', 'q4'] as const;
const STATUSES = ['pending', 'doing', 'done', 'blocked', 'cancelled'] as const;

export function TodoPanel({ call, say }: PanelProps): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]>('pressing');
  const [quadrant, setQuadrant] = useState<(typeof QUADRANTS)[number]>('');
  const [content, setContent] = useState('');
  const [due, setDue] = useState('');
  const target = view === 'pressing' ? undefined : view;
  const list = useLoaded(useCallback(() => call('memory_todo', { action: 'list', target }), [call, target]));
  const change = (input: InputOf<'memory_todo'>) => list.act(() => call('memory_todo', input));
  async function add(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await change({ action: 'add', target, content, due, quadrant })) setContent('');
  }
  return (
    <>
      <form className="row" onSubmit={add}>
        <Choice label="list" value={view} options={VIEWS} onChange={setView} say={say} />
        <input
          className="grow"
          required
          aria-label={say('new_todo')}
          placeholder={say('new_todo')}
          value={content}
          onChange={(event) => setContent(event.target.value)}
        />
        <input
          type="date"
          aria-label={say('due')}
          value={due}
          onChange={(event) => setDue(event.target.value)}
        />
        <Choice label="quadrant" value={quadrant} options={QUADRANTS} onChange={setQuadrant} say={say} />
        <button type="submit">{say('add')}</button>
      </form>
      <Status of={list} empty={list.data?.todos.length === 0 && say('no_todos')} say={say} />
      <ul>
        {list.data?.todos.map(({ id, ...todo }) => (
          <li key={id}>
            <p className="text">{todo.content}</p>
            <div className="row">
              <Facts
                of={[
                  say(`is_${todo.target}`),
                  todo.due,
                  todo.overdue && say('overdue'),
                  todo.quadrant && say(`is_${todo.quadrant}`),
                ]}
              />
              <Choice
                label="status"
                value={STATUSES.find((status) => status === todo.status) ?? 'pending'}
                options={STATUSES}
                onChange={(status) => change({ action: 'update', id, status })}
                say={say}
              />
              <Button onClick={() => change({ action: 'remove', id })}>{say('remove')}</Button>
            </div>
          </li>
        ))}
      </ul>
      {Boolean(list.data?.more) && <Facts of={[`${say('more_todos')} ${list.data?.more}`]} />}
    </>
  );
}
