import { MessageCirclePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.js';
import { moment } from '../../text/dates.js';
import { t, word } from '../../text/words.js';
import { Button, TextArea } from '../../ui/controls.js';
import { Form } from '../../ui/form.js';
import { Prose } from '../../ui/prose.js';

interface Props {
  remarks: OutputOf<'read_memory'>['annotations'];
  label: string;
  onAdd(text: string): Promise<unknown>;
}

/** Annotations on a memory, or comments on a diary entry. */
export function Remarks({ remarks, label, onAdd }: Props): ReactNode {
  const [text, setText] = useState<string>();
  return (
    <div className="stack">
      {remarks.map(({ id, author, role, time, text }) => (
        <div key={id ?? text} className="inset">
          <p className="facts">
            <b>{author ?? word(role ?? 'user', 'role')}</b>
            {time && moment(time)}
          </p>
          <Prose small text={text} />
        </div>
      ))}
      {text === undefined ? (
        <div className="tools">
          <Button look="quiet" icon={MessageCirclePlus} onClick={() => setText('')}>
            {label}
          </Button>
        </div>
      ) : (
        <Form
          submit={t('memories.add')}
          disabled={!text.trim()}
          onSubmit={() => onAdd(text).then(() => setText(undefined))}
          others={
            <Button look="quiet" onClick={() => setText(undefined)}>
              {t('memories.cancel')}
            </Button>
          }
        >
          <TextArea autoFocus label={label} value={text} onChange={setText} />
        </Form>
      )}
    </div>
  );
}
