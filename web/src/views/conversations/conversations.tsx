import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { call, useOperation, usePages, useSettled } from '../../api/queries.js';
import { useNames } from '../../api/vault.js';
import { day } from '../../text/dates.js';
import { languageOf, t, word } from '../../text/words.js';
import { Chips, Input, SearchBox } from '../../ui/controls.js';
import { Page, useParameter } from '../../ui/layout.js';
import { pathTo, Snippet } from '../../ui/memory-list.js';
import { Empty, Loaded, More } from '../../ui/states.js';
import { Said } from '../memories/evidence.js';
import { Pipeline } from './pipeline.js';

const MAX_HITS = 100;

function Archive(): ReactNode {
  const pages = usePages(['conversations'], (offset) => call('conversation_list', { offset }));
  return (
    <Loaded query={pages}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty
            title={t('conversations.no_conversations_yet')}
            hint={t('conversations.chats_that_pass_through')}
          >
            <Link className="button" to="/settings/transfer">
              {t('conversations.import_history')}
            </Link>
          </Empty>
        ) : (
          <div>
            <ul className="rows">
              {items.map(({ id, title, conversation, opening, time, source, space, messages_count }) => (
                <li key={id}>
                  <Link className="memory-row" to={pathTo({ id, kind: 'message' })}>
                    <MessagesSquare />
                    <span className="title" lang={languageOf(title ?? conversation)}>
                      {title ?? conversation}
                    </span>
                    <Snippet text={opening} />
                    <span className="facts">
                      <span>{day(time)}</span>
                      <span>{t('conversations.n_message', { n: messages_count })}</span>
                      <span>{word(source, 'source')}</span>
                      {space !== 'main' && <span className="tag">{space}</span>}
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
            <More pages={pages} />
          </div>
        )
      }
    </Loaded>
  );
}

function Hits({ search }: { search: { query: string; date: string; speaker: string } }): ReactNode {
  const found = useOperation('source_message_search', { ...search, limit: MAX_HITS }, { steady: true });
  return (
    <Loaded query={found}>
      {({ hits }) =>
        hits.length === 0 ? (
          <Empty
            title={t('conversations.nobody_said_that_here')}
            hint={t('conversations.try_other_words_another')}
          />
        ) : (
          <div className="stack hits">
            <p className="hint" role="status">
              {hits.length < MAX_HITS
                ? t('conversations.n_message', { n: hits.length })
                : t('conversations.the_first_n_messages', { n: MAX_HITS })}
            </p>
            {hits.map((message) => (
              <Said key={message.id} message={message} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}

export default function Conversations(): ReactNode {
  const [typed, setTyped] = useParameter('q');
  const [date, setDate] = useParameter('day');
  const [who, setWho] = useParameter('speaker');
  const [view, setView] = useParameter('view');
  const { user, assistant } = useNames();
  const search = { query: useSettled(typed.trim()), speaker: useSettled(who.trim()), date };
  return (
    <Page
      title={t('common.conversations')}
      lead={t('conversations.what_was_really_said')}
      actions={
        <Chips
          label={t('conversations.view')}
          value={view}
          onChange={setView}
          choices={[
            ['', t('conversations.messages')],
            ['pipeline', t('conversations.becoming_events')],
          ]}
        />
      }
    >
      {view === 'pipeline' ? (
        <Pipeline />
      ) : (
        <>
          <search className="stack">
            <div className="row">
              <SearchBox label={t('conversations.find_a_message')} value={typed} onChange={setTyped} />
            </div>
            <div className="row ends narrow">
              <Input label={t('conversations.day')} type="date" value={date} onChange={setDate} />
              <Input
                label={t('conversations.speaker')}
                options={[user, assistant].flatMap((name) => name ?? [])}
                value={who}
                onChange={setWho}
              />
            </div>
          </search>
          {search.query || search.speaker || date ? <Hits search={search} /> : <Archive />}
        </>
      )}
    </Page>
  );
}
