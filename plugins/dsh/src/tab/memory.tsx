import { type ReactNode, useCallback, useState } from 'react';
import { Button, Choice, Facts, type PanelProps, Status, useLoaded } from './panel.js';

const TRACKS = ['project', 'key', 'user', 'memory', 'daily'] as const;

export function MemoryPanel({ call, say }: PanelProps): ReactNode {
  const [target, setTarget] = useState<(typeof TRACKS)[number]>('project');
  const [content, setContent] = useState('');
  const [filter, setFilter] = useState('');
  const [archived, setArchived] = useState(false);
  const list = useLoaded(
    useCallback(
      () => call('memory', { action: 'list', target, filter, archived, limit: 200 }),
      [call, target, filter, archived],
    ),
  );
  const { entries = [], total } = list.data ?? {};
  const add = async () =>
    (await list.act(() => call('memory', { action: 'add', target, content }))) && setContent('');
  const move = archived ? 'restore' : 'archive';
  return (
    <>
      <textarea
        aria-label={say('new_entry')}
        placeholder={say('new_entry')}
        value={content}
        onChange={(event) => setContent(event.target.value)}
      />
      <div className="row">
        <Choice label="track" value={target} options={TRACKS} onChange={setTarget} say={say} />
        <Button onClick={add}>{say('add')}</Button>
        <span className="grow" />
        <input
          type="search"
          aria-label={say('filter')}
          placeholder={say('filter')}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <label>
          <input type="checkbox" checked={archived} onChange={(event) => setArchived(event.target.checked)} />{' '}
          {say('archived')}
        </label>
      </div>
      <Status of={list} empty={total === 0 && say('no_entries')} say={say} />
      <ul>
        {entries.map(({ id, content, date, summary, branches, pinned }) => (
          <li key={id}>
            <p className="text">{content}</p>
            <div className="row">
              <Facts of={[date, pinned && say('pinned'), branches.join(', '), summary]} />
              <Button
                onClick={() => list.act(() => call('memory', { action: 'replace', id, pinned: !pinned }))}
              >
                {say(pinned ? 'unpin' : 'pin')}
              </Button>
              <Button onClick={() => list.act(() => call('memory', { action: move, id }))}>
                {say(move)}
              </Button>
            </div>
          </li>
        ))}
      </ul>
      {(total ?? 0) > entries.length && <Facts of={[`${entries.length} / ${total}`]} />}
    </>
  );
}
