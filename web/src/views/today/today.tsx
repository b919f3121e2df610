import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useOperation } from '../../api/queries.js';
import { useNames, useVault } from '../../api/vault.js';
import { hourNow, longDay } from '../../text/dates.js';
import { preferences } from '../../text/preferences.js';
import { t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Page, Section, useParameter } from '../../ui/layout.js';
import { MemoryList, pathTo } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';
import { Empty, Loaded } from '../../ui/states.js';
import { NewMemory } from '../memories/new-memory.js';
import { useWaiting } from '../review/waiting.js';
import { OpenTodo } from '../todos/todo-form.js';
import { TodoList } from '../todos/todo-list.js';

import { NewlyLearnt } from './newly-learnt.js';

function greeting(name: string | undefined): string {
  const hour = hourNow();
  const words =
    hour < 5
      ? t('today.still_awake')
      : hour < 12
        ? t('today.good_morning')
        : hour < 18
          ? t('today.good_afternoon')
          : t('today.good_evening');
  return name ? t('today.words_name', { words, name }) : words;
}

function Portraits(): ReactNode {
  const query = useOperation('window_shadow_read', { space: preferences.space.use() || 'main' });
  const { assistant = word('assistant', 'role') } = useNames();
  return (
    <Loaded query={query}>
      {({ shadows: [shadow] }) =>
        shadow ? (
          <section className="portraits card" aria-label={t('today.the_latest_shadow')}>
            <div className="pair">
              <div>
                <h2 className="label">{t('today.how_i_see_you')}</h2>
                <Prose text={shadow.user_view || '…'} />
              </div>
              <div>
                <h2 className="label">{t('today.how_i_see_myself')}</h2>
                <Prose text={shadow.self_view || '…'} />
              </div>
            </div>
            <Link to={pathTo(shadow)}>
              {t('today.left_by_name', { name: assistant })}
              {shadow.date && ` · ${longDay(shadow.date)}`}
            </Link>
          </section>
        ) : (
          <p className="inset hint">
            {t('today.before_a_chat_window')} <Link to="/settings/switches">{t('today.switches')}</Link>
          </p>
        )
      }
    </Loaded>
  );
}

function Waiting(): ReactNode {
  const { piles, total, error } = useWaiting();
  return (
    <Loaded query={{ data: piles.every(({ count }) => count !== undefined) ? piles : undefined, error }}>
      {() =>
        total === 0 ? (
          <p className="hint">{t('today.nothing_waits_for_you')}</p>
        ) : (
          <ul className="lines waiting">
            {piles
              .filter(({ count }) => count)
              .map(({ to, name, count }) => (
                <li key={to}>
                  <Link className="row spread" to={to}>
                    {name}
                    <span className="count">{count}</span>
                  </Link>
                </li>
              ))}
          </ul>
        )
      }
    </Loaded>
  );
}

export default function Today(): ReactNode {
  const { today, kinds } = useVault();
  const [writing, setWriting] = useParameter('new');
  const recent = useOperation('memory_browse', {
    kinds: kinds.recalled,
    limit: 6,
  });
  const todos = useOperation('memory_todo', { action: 'list', unfinished: true });
  return (
    <Page
      wide
      title={greeting(useNames().user)}
      lead={longDay(today)}
      actions={
        <Button look="primary" icon={PenLine} onClick={() => setWriting('1')}>
          {t('today.keep_something')}
        </Button>
      }
    >
      <Portraits /> <NewlyLearnt />
      <div className="beside">
        <Section title={t('today.lately')} action={<Link to="/memories">{t('today.all_memories')}</Link>}>
          <Loaded query={recent}>
            {({ items }) =>
              items.length > 0 ? (
                <MemoryList items={items} />
              ) : (
                <Empty title={t('today.nothing_has_been_kept')} hint={t('today.write_the_first_memory')}>
                  <Link className="button" to="/settings/connections">
                    {t('settings.connect_a_chat_app')}
                  </Link>
                </Empty>
              )
            }
          </Loaded>
        </Section>
        <div className="stack loose">
          <Section title={t('today.to_do')} action={<Link to="/todos">{t('today.all_todos')}</Link>}>
            <Loaded query={todos}>
              {({ todos }) =>
                todos.length > 0 ? (
                  <TodoList todos={todos} />
                ) : (
                  <p className="hint">{t('today.nothing_is_pressing')}</p>
                )
              }
            </Loaded>
          </Section>
          <Section title={t('today.waiting_for_you')}>
            <Waiting />
          </Section>
        </div>
      </div>
      {writing && <NewMemory onClose={() => setWriting('')} />}
      <OpenTodo />
    </Page>
  );
}
