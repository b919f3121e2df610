import type { ReactNode } from 'react';
import { useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Section } from '../../ui/layout.js';
import { SelectSetting, SwitchSetting, TextSetting } from './fields.js';

/** Any other switch gives agents tools. */
const BY_ITSELF = [
  'arc_filing',
  'relation_linker',
  'relations_auto_accept',
  'association',
  'write_context',
  'mood',
  'dreams',
  'dream_morning',
];

export function Features(): ReactNode {
  const { features, gateway, events, recall, passages } = useVault().shared;
  const switches = (byItself: boolean): ReactNode =>
    Object.entries(features)
      .filter(([name]) => BY_ITSELF.includes(name) === byItself)
      .map(([name, on]) => (
        <SwitchSetting key={name} name={`features.${name}`} label={word(name, 'feature')} value={on} />
      ));
  return (
    <>
      <Section
        card
        title={t('settings.what_your_assistant_may')}
        hint={t('settings.you_yourself_can_always')}
      >
        <div className="lines">{switches(false)}</div>
      </Section>
      <Section card title={t('settings.what_happens_by_itself')}>
        <div className="lines">
          <SwitchSetting
            name="events.automatic"
            label={t('settings.turn_quiet_conversations_into')}
            value={events.automatic}
          />
          <SwitchSetting
            name="events.tagging"
            label={t('settings.give_new_memories_a')}
            value={events.tagging}
          />
          {switches(true)}
        </div>
        <div className="fields">
          <TextSetting
            name="events.quiet_minutes"
            label={t('settings.minutes_of_quiet_before')}
            value={events.quiet_minutes}
          />
          <TextSetting
            name="events.nightly_at"
            label={t('settings.time_of_the_nightly')}
            value={events.nightly_at}
          />
          <TextSetting
            name="events.daily_tokens"
            label={t('settings.tokens_a_day_at')}
            value={events.daily_tokens}
          />
        </div>
      </Section>
      <Section card title={t('settings.in_a_chat')}>
        <div className="lines">
          <SwitchSetting
            name="gateway.current_time"
            label={t('settings.tell_the_model_the')}
            value={gateway.current_time}
          />
          <SwitchSetting
            name="gateway.tools"
            label={t('settings.give_the_model_memory')}
            value={gateway.tools}
          />
          <SwitchSetting
            name="recall.excerpts"
            label={t('settings.also_recall_passages_of')}
            value={recall.excerpts}
          />
          <SwitchSetting
            name="passages.enabled"
            label={t('settings.search_long_memories_part')}
            value={passages.enabled}
          />
        </div>
        <div className="fields">
          <TextSetting
            name="recall.max_cards"
            label={t('settings.cards_in_a_turn')}
            value={recall.max_cards}
          />
          <TextSetting
            name="recall.cooldown_turns"
            label={t('settings.turns_before_a_card')}
            value={recall.cooldown_turns}
          />
          <SelectSetting
            name="gateway.images"
            label={t('settings.images')}
            value={gateway.images}
            choices={[
              ['off', t('settings.pass_them_on')],
              ['eyes', t('settings.read_them_to_the')],
              ['background', t('settings.read_them_afterwards')],
            ]}
          />
        </div>
      </Section>
    </>
  );
}
