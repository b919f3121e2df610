import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { KeepsakeError, type OutputOf } from '../../api/client.js';
import { call, useAction } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { failureText } from '../../text/faults.js';
import { t } from '../../text/words.js';
import { Button, Input, Select } from '../../ui/controls.js';
import { useDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { RemoveKey } from './fields.js';

import { ModelOffer } from './model-offer.js';

const PROTOCOLS = [
  ['openai', 'OpenAI Chat Completions'],
  ['anthropic', 'Anthropic Messages'],
  ['responses', 'OpenAI Responses'],
] as const;

function UpstreamForm({
  name: known,
  onChange,
  onClose,
}: {
  name: string;
  onChange(name: string): void;
  onClose(): void;
}): ReactNode {
  const { upstreams } = useVault().local;
  const before = upstreams[known];
  const { url = '', protocol = 'openai' } = before ?? {};
  const draft = useDraft(`upstream ${known}`, { name: known, url, protocol, key: '' }, { secret: true });
  const name = draft.values.name.trim();
  const setting = `upstreams.${name}`;
  const bind = <K extends 'url' | 'protocol' | 'key'>(part: K) => ({
    ...draft.bind(part),
    name: `${setting}.${part}`,
  });

  // The page holds only a hidden form of the key and of a login in the address, so it writes what was changed.
  async function save(): Promise<unknown> {
    const { url, protocol, key } = draft.values;
    if (!before && Object.hasOwn(upstreams, name))
      throw new KeepsakeError('conflict', `${setting}: ${t('settings.that_name_is_taken')}`);
    onChange(name);
    if (!before) return setSetting(setting, { url: url.trim(), protocol, key: key.trim() || undefined });
    for (const [part, text] of Object.entries(draft.changes))
      if (text.trim()) await setSetting(`${setting}.${part}`, text.trim());
  }
  return (
    <FormDialog
      title={known || t('settings.add_an_upstream')}
      submit={t('settings.save')}
      done={t('settings.saved')}
      draft={draft}
      onSubmit={save}
      others={before?.key && <RemoveKey name={`${setting}.key`} />}
      onClose={onClose}
    >
      {!before && (
        <Input
          label={t('settings.name')}
          hint={t('settings.one_word_of_your')}
          required
          pattern="[^.\/\s]+"
          title={t('settings.one_word_of_your')}
          {...draft.bind('name')}
          name={setting}
        />
      )}
      <Input
        label={t('settings.address')}
        type="url"
        required
        placeholder="https://api.example.com/v1"
        {...bind('url')}
      />
      <Select label={t('settings.protocol')} {...bind('protocol')} choices={PROTOCOLS} />
      <Input
        label={t('settings.api_key')}
        type="password"
        autoComplete="off"
        {...bind('key')}
        hint={before?.key ? t('settings.a_key_is_stored') : t('settings.it_stays_on_this')}
      />
    </FormDialog>
  );
}

/** By name. A result holds only for the settings that were `tried`. */
export type Trials = Record<string, OutputOf<'upstream_test'> & { tried: string }>;

export function Upstreams({ trials, onTrial }: { trials: Trials; onTrial(trials: Trials): void }): ReactNode {
  const upstreams = Object.entries(useVault().local.upstreams);
  const { chat_models } = useVault().local;
  const [editing, setEditing] = useState<string>();
  const [removing, setRemoving] = useState<string>();
  const { run, busy } = useAction();
  return (
    <Section
      card
      title={t('settings.upstreams')}
      hint={t('settings.the_chat_services_behind')}
      action={
        <Button icon={Plus} aria-label={t('settings.add_an_upstream')} onClick={() => setEditing('')}>
          {t('settings.add')}
        </Button>
      }
    >
      {upstreams.length === 0 && <p className="inset hint">{t('settings.none_yet_remembering_searching')}</p>}
      <ul className="lines">
        {upstreams.map(([name, upstream]) => {
          const [{ url, key }, tried] = [upstream, JSON.stringify(upstream)];
          const trial = trials[name]?.tried === tried ? trials[name] : undefined;
          return (
            <li key={name} className="stack tight">
              <div className="row">
                <div className="grow">
                  <b>{name}</b> {key && <span className="tag">{t('settings.key_stored')}</span>}
                  <p className="hint">{url}</p>
                </div>
                <div className="row unbroken">
                  <Button
                    busy={busy}
                    onClick={() =>
                      run(async () =>
                        onTrial({ ...trials, [name]: { ...(await call('upstream_test', { name })), tried } }),
                      )
                    }
                  >
                    {t('settings.test')}
                  </Button>
                  <Button
                    look="quiet"
                    icon={Pencil}
                    label={t('settings.edit_name', { name })}
                    onClick={() => setEditing(name)}
                  />
                  <Button
                    look="quiet"
                    icon={Trash2}
                    label={t('settings.remove_item', { item: name })}
                    onClick={() => setRemoving(name)}
                  />
                </div>
              </div>
              <div role="status">
                {trial && (
                  <p className={`notice ${trial.ok ? 'good' : 'bad'}`}>
                    {trial.ok
                      ? t('settings.connected_it_offers_n', { n: trial.models.length })
                      : failureText(trial.message)}
                  </p>
                )}
              </div>{' '}
              {!chat_models.facts && <ModelOffer upstream={name} models={trial?.models ?? []} />}{' '}
            </li>
          );
        })}
      </ul>
      {editing !== undefined && (
        <UpstreamForm
          name={editing}
          onChange={(name) =>
            onTrial(Object.fromEntries(Object.entries(trials).filter(([other]) => other !== name)))
          }
          onClose={() => setEditing(undefined)}
        />
      )}
      {removing && (
        <FormDialog
          danger
          title={t('settings.remove_item', { item: removing })}
          submit={t('settings.remove')}
          onSubmit={() => setSetting(`upstreams.${removing}`)}
          onClose={() => setRemoving(undefined)}
        >
          <p>{t('settings.its_key_is_erased')}</p>
        </FormDialog>
      )}
    </Section>
  );
}
