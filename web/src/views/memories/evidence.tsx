import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useKindIs } from '../../api/vault.js';
import { moment } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { pathTo, Snippet } from '../../ui/memory-list.js';
import type { Memory } from './editor.js';

const AT_FIRST = 4;

/** A message, leading to its place in the conversation. */
export function Said({
  message: { id, speaker, time, time_unknown, text },
}: {
  message: Memory['evidence'][number];
}): ReactNode {
  return (
    <Link className="said" to={pathTo({ id, kind: 'message' })}>
      <span className="facts">
        <b>{speaker}</b>
        {!time_unknown && moment(time)}
      </span>
      <Snippet text={text} />
    </Link>
  );
}

export function Evidence({ memory: { evidence, kind } }: { memory: Memory }): ReactNode {
  const [all, setAll] = useState(false);
  const isEpisode = useKindIs('episode', kind);
  if (evidence.length === 0 && !isEpisode) return null;
  return (
    <Section title={t('memories.what_was_said')}>
      {evidence.length === 0 && <p className="hint">{t('memories.no_messages_are_bound')}</p>}
      {evidence.slice(0, all ? undefined : AT_FIRST).map((message) => (
        <Said key={message.id} message={message} />
      ))}
      {!all && evidence.length > AT_FIRST && (
        <div className="tools">
          <Button look="quiet" onClick={() => setAll(true)}>
            {t('memories.show_all_n', { n: evidence.length })}
          </Button>
        </div>
      )}
    </Section>
  );
}
