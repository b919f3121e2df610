import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { call, useAction } from '../../api/queries.js';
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

export function Evidence({ memory: { id, evidence, kind } }: { memory: Memory }): ReactNode {
  const [all, setAll] = useState(false);
  const isEpisode = useKindIs('episode', kind);
  const { run, busy } = useAction();
  const change = (operation: 'bind_evidence' | 'unbind_evidence', message: string) =>
    call(operation, { identifier: id, evidence: [message], space: undefined });
  if (evidence.length === 0 && !isEpisode) return null;
  return (
    <Section title={t('memories.what_was_said')}>
      {evidence.length === 0 && <p className="hint">{t('memories.no_messages_are_bound')}</p>}
      {evidence.slice(0, all ? undefined : AT_FIRST).map((message) => (
        <div key={message.id} className="row spread unbroken">
          <Said message={message} />
          <Button
            look="quiet"
            icon={X}
            label={t('settings.remove_item', { item: message.text.slice(0, 40) })}
            busy={busy}
            onClick={() =>
              run(
                () => change('unbind_evidence', message.id),
                t('memories.no_longer_evidence'),
                () => change('bind_evidence', message.id),
              )
            }
          />
        </div>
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
