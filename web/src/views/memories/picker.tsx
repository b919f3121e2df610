import { type ReactNode, useState } from 'react';
import type { Kind } from '../../../../src/vault/kinds.js';
import { useOperation, useSettled } from '../../api/queries.js';
import { useVault, type VaultFacts } from '../../api/vault.js';
import { languageOf, t } from '../../text/words.js';
import { SearchBox } from '../../ui/controls.js';
import { Facts, type Item } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';

interface Props {
  /** Some kinds, or all that have a trait. */
  kinds: Kind[] | keyof VaultFacts['kinds'];
  space?: string;
  /** Not offered. */
  except?: readonly string[];
  value: Item[];
  onChange(value: Item[]): void;
}

/** Finds memories, and lets the person tick some. Those that are ticked stay in view through other searches. */
export function Picker({ kinds, space, except = [], value, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const withTrait = useVault().kinds;
  const found = useOperation(
    'memory_browse',
    {
      query: useSettled(typed),
      kinds: Array.isArray(kinds) ? kinds : withTrait[kinds],
      ...(space && { space }),
    },
    { steady: true },
  );
  const has = (items: Item[], { id }: Item): boolean => items.some((other) => other.id === id);
  return (
    <div className="stack">
      <div className="row">
        <SearchBox label={t('memories.search_memories')} value={typed} onChange={setTyped} />
      </div>
      <Loaded query={found}>
        {({ items }) => {
          const offered = [
            ...value.filter((item) => !has(items, item)),
            ...items.filter(({ id }) => !except.includes(id)),
          ];
          return offered.length === 0 ? (
            <p className="hint">{t('memories.nothing_like_that_here')}</p>
          ) : (
            <div className="lines picker">
              {offered.map((item) => (
                <label key={item.id} className="check">
                  <input
                    type="checkbox"
                    checked={has(value, item)}
                    onChange={({ target }) =>
                      onChange(target.checked ? [...value, item] : value.filter(({ id }) => id !== item.id))
                    }
                  />
                  <span>
                    <span className="memory-link" lang={languageOf(item.title)}>
                      {item.title}
                    </span>
                    <Facts item={item} />
                  </span>
                </label>
              ))}
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}
