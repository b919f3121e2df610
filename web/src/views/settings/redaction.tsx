import type { ReactNode } from 'react';
import { setSetting, useVault } from '../../api/vault.js';
import { t } from '../../text/words.js';
import { Section } from '../../ui/layout.js';
import { ListSetting, SwitchSetting } from './fields.js';

export function Redaction(): ReactNode {
  const { phone_numbers, patterns, exceptions } = useVault().shared.redaction;
  const savePatterns = (kept: string[]): Promise<unknown> =>
    setSetting(
      'redaction.patterns',
      kept.map((pattern) => patterns.find((known) => known.pattern === pattern) ?? pattern),
    );
  return (
    <Section card title={t('settings.secrets')} hint={t('settings.api_keys_passwords_and')}>
      <div className="lines">
        <SwitchSetting
          name="redaction.phone_numbers"
          label={t('settings.also_filter_phone_numbers')}
          value={phone_numbers}
        />
        <ListSetting
          name="redaction.patterns"
          label={t('settings.also_filter_this')}
          hint={t('settings.a_word_or_a')}
          value={patterns.map(({ pattern }) => pattern)}
          save={savePatterns}
        />
        <ListSetting
          name="redaction.exceptions"
          label={t('settings.never_filter_this')}
          hint={t('settings.text_that_only_looks')}
          value={exceptions}
        />
      </div>
    </Section>
  );
}
