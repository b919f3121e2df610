import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../api/client.js';
import { clock } from '../../text/dates.js';
import { t } from '../../text/words.js';
import { MemoryLink } from '../../ui/memory-list.js';
import { Prose } from '../../ui/prose.js';

type Shown = OutputOf<'conversation_read'>['messages'][number];

function Attachment({
  path,
  name = t('conversations.file'),
  transcription,
}: NonNullable<Shown['attachments']>[number]): ReactNode {
  const url = path?.startsWith('attachments/')
    ? `/${path.split('/').map(encodeURIComponent).join('/')}`
    : undefined;
  if (url && /\.(png|jpe?g|gif|webp|avif)$/i.test(url))
    return <img src={url} alt={transcription ?? name} loading="lazy" />;
  return (
    <p className="row">
      <Paperclip />
      {url ? (
        <a href={url} download={name}>
          {name}
        </a>
      ) : (
        name
      )}
    </p>
  );
}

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
