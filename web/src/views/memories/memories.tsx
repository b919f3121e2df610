import { Heart, Plus, SlidersHorizontal } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Kind } from '../../../../src/vault/kinds.js';
import { call, useOperation, usePages, useSettled } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { month } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, Input, SearchBox, Select } from '../../ui/controls.js';
import { Page, useParameter } from '../../ui/layout.js';
import { type Item, MemoryList } from '../../ui/memory-list.js';
import { Empty, Loaded, More } from '../../ui/states.js';
import { withWords } from '../about/fact-list.js';
import { NewMemory } from './new-memory.js';

const TRACKS = ['memory', 'user', 'key', 'project', 'daily'] as const;

function ByMonth({ items }: { items: Item[] }): ReactNode {
  const months = new Map<string, Item[]>();
  for (const item of items) {
    const key = item.date?.slice(0, 7) ?? '';
    months.set(key, [...(months.get(key) ?? []), item]);
  }
  return [...months].map(([key, some]) => (
    <Fragment key={key}>
      <h2 className="month">{key ? month(key) : t('memories.undated')}</h2>
      <MemoryList items={some} />
    </Fragment>
  ));
}

export default function Memories(): ReactNode {
  const { domains } = useVault();
  const [typed, setTyped] = useParameter('q');
  const [kind, setKind] = useParameter('kind');
  const [domain, setDomain] = useParameter('domain');
  const [status, setStatus] = useParameter('status');
  const [since, setSince] = useParameter('since');
  const [until, setUntil] = useParameter('until');
  const [loved, setLoved] = useParameter('favorite');
  const [writing, setWriting] = useParameter('new');
  const [filtering, setFiltering] = useState(Boolean(domain || status || since || until));
  const { browsed, episode } = useVault().kinds;
  const first: Kind[] = [...episode.toReversed(), ...TRACKS];
  const offered = filtering || kind ? [...new Set([...first, ...browsed])] : first;
  const query = useSettled(typed.trim());
  // The diary has its own place. It is listed here only on request, to find an entry that was put away.
  const kinds = browsed.filter((name) => (kind ? name === kind : name !== 'diary'));
  const filter = {
    ...{ query, kinds, statuses: status, since, until },
    domain: domain || undefined,
    favorite: loved ? true : undefined,
  };
  const pages = usePages(['memories', filter], (offset) => call('memory_browse', { ...filter, offset }));
  const archived = useOperation(
    'memory_browse',
    query !== '' && !status && { ...filter, statuses: 'archived', limit: 1 },
  ).data?.total;
  const facts = useOperation('about_read', query !== '' && {}, { steady: true }).data?.facts ?? [];
  const known = query === '' ? 0 : withWords(facts, query).length;
  const narrowed = Boolean(query || kind || domain || status || since || until || loved);
  const add = (
    <Button look="primary" icon={Plus} onClick={() => setWriting('1')}>
      {t('common.new_memory')}
    </Button>
  );

  return (
    <Page
      title={t('common.memories')}
      actions={add}
      lead={
        <span role="status">{pages.data ? t('memories.n_memory', { n: pages.data.total }) : '\u00a0'}</span>
      }
    >
      <search className="stack">
        <div className="row">
          <SearchBox label={t('memories.search_memories')} value={typed} onChange={setTyped} />
          <Button
            look="quiet"
            icon={Heart}
            label={t('memories.favourites_only')}
            aria-pressed={!!loved}
            onClick={() => setLoved(loved ? '' : '1')}
          />
          <Button
            look="quiet"
            icon={SlidersHorizontal}
            label={t('memories.more_filters')}
            aria-expanded={filtering}
            onClick={() => setFiltering(!filtering)}
          />
        </div>
        <Chips
          label={t('memories.kind')}
          value={kind}
          onChange={setKind}
          choices={[['', t('memories.all')], ...offered.map((name) => [name, word(name)] as const)]}
        />
        {filtering && (
          <div className="fields inset">
            <Select
              label={t('memories.domain')}
              value={domain}
              onChange={setDomain}
              choices={[
                ['', t('memories.any')],
                ...domains.map((name) => [name, word(name, 'domain')] as const),
              ]}
            />
            <Select
              label={t('memories.status')}
              value={status}
              onChange={setStatus}
              choices={[
                ['', word('active')],
                ...['archived', 'superseded', 'deleted'].map((name) => [name, word(name)] as const),
              ]}
            />
            <Input label={t('memories.from')} type="date" value={since} onChange={setSince} />
            <Input label={t('memories.until')} type="date" value={until} onChange={setUntil} />
          </div>
        )}
      </search>
      {known > 0 && (
        <Link className="notice good" to={`/about?q=${encodeURIComponent(query.toWellFormed())}`}>
          {t('memories.n_facts_match', { n: known })}
        </Link>
      )}
      {!!archived && (
        <p className="notice good row spread restored">
          {t('memories.n_archived_match', { n: archived })}
          <Button
            look="quiet"
            onClick={() => {
              setStatus('archived');
              setFiltering(true);
            }}
          >
            {t('memories.show_them')}
          </Button>
        </p>
      )}
      <Loaded query={pages}>
        {({ items }) =>
          items.length > 0 ? (
            <div>
              {query ? <MemoryList items={items} /> : <ByMonth items={items} />}
              <More pages={pages} />
            </div>
          ) : narrowed ? (
            <Empty title={t('memories.nothing_like_that_here')} hint={t('memories.try_other_words_or')} />
          ) : (
            <Empty title={t('memories.nothing_has_been_kept')} hint={t('memories.write_the_first_memory')}>
              <Link className="button" to="/settings/connections">
                {t('settings.connect_a_chat_app')}
              </Link>
            </Empty>
          )
        }
      </Loaded>
      {writing && <NewMemory onClose={() => setWriting('')} />}
    </Page>
  );
}
