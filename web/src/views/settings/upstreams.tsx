import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Upstream } from '../../../../src/vault/settings/local.js';
import { KeepsakeError, type OutputOf } from '../../api/client.js';
import { call, useAction } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { phrase, t } from '../../text/words.js';
import { Button, Input, Select } from '../../ui/controls.js';
import { FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';

const PROTOCOLS = [
  ['openai', 'OpenAI Chat Completions'],
  ['anthropic', 'Anthropic Messages'],
  ['responses', 'OpenAI Responses'],
] as const;

function UpstreamForm({ name: known, onClose }: { name: string; onClose(): void }): ReactNode {
  const { upstreams } = useVault().local;
  const before = upstreams[known];
  const [name, setName] = useState(known);
  const [url, setUrl] = useState(before?.url ?? '');
  const [protocol, setProtocol] = useState<Upstream['protocol']>(before?.protocol ?? 'openai');
  const [key, setKey] = useState('');

  // The page holds only a hidden form of the key and of a login in the address, so it writes what was changed.
  async function save(): Promise<unknown> {
    const given = { url: url.trim(), protocol, key: key.trim() || undefined };
    if (!before && Object.hasOwn(upstreams, name))
      throw new KeepsakeError('conflict', t('settings.that_name_is_taken'));
    if (!before) return setSetting(`upstreams.${name}`, given);
    for (const part of ['url', 'protocol', 'key'] as const)
      if (given[part] && given[part] !== before[part])
        await setSetting(`upstreams.${name}.${part}`, given[part]);
  }
  return (
    <FormDialog
      title={known || t('settings.add_an_upstream')}
      submit={t('settings.save')}
      done={t('settings.saved')}
      onSubmit={save}
      onClose={onClose}
    >
      {!before && (
        <Input
          label={t('settings.name')}
          hint={t('settings.one_word_of_your')}
          required
          pattern="[^.\/\s]+"
          value={name}
          onChange={setName}
        />
      )}
      <Input
        label={t('settings.address')}
        type="url"
        required
        placeholder="https://api.example.com/v1"
        value={url}
        onChange={setUrl}
      />
      <Select label={t('settings.protocol')} value={protocol} onChange={setProtocol} choices={PROTOCOLS} />
      <Input
        label={t('settings.api_key')}
        type="password"
        autoComplete="off"
        value={key}
        onChange={setKey}
        hint={before?.key ? t('settings.a_key_is_stored') : t('settings.it_stays_on_this')}
      />
    </FormDialog>
  );
}

export type Trials = Record<string, OutputOf<'upstream_test'>>;

export function Upstreams({ trials, onTrial }: { trials: Trials; onTrial(trials: Trials): void }): ReactNode {
  const upstreams = Object.entries(useVault().local.upstreams);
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
        {upstreams.map(([name, { url, key }]) => {
          const trial = Object.hasOwn(trials, name) ? trials[name] : undefined;
          return (
            <li key={name} className="stack tight">
              <div className="row">
                <div className="grow">
                  <b>{name}</b> {key && <span className="tag">{t('settings.key_stored')}</span>}
                  <p className="hint">{url}</p>
                </div>
                <Button
                  busy={busy}
                  onClick={() =>
                    run(async () => onTrial({ ...trials, [name]: await call('upstream_test', { name }) }))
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
              <div role="status">
                {trial && (
                  <p className={`notice ${trial.ok ? 'good' : 'bad'}`}>
                    {trial.ok
                      ? t('settings.connected_it_offers_n', { n: trial.models.length })
                      : phrase(trial.message)}
                  </p>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      {editing !== undefined && <UpstreamForm name={editing} onClose={() => setEditing(undefined)} />}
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
