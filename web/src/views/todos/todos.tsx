import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { call, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Input } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';
import { Page, Tabs } from '../../ui/layout.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { ProjectChoice } from '../../ui/project-choice.js';
import { Empty, Loaded } from '../../ui/states.js';
import { LISTS, OpenTodo } from './todo-form.js';
import { isClosed, TodoList } from './todo-list.js';

function NewTodo({ target }: { target: (typeof LISTS)[number] | undefined }): ReactNode {
  const { today } = useVault();
  const [project, setProject] = useState('');
  // What is added to the smart view must be pressing, or it would vanish at once.
  const draft = useNewDraft(`todo ${target}`, { content: '', due: target ? '' : today });
  const { content, due } = draft.values;
  const todo = { target: target ?? 'life', content, due: due || undefined, project: project || undefined };
  return (
    <div className="new-todo">
      <Form
        inline
        submit={t('todos.add')}
        done={t('todos.added')}
        disabled={!content.trim()}
        draft={draft}
        onSubmit={() => call('memory_todo', { action: 'add', ...todo })}
      >
        <Input label={t('todos.a_new_todo')} {...draft.bind('content')} />
        {target === 'project' && (
          <ProjectChoice required name="project" value={project} onChange={setProject} />
        )}
        <Input label={t('todos.due')} type="date" {...draft.bind('due')} />
      </Form>
    </div>
  );
}

/** Each leads to its own page, where it is renamed or deleted. */
function Projects(): ReactNode {
  const projects = useOperation('project_list', {}).data?.projects ?? [];
  return (
    <div className="row projects">
      {projects.map(
        ({ title, profile }) =>
          profile &&
          profile.status !== 'deleted' && (
            <MemoryLink key={profile.id} item={{ id: profile.id, kind: 'project_profile', title }} />
          ),
      )}
    </div>
  );
}

export default function Todos(): ReactNode {
  const { list } = useParams();
  const target = LISTS.find((name) => name === list);
  const query = useOperation('memory_todo', { action: 'list', target, unfinished: true });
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
      {target === 'project' && <Projects />}
      <OpenTodo />
    </Page>
  );
}
