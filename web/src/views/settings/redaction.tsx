import type { ReactNode } from 'react';
import { call, useAction, useOperation } from '../../api/queries.js';
import { changeList, type ListChange, useVault } from '../../api/vault.js';
import { t } from '../../text/words.js';
import { Button } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { ListSetting, SwitchSetting } from './fields.js';

const patternOf = (rule: string | { pattern: string }): string =>
  typeof rule === 'string' ? rule : rule.pattern;

export function Redaction(): ReactNode {
  const { phone_numbers, patterns, exceptions } = useVault().shared.redaction;
  const savePatterns = (change: ListChange): Promise<void> =>
    changeList<(typeof patterns)[number] | string>('redaction.patterns', (now) =>
      change(now.map(patternOf)).map(
        (pattern) => [...now, ...patterns].find((known) => patternOf(known) === pattern) ?? pattern,
      ),
    );
  const { words = [], unknown = [] } = useOperation('filter_list', {}).data ?? {};
  const { run, busy } = useAction();
  async function saveWords(change: ListChange): Promise<void> {
    const now = (await call('filter_list', {})).words;
    const kept = change(now);
    for (const word of kept) if (!now.includes(word)) await call('filter_add', { word });
    for (const word of now) if (!kept.includes(word)) await call('filter_remove', { word });
  }
  async function dropUnknown(): Promise<void> {
    for (const word of unknown) await call('filter_remove', { word });
  }
  return (
    <Section card title={t('settings.secrets')} hint={t('settings.api_keys_passwords_and')}>
      <div className="lines">
        <SwitchSetting
          name="redaction.phone_numbers"
          label={t('settings.also_filter_phone_numbers')}
          value={phone_numbers}
        />
        <ListSetting
          name="word"
          label={t('settings.also_filter_this')}
          hint={t('settings.a_word_or_a')}
          value={words}
          save={saveWords}
        />
        {unknown.length > 0 && (
          <div className="notice row spread">
            {t('settings.n_words_are_unknown', { n: unknown.length })}
            <Button look="quiet" busy={busy} onClick={() => run(dropUnknown, t('settings.removed'))}>
              {t('settings.stop_filtering_them')}
            </Button>
          </div>
        )}
        <ListSetting
          name="redaction.patterns"
          label={t('settings.filter_by_a_pattern')}
          hint={t('settings.a_regular_expression')}
          value={patterns.map(patternOf)}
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
