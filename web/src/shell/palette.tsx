import { useQuery } from '@tanstack/react-query';
import { PenLine, Plus, Search } from 'lucide-react';
import MiniSearch from 'minisearch';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react';
import { useNavigate } from 'react-router';
import { call, useOperation, useSettled } from '../api/queries.js';
import { preferences } from '../text/preferences.js';
import { t, word } from '../text/words.js';
import { Flower } from '../ui/flower.js';
import { Dialog } from '../ui/layout.js';
import { type Named, pathTo } from '../ui/memory-list.js';
import { corners, placeGroups } from './places.js';

interface Target {
  to: string;
  title: string;
  note?: string;
  mark: ReactNode;
}

const SHOWN = 8;

/** Words, and each Chinese character by itself. */
const tokenize = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

async function indexTitles() {
  const { items } = await call('memory_titles', {});
  const index = new MiniSearch<Named>({ fields: ['title'], tokenize });
  await index.addAllAsync(items, { chunkSize: 500 });
  const byId = new Map(items.map((item) => [item.id, item]));
  const options = {
    prefix: true,
    fuzzy: (term: string) => (term.length > 3 ? 0.25 : false),
    combineWith: 'AND',
  } as const;
  return {
    find: (query: string) =>
      index
        .search(query, options)
        .slice(0, SHOWN)
        .flatMap(({ id }) => byId.get(id) ?? []),
  };
}

/** Places and the newest titles answer at each key; the server adds older memories and matches in their text. */
function useTargets(typed: string): Target[] {
  const titles = useQuery({ queryKey: ['palette', preferences.space.use()], queryFn: indexTitles }).data;
  const query = useSettled(typed);
  const found = useOperation('memory_search', query !== '' && { query, limit: SHOWN, method: 'lexical' }).data
    ?.hits;
  const all = placeGroups().flatMap((group) => group.places);
  const places: Target[] = [
    ...all.map(({ to, name, icon: Icon }) => ({ to, title: name, mark: <Icon /> })),
    { to: '/memories?new=1', title: t('common.new_memory'), mark: <Plus /> },
    { to: '/diary?new=1', title: t('common.write_in_the_diary'), mark: <PenLine /> },
  ];
  if (!typed) return places;
  const parts = corners().flatMap(([to, title]) =>
    all
      .filter((place) => place.to !== '/' && to.startsWith(place.to))
      .map(({ name, icon: Icon }) => ({ to, title, note: name, mark: <Icon /> })),
  );
  // By the start of a word, or "lem" would offer "Files with problems" before the lemon tree.
  const wanted = tokenize(typed.toLowerCase());
  const isNamed = (name: string): boolean => {
    const own = tokenize(name.toLowerCase());
    return wanted.length > 0 && wanted.every((start) => own.some((one) => one.startsWith(start)));
  };
  const records = new Map([...(titles?.find(typed) ?? []), ...(found ?? [])].map((item) => [item.id, item]));
  // An old title that is typed exactly goes before recent ones that are only spelled alike.
  const ranked = [...records.values()].sort((a, b) => Number(isNamed(b.title)) - Number(isNamed(a.title)));
  const words = `?q=${encodeURIComponent(typed.toWellFormed())}`;
  return [
    ...[...places, ...parts].filter(({ title, to }) => isNamed(`${title} ${to.split('/').at(-1)}`)),
    ...ranked.slice(0, SHOWN).map((item) => ({
      to: pathTo(item),
      title: item.title,
      note: word(item.kind),
      mark: <Flower kind={item.kind} />,
    })),
    { to: `/memories${words}`, title: t('common.search_memories_for_typed', { typed }), mark: <Search /> },
    {
      to: `/conversations${words}`,
      title: t('common.search_conversations_for_typed', { typed }),
      mark: <Search />,
    },
  ];
}

export default function Palette({ onClose }: { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState(0);
  const [navigate, id, targets] = [useNavigate(), useId(), useTargets(typed.trim())];
  const at = Math.min(chosen, targets.length - 1);
  useEffect(
    () => void document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: 'nearest' }),
    [id, at],
  );

  function go(target: Target | undefined): void {
    onClose();
    if (target) void navigate(target.to);
  }
  function onKeyDown(event: KeyboardEvent): void {
    // These keys belong to the input method while it is choosing characters.
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: targets.length - 1 }[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (step) setChosen((at + step) % targets.length);
    if (event.key === 'Enter') go(targets[at]);
  }

  return (
    <Dialog title={t('common.jump_to')} look="palette" onClose={onClose}>
      <input
        role="combobox"
        aria-label={t('common.a_place_a_title')}
        placeholder={t('common.a_place_a_title')}
        aria-expanded="true"
        aria-controls={id}
        aria-activedescendant={`${id}-${at}`}
        value={typed}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setTyped(target.value);
          setChosen(0);
        }}
      />
      <div id={id} role="listbox" aria-label={t('common.results')}>
        {targets.map((target, i) => (
          <button
            key={target.to + target.title}
            id={`${id}-${i}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={i === at}
            onClick={() => go(target)}
          >
            {target.mark}
            <span>{target.title}</span>
            <span className="hint">{target.note}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
