import { type ReactNode, useState } from 'react';
import { call, useAction, useOperation } from '../../api/queries.js';
import { moment } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { ForgetButton, ForgetDialog, messageItems, recordItems } from '../forget/forget.js';

function Requests(): ReactNode {
  const { run, busy } = useAction();
  return (
    <Loaded query={useOperation('forget_request_list', {})}>
      {({ requests }) =>
        requests.length === 0 ? (
          <Empty title={t('forget.nothing_is_set_aside')} hint={t('forget.what_you_ask_a_chat')} />
        ) : (
          <ul className="card lines">
            {requests.map(({ id, time, by_agent, records, messages, message_count }) => (
              <li key={id} className="stack tight">
                <p className="facts">
                  <span>
                    {t(by_agent ? 'forget.set_aside_by_an_agent' : 'forget.set_aside_at_your_word')}
                  </span>
                  {time && <time dateTime={time}>{moment(time)}</time>}
                </p>
                <ul className="stack tight">
                  {recordItems(records)}
                  {messageItems(messages)}
                </ul>
                {message_count > messages.length && (
                  <p className="hint">{t('forget.and_n_more', { n: message_count - messages.length })}</p>
                )}
                <div className="row">
                  <Button
                    busy={busy}
                    onClick={() => run(() => call('forget_request_restore', { id }), t('memories.restored'))}
                  >
                    {t('memories.restore')}
                  </Button>
                  <ForgetButton what={{ identifiers: [id] }} label={t('forget.remove_for_good')} />
                </div>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

export function Forgetting(): ReactNode {
  const [words, setWords] = useState('');
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Requests />
      <Section card title={t('forget.forget_by_words')} hint={t('forget.you_see_all_that_matches')}>
        <Form
          inline
          submit={t('forget.show_what_matches')}
          disabled={!words.trim()}
          onSubmit={async () => setAsking(true)}
        >
          <Input label={t('forget.words_to_forget')} autoComplete="off" value={words} onChange={setWords} />
        </Form>
        {asking && (
          <ForgetDialog what={{ words }} onClose={() => setAsking(false)} onDone={() => setWords('')} />
        )}
      </Section>
      <Section card title={t('forget.git_history')} hint={t('forget.what_was_forgotten_is_still')}>
        <div className="row">
          <ForgetButton what={{ purge: true }} label={t('forget.purge_history')} />
        </div>
      </Section>
    </>
  );
}
