import { Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { KeepsakeError } from '../../api/client.js';
import { call, useAction, useOperation } from '../../api/queries.js';
import { changeList, changeSetting, removal, setSetting, useVault } from '../../api/vault.js';
import { preferences } from '../../text/preferences.js';
import { t, word } from '../../text/words.js';
import { Button, Input, Select } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { Flower } from '../../ui/flower.js';
import { Form, FormDialog } from '../../ui/form.js';
import { Figures, Section } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { TextSetting } from './fields.js';

function AddName({
  setting,
  label,
  taken,
  onAdd,
}: {
  setting: string;
  label: string;
  taken: string[];
  onAdd(name: string): Promise<unknown>;
}): ReactNode {
  const draft = useDraft(`setting ${setting}`, { name: '' });
  const name = draft.values.name.trim().toLowerCase();
  const plain = (text: string): string => text.replace(/[\s_-]+/g, ' ');
  async function add(): Promise<unknown> {
    const twin = taken.find((other) => plain(other) === plain(name));
    if (twin)
      throw new KeepsakeError(
        'conflict',
        `${setting}: That name counts as the same as "${twin}". Choose another.`,
      );
    return onAdd(name);
  }
  return (
    <Form inline submit={t('settings.add')} disabled={!name} draft={draft} onSubmit={add}>
      <Input
        label={label}
        pattern="\s*[\p{L}\p{N}][\p{L}\p{N} _\-]{0,63}"
        title={t('settings.letters_digits_spaces_and')}
        {...draft.bind('name')}
        name={setting}
      />
    </Form>
  );
}

function RemoveSpace({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const held = useOperation('space_remove', { name });
  const { conversations = 0, sealed = 0 } = held.data ?? {};
  return (
    <FormDialog
      danger
      title={t('settings.remove_item', { item: name })}
      submit={t('settings.remove')}
      done={t('settings.removed')}
      disabled={!held.data || conversations + sealed > 0}
      onSubmit={() => call('space_remove', { name, confirm: true })}
      onClose={onClose}
    >
      <Loaded query={held}>
        {({ records, tokens }) => (
          <>
            <Figures
              figures={[
                [t('common.memories'), records],
                [t('settings.tokens'), tokens],
                [t('common.conversations'), conversations],
              ]}
            />
            <p>{t('settings.its_tokens_are_revoked')}</p>
            {conversations > 0 && (
              <p className="notice">
                {t('settings.forget_its_conversations_first')}{' '}
                <Link to="/conversations" onClick={() => preferences.space.set(name)}>
                  {t('common.conversations')}
                </Link>
              </p>
            )}
            {sealed > 0 && <p className="notice">{t('settings.it_holds_sealed_entries')}</p>}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

export function Spaces(): ReactNode {
  const { spaces, shared } = useVault();
  const [removing, setRemoving] = useState<string>();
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
                <div className="row unbroken">
                  <b className="grow">{space}</b>
                  {space !== 'main' && (
                    <Button
                      look="quiet"
                      icon={Trash2}
                      label={t('settings.remove_item', { item: space })}
                      onClick={() => setRemoving(space)}
                    />
                  )}
                </div>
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
      {removing && <RemoveSpace name={removing} onClose={() => setRemoving(undefined)} />}
      <AddName
        setting="spaces"
        label={t('settings.a_new_space')}
        taken={[...spaces, 'all']}
        onAdd={(name) => setSetting(`spaces.${name}`, { names: {} })}
      />
    </Section>
  );
}

export function Domains(): ReactNode {
  const { domains, shared } = useVault();
  const { run, busy } = useAction();
  const policies = ['normal', 'explicit_only', 'excluded'].map(
    (name) => [name, word(name, 'policy')] as const,
  );
  return (
    <Section card title={t('settings.domains')} hint={t('settings.the_broad_themes_of')}>
      <ul className="lines">
        {domains.map((domain) => {
          const policy = shared.domain_policies[domain] ?? 'normal';
          const [out, back] = removal(domain, shared.domains);
          const byKind = typeof policy === 'object';
          return (
            <li key={domain} className="row unbroken policy">
              <Flower kind="scene" domain={domain} />
              <span className="grow">{word(domain, 'domain')}</span>
              <Select<string>
                bare
                label={t('settings.recall_of_domain', { domain: word(domain, 'domain') })}
                value={byKind ? '' : policy}
                choices={byKind ? [['', t('settings.set_for_each_kind')], ...policies] : policies}
                onChange={(next) =>
                  run(
                    () => changeSetting('domain_policies', (now) => ({ ...Object(now), [domain]: next })),
                    t('settings.saved'),
                  )
                }
              />
              <Button
                look="quiet"
                icon={X}
                label={t('settings.remove_item', { item: domain })}
                busy={busy}
                disabled={!shared.domains.includes(domain)}
                onClick={() =>
                  run(
                    () => changeList('domains', out),
                    t('settings.removed_memories_that_have'),
                    () => changeList('domains', back),
                  )
                }
              />
            </li>
          );
        })}
      </ul>
      <AddName
        setting="domains"
        label={t('settings.a_new_domain')}
        taken={shared.domains}
        onAdd={(name) => changeList('domains', (now) => [...now, name])}
      />
    </Section>
  );
}
