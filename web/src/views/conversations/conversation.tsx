import { X } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { call, useOperation } from '../../api/queries.js';
import { longDay } from '../../text/dates.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Back, useTitle } from '../../ui/layout.js';
import { type Item, pathTo } from '../../ui/memory-list.js';
import { Loaded } from '../../ui/states.js';
import { ForgetButton } from '../forget/forget.js';
import { NewMemory } from '../memories/new-memory.js';
import { Picker } from '../memories/picker.js';
import { Message } from './message.js';
import { PipelineState } from './pipeline.js';

const STEP = 40;
const MAX_REACH = 2000;

function Selection({
  onClear,
  onForgotten,
  ...evidence
}: {
  ids: string[];
  conversation: string;
  space: string;
  onClear(): void;
  onForgotten(): void;
}): ReactNode {
  const { ids, space } = evidence;
  const [use, setUse] = useState<'new' | 'existing'>();
  const [scenes, setScenes] = useState<Item[]>([]);
  async function bind(): Promise<void> {
    for (const { id } of scenes) await call('bind_evidence', { identifier: id, evidence: ids, space });
    onClear();
  }
  return (
    <div className="selection card row">
      <span className="grow" role="status">
        {t('conversations.n_selected', { n: ids.length })}
      </span>
      <Button look="quiet" icon={X} label={t('conversations.clear_the_selection')} onClick={onClear} />
      <ForgetButton what={{ identifiers: ids, space }} onDone={onForgotten} />
      <Button onClick={() => setUse('existing')}>{t('conversations.add_to_a_scene')}</Button>
      <Button look="primary" onClick={() => setUse('new')}>
        {t('conversations.write_a_scene')}
      </Button>
      {use === 'new' && <NewMemory evidence={evidence} onClose={() => setUse(undefined)} />}
      {use === 'existing' && (
        <FormDialog
          title={t('conversations.add_to_a_scene')}
          submit={t('conversations.add_as_evidence')}
          done={t('conversations.added_as_evidence')}
          disabled={scenes.length === 0}
          onSubmit={bind}
          onClose={() => setUse(undefined)}
        >
          <Picker kinds={['scene']} space={space} value={scenes} onChange={setScenes} />
        </FormDialog>
      )}
    </div>
  );
}

function Around({ id }: { id: string }): ReactNode {
  const [reach, setReach] = useState({ before: 8, after: STEP });
  const [selected, setSelected] = useState<string[]>([]);
  const query = useOperation('conversation_read', { id, ...reach, space: undefined }, { steady: true });
  const { conversation = '', title = conversation, source, space, messages: shown } = query.data ?? {};
  const pipeline = useOperation('events_status', !!source && { conversation, source, space }).data
    ?.conversations[0];
  const opensMidway = shown !== undefined && shown[0]?.id !== id;
  useEffect(() => {
    const message = opensMidway && document.getElementById(id);
    if (message)
      message.scrollIntoView({ block: message.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
  }, [id, opensMidway]);
  useTitle(title);
  const navigate = useNavigate();
  const leave = (): void => void navigate('/conversations');
  const widen = (side: 'before' | 'after'): void =>
    setReach({ ...reach, [side]: Math.min(MAX_REACH, reach[side] + STEP) });

  return (
    <Loaded query={query}>
      {({ messages, messages_count, earlier, later, last_id, space }) => (
        <>
          <header className="stack tight">
            <p className="facts">
              <span>{t('conversations.n_message', { n: messages_count })}</span>
              {source && <span>{word(source, 'source')}</span>}
            </p>
            <h1 lang={languageOf(title)}>{title}</h1>
            <p className="hint">{t('conversations.tick_messages_to_keep')}</p>
            <div className="row tools">
              <ForgetButton
                what={{ conversation: `${source}:${conversation}`, space }}
                label={t('forget.forget_this_conversation')}
                onDone={leave}
              />
            </div>
          </header>
          {earlier > 0 && (
            <div className="row centred">
              <Button onClick={() => widen('before')}>{t('conversations.n_earlier', { n: earlier })}</Button>
            </div>
          )}
          <ol className="stack">
            {messages.map((message, i) => (
              <Fragment key={message.id}>
                {!message.time_unknown && longDay(message.time) !== longDay(messages[i - 1]?.time ?? '') && (
                  <li className="month">{longDay(message.time)}</li>
                )}
                <Message
                  message={message}
                  found={opensMidway && message.id === id}
                  selected={selected.includes(message.id)}
                  onSelect={(on) =>
                    setSelected(
                      messages
                        .map((one) => one.id)
                        .filter((other) => (other === message.id ? on : selected.includes(other))),
                    )
                  }
                />
              </Fragment>
            ))}
          </ol>
          {later > 0 && (
            <div className="row centred">
              <Button onClick={() => widen('after')}>{t('conversations.n_later', { n: later })}</Button>
              <Link className="button quiet" to={pathTo({ id: last_id, kind: 'message' })} replace>
                {t('conversations.to_the_end')}
              </Link>
            </div>
          )}
          {pipeline && (
            <div className="inset">
              <PipelineState status={pipeline} />
            </div>
          )}
          {selected.length > 0 && (
            <Selection
              ids={selected}
              conversation={`${source} ${conversation}`}
              space={space}
              onClear={() => setSelected([])}
              onForgotten={() => (selected.includes(id) ? leave() : setSelected([]))}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

export default function Conversation(): ReactNode {
  const { id = '' } = useParams();
  return (
    <div className="page">
      <Back to="/conversations" />
      <Around key={id} id={id} />
    </div>
  );
}
