import type { ReactNode } from 'react';
import { useVault } from '../../api/vault.js';
import { t } from '../../text/words.js';
import { Section } from '../../ui/layout.js';
import { ListSetting, SwitchSetting } from '../settings/fields.js';

export function Routing(): ReactNode {
  const { routing } = useVault().shared;
  return (
    <>
      <p className="hint">{t('lab.before_anything_is_searched')}</p>
      <div className="pair">
        <Section card title={t('lab.stay_silent_for')} hint={t('lab.small_talk_that_needs')}>
          <ListSetting
            name="routing.skip"
            label={t('lab.an_example_to_skip')}
            placeholder={t('lab.such_as_back_in')}
            value={routing.skip}
          />
        </Section>
        <Section card title={t('lab.always_search_for')} hint={t('lab.words_that_look_slight')}>
          <ListSetting
            name="routing.recall"
            label={t('lab.an_example_to_recall')}
            placeholder={t('lab.such_as_the_usual')}
            value={routing.recall}
          />
        </Section>
      </div>
      <div className="card">
        <SwitchSetting
          name="routing.built_in"
          label={t('lab.also_use_the_built')}
          hint={t('lab.greetings_thanks_and_the')}
          value={routing.built_in}
        />
      </div>
    </>
  );
}
