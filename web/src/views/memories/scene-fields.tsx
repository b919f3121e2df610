import type { ReactNode } from 'react';
import { useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Input, type Labelled, Select, TextArea } from '../../ui/controls.js';

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export function SceneFields({
  bind,
}: {
  bind(field: 'date' | 'domain' | 'cues'): Pick<Labelled, 'value' | 'onChange'>;
}): ReactNode {
  const { domains } = useVault();
  return (
    <div className="pair">
      <TextArea label={t('memories.cues')} hint={t('memories.what_should_bring_it')} {...bind('cues')} />
      <div className="fields">
        <Input label={t('memories.when_it_happened')} type="date" {...bind('date')} />
        <Select
          label={t('memories.domain')}
          {...bind('domain')}
          choices={[
            ['', t('memories.none')],
            ...domains.map((name) => [name, word(name, 'domain')] as const),
          ]}
        />
      </div>
    </div>
  );
}
