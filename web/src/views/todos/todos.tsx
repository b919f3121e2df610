import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { call, useAction, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Page, Tabs } from '../../ui/layout.js';
import { ProjectChoice } from '../../ui/project-choice.js';
import { Empty, Loaded } from '../../ui/states.js';
import { isClosed, LISTS, TodoList } from './todo-list.js';

function NewTodo({ target }: { target: (typeof LISTS)[number] | undefined }): ReactNode {
  const { today } = useVault();
  const [content, setContent] = useState('');
  // What is added to the smart view must be pressing, or it would vanish at once.
  const [due, setDue] = useState(target ? '' : today);
  const [project, setProject] = useState('');
  const { run, busy } = useAction();
  const todo = { target: target ?? 'life', content, due: due || undefined, project: project || undefined };
  return (
    <form
      className="row ends new-todo"
      onSubmit={(event) => {
        event.preventDefault();
        run(
          () => call('memory_todo', { action: 'add', ...todo }).then(() => setContent('')),
          t('todos.added'),
        );
      }}
    >
      <Input label={t('todos.a_new_todo')} value={content} onChange={setContent} />
      {target === 'project' && <ProjectChoice value={project} onChange={setProject} />}
      <Input label={t('todos.due')} type="date" value={due} onChange={setDue} />
      <Button
        type="submit"
        look="primary"
        busy={busy}
        disabled={!content.trim() || (target === 'project' && !project)}
      >
        {t('todos.add')}
      </Button>
    </form>
  );
}

export default function Todos(): ReactNode {
  const { list } = useParams();
  const target = LISTS.find((name) => name === list);
  const query = useOperation('memory_todo', { action: 'list', target });
  return (
    <Page title={t('common.todos')} lead={t('todos.shared_with_every_agent')}>
      <Tabs
        label={t('todos.lists')}
        tabs={[
          ['/todos', t('todos.pressing')],
          ...LISTS.map((name): [string, string] => [`/todos/${name}`, word(name, 'list')]),
        ]}
      />
      <NewTodo key={target} target={target} />
      <Loaded query={query}>
        {({ todos, more }) => {
          const [open, closed] = [todos.filter((todo) => !isClosed(todo)), todos.filter(isClosed)];
          return (
            <>
              {open.length > 0 ? (
                <div className="card">
                  <TodoList todos={open} />
                </div>
              ) : (
                <Empty title={target ? t('todos.this_list_is_clear') : t('todos.nothing_is_pressing')} />
              )}
              {more > 0 && <p className="hint">{t('todos.n_more_in_the', { n: more })}</p>}
              {closed.length > 0 && (
                <details>
                  <summary>{t('todos.n_finished', { n: closed.length })}</summary>
                  <div className="card">
                    <TodoList todos={closed} />
                  </div>
                </details>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
