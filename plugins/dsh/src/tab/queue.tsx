import { type ReactNode, useCallback, useState } from 'react';
import type { InputOf, OutputOf } from '../../../../src/client/typed-client.js';
import { SUGGESTION_TARGETS } from '../../../../src/features/suggestions/targets.js';
import { Button, Choice, Facts, type PanelProps, type Say, Status, useLoaded } from './panel.js';

type Suggestion = OutputOf<'suggestion_list'>['suggestions'][number];
const STATUSES = ['pending', 'shelved', 'rejected'] as const;

interface ItemProps {
  suggestion: Suggestion;
  review(input: InputOf<'suggestion_review'>): unknown;
  say: Say;
}

function Item({ suggestion, review, say }: ItemProps): ReactNode {
  const { id, rev, project, branches, count, reason, replaces } = suggestion;
  const [content, setContent] = useState(suggestion.content);
  const [target, setTarget] = useState(suggestion.target);
  const [global, setGlobal] = useState(project === null);
  const everywhere = target === 'key' && global;
  return (
    <li>
      <textarea
        aria-label={say('suggestion')}
        value={content}
        onChange={(event) => setContent(event.target.value)}
      />
      {replaces && <p className="quiet text">{`${say('replaces')} ${replaces.content}`}</p>}
      <Facts of={[reason, branches.join(', '), count > 1 && `× ${count}`]} />
      <div className="row">
        {target !== 'fact' && (
          <Choice label="target" value={target} options={SUGGESTION_TARGETS} onChange={setTarget} say={say} />
        )}
        {target === 'key' && (
          <label>
            <input type="checkbox" checked={global} onChange={(event) => setGlobal(event.target.checked)} />{' '}
            {say('everywhere')}
          </label>
        )}
        <span className="grow" />
        {['approve', 'shelve', 'reject'].map((decision) => (
          <Button key={decision} onClick={() => review({ id, rev, decision, content, target, everywhere })}>
            {say(decision)}
          </Button>
        ))}
      </div>
    </li>
  );
}

export function QueuePanel({ call, say }: PanelProps): ReactNode {
  const [statuses, setStatuses] = useState<(typeof STATUSES)[number]>('pending');
  const queue = useLoaded(useCallback(() => call('suggestion_list', { statuses }), [call, statuses]));
  const suggestions = queue.data?.suggestions;
  const review: ItemProps['review'] = (input) => queue.act(() => call('suggestion_review', input));
  return (
    <>
      <div className="row">
        <Choice label="status" value={statuses} options={STATUSES} onChange={setStatuses} say={say} />
      </div>
      <Status of={queue} empty={suggestions?.length === 0 && say('no_suggestions')} say={say} />
      <ul>
        {suggestions?.map((suggestion) => (
          <Item key={suggestion.id + suggestion.rev} suggestion={suggestion} review={review} say={say} />
        ))}
      </ul>
    </>
  );
}
