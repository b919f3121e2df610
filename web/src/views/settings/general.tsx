import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useVault } from '../../api/vault.js';
import { LANGUAGES } from '../../shell/sign-in.js';
import { preferences } from '../../text/preferences.js';
import { t } from '../../text/words.js';
import { Copyable, Select } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { SelectSetting, TextSetting } from './fields.js';

export const TIME_ZONES = Intl.supportedValuesOf('timeZone');

export function General(): ReactNode {
  const { shared, vault } = useVault();
  return (
    <>
      <Section card title={t('settings.you_and_your_vault')} hint={t('settings.these_travel_with_the')}>
        <div className="pair">
          <TextSetting name="names.user" label={t('settings.your_name')} value={shared.names.user} />
          <TextSetting
            name="names.assistant"
            label={t('settings.your_assistants_name')}
            value={shared.names.assistant}
          />
          <SelectSetting
            name="language"
            label={t('settings.language_that_keepsake_writes')}
            value={shared.language}
            choices={LANGUAGES}
          />
          <TextSetting
            name="time_zone"
            label={t('settings.time_zone')}
            value={shared.time_zone}
            options={TIME_ZONES}
          />
        </div>
        <Copyable label={t('settings.your_memory_is_this')} text={vault} />
        <Link to="/welcome">{t('settings.go_through_the_first')}</Link>
      </Section>
      <Section card title={t('settings.in_this_browser')}>
        <div className="pair">
          <Select
            label={t('settings.language_of_the_page')}
            value={preferences.language.use()}
            onChange={preferences.language.set}
            choices={[['', t('settings.as_the_vault')], ...LANGUAGES]}
          />
          <Select
            label={t('settings.theme')}
            value={preferences.theme.use()}
            onChange={preferences.theme.set}
            choices={[
              ['', t('settings.as_the_system')],
              ['light', t('settings.light')],
              ['dark', t('settings.dark')],
            ]}
          />
        </div>
      </Section>
    </>
  );
}
