import type { ReactNode } from 'react';
import type { OutputOf } from '../../api/client.js';
import { clock } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { Attachment } from '../../ui/attachment.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';

type Shown = OutputOf<'conversation_read'>['messages'][number];

export function Message({
  message,
  found,
  selected,
  onSelect,
}: {
  message: Shown;
  found: boolean;
  selected: boolean;
  onSelect(selected: boolean): void;
}): ReactNode {
  const { id, role, speaker, time, time_unknown, text, attachments = [], cited_by } = message;
  return (
    <li id={id} className="message" data-role={role} aria-current={found || undefined}>
      <label className="check facts">
        <input
          type="checkbox"
          checked={selected}
          onChange={({ target }) => onSelect(target.checked)}
          aria-label={t('conversations.select_speaker_words', { speaker, words: text.slice(0, 40) })}
        />
        <b>{speaker}</b>
        {!time_unknown && <time dateTime={time}>{clock(time)}</time>}
      </label>
      <div className="bubble">
        <Prose small text={text} />
        {attachments.map((attachment) => (
          <Attachment key={attachment.path ?? attachment.name} {...attachment} />
        ))}
      </div>
      {cited_by.length > 0 && (
        <div className="row cited">
          {cited_by.map((item) => (
            <MemoryLink key={item.id} item={item} />
          ))}
        </div>
      )}
    </li>
  );
}
