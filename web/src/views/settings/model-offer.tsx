import type { ReactNode } from 'react';
import { call, useOperation } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Input } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Form } from '../../ui/form.js';

/** Offers a connected upstream for facts and Events. Nothing calls it until the person accepts. */
export function ModelOffer({ upstream, models }: { upstream: string; models: readonly string[] }): ReactNode {
  const draft = useDraft(`model of ${upstream}`, { model: '' });
  const { data: cost } = useOperation('model_use', {});
  if (!cost) return null;
  return (
    <div className="inset stack tight">
      <p className="hint">
        {t('settings.a_chat_model_words', {
          tokens: cost.tokens.facts + cost.tokens.events,
          daily: cost.daily_tokens,
        })}
      </p>
      <Form
        inline
        submit={t('settings.use_for_facts_and')}
        done={t('settings.saved')}
        draft={draft}
        onSubmit={() => call('model_use', { model: `${upstream}/${draft.values.model.trim()}` })}
      >
        <Input
          label={t('settings.a_model_of_name', { name: upstream })}
          required
          options={models}
          autoComplete="off"
          {...draft.bind('model')}
        />
      </Form>
    </div>
  );
}
