import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../text/words.js';

interface Props {
  path?: string | undefined;
  name?: string | undefined;
  transcription?: string | undefined;
}

/** A file of the vault, to download and, if it is a picture, to see. */
export function Attachment({ path, name = t('conversations.file'), transcription }: Props): ReactNode {
  const url = path?.startsWith('attachments/')
    ? `/${path.split('/').map(encodeURIComponent).join('/')}`
    : undefined;
  return (
    <div className="attachment">
      {url && /\.(png|jpe?g|gif|webp|avif)$/i.test(url) && (
        <img src={url} alt={transcription ?? name} loading="lazy" />
      )}
      <p className="row unbroken">
        <Paperclip />
        {url ? (
          <a href={url} download={name}>
            {t('common.download_name', { name })}
          </a>
        ) : (
          name
        )}
      </p>
    </div>
  );
}
