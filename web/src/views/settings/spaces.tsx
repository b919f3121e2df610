import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Button, Input, Select } from '../../ui/controls.js';
import { Flower } from '../../ui/flower.js';
import { Section } from '../../ui/layout.js';
import { TextSetting } from './fields.js';

function AddName({
  label,
  taken,
  onAdd,
}: {
  label: string;
  taken: string[];
  onAdd(name: string): Promise<unknown>;
}): ReactNode {
  const [typed, setTyped] = useState('');
  const { run, busy } = useAction();
  const name = typed.trim().toLowerCase();
  return (
    <form
      className="row ends"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => onAdd(name).then(() => setTyped('')));
      }}
    >
      <Input
        label={label}
        pattern="\s*[\p{L}\p{N}][\p{L}\p{N} _\-]{0,63}"
        title={t('settings.letters_digits_spaces_and')}
        value={typed}
        onChange={setTyped}
      />
      <Button type="submit" busy={busy} disabled={!name || taken.includes(name)}>
        {t('settings.add')}
      </Button>
    </form>
  );
}

export function Spaces(): ReactNode {
  const { spaces, shared } = useVault();
  return (
    <Section card title={t('settings.spaces')} hint={t('settings.a_space_keeps_one')}>
      <ul className="lines">
        {spaces.map((space) => {
          const [key, names] =
            space === 'main'
              ? ['names', shared.names]
              : [`spaces.${space}.names`, shared.spaces[space]?.names];
          return (
            <li key={space}>
              <fieldset className="fields named" aria-label={space}>
                <b>{space}</b>
                <TextSetting
                  name={`${key}.user`}
                  label={t('settings.your_name')}
                  placeholder={shared.names.user}
                  value={names?.user}
                />
                <TextSetting
                  name={`${key}.assistant`}
                  label={t('settings.your_assistants_name')}
                  value={names?.assistant}
                />
              </fieldset>
            </li>
          );
        })}
      </ul>
      <AddName
        label={t('settings.a_new_space')}
        taken={[...spaces, 'all']}
        onAdd={(name) => setSetting(`spaces.${name}`, { names: {} })}
      />
    </Section>
  );
}

export function Domains(): ReactNode {
  const { domains, shared } = useVault();
  const { run } = useAction();
  const policies = ['normal', 'explicit_only', 'excluded'].map(
    (name) => [name, word(name, 'policy')] as const,
  );
  return (
    <Section card title={t('settings.domains')} hint={t('settings.the_broad_themes_of')}>
      <ul className="lines">
        {domains.map((domain) => {
          const policy = shared.domain_policies[domain] ?? 'normal';
          const byKind = typeof policy === 'object';
          return (
            <li key={domain} className="row unbroken">
              <Flower kind="scene" domain={domain} />
              <span className="grow">{word(domain, 'domain')}</span>
              <Select<string>
                bare
                label={t('settings.recall_of_domain', { domain: word(domain, 'domain') })}
                value={byKind ? '' : policy}
                choices={byKind ? [['', t('settings.set_for_each_kind')], ...policies] : policies}
                onChange={(next) =>
                  run(
                    () => setSetting('domain_policies', { ...shared.domain_policies, [domain]: next }),
                    t('settings.saved'),
                  )
                }
              />
              <Button
                look="quiet"
                icon={X}
                label={t('settings.remove_item', { item: domain })}
                disabled={!shared.domains.includes(domain)}
                onClick={() =>
                  run(
                    () =>
                      setSetting(
                        'domains',
                        shared.domains.filter((other) => other !== domain),
                      ),
                    t('settings.removed_memories_that_have'),
                  )
                }
              />
            </li>
          );
        })}
      </ul>
      <AddName
        label={t('settings.a_new_domain')}
        taken={shared.domains}
        onAdd={(name) => setSetting('domains', [...shared.domains, name])}
      />
    </Section>
  );
}
