import { type ReactNode, useState } from 'react';
import type { ChatJob } from '../../../../src/vault/settings/local.js';
import { useAction } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Switch } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { TextSetting } from './fields.js';
import { ModelState } from './model-state.js';
import { type Trials, Upstreams } from './upstreams.js';

const JOBS: ChatJob[] = [
  'router',
  'curator',
  'writer',
  'tagging',
  'relations',
  'volumes',
  'mood',
  'dreams',
  'vision',
];

export function Models(): ReactNode {
  const { local, shared, device } = useVault();
  const [trials, setTrials] = useState<Trials>({});
  const { run } = useAction();
  const [ownModels] = useState(JOBS.some((job) => local.chat_models[job]));
  const options = [
    'off',
    ...Object.keys(local.upstreams).flatMap(
      (name) => trials[name]?.models?.map((model) => `${name}/${model}`) ?? `${name}/`,
    ),
  ];
  return (
    <>
      <Upstreams trials={trials} onTrial={setTrials} />
      <Section card title={t('settings.a_model_for_each')} hint={t('settings.write_upstream_model_or')}>
        <TextSetting
          name="chat_models.default"
          label={word('default', 'job')}
          placeholder="off"
          options={options}
          value={local.chat_models.default}
        />
        <details open={ownModels}>
          <summary>{t('settings.another_model_for_some')}</summary>
          <div className="pair">
            {JOBS.map((job) => (
              <TextSetting
                key={job}
                name={`chat_models.${job}`}
                label={word(job, 'job')}
                placeholder={local.chat_models.default ?? 'off'}
                options={options}
                value={local.chat_models[job]}
              />
            ))}
          </div>
        </details>
        <Switch
          label={t('settings.only_this_machine_runs')}
          hint={t('settings.with_several_machines_this')}
          value={shared.worker === device}
          onChange={(own) => run(() => setSetting('worker', own ? device : undefined))}
        />
      </Section>
      <Section card title={t('settings.search_models')} hint={t('settings.they_run_on_this')}>
        <ModelState />
        {(['embedder', 'reranker'] as const).map((job) => (
          <details key={job}>
            <summary>{t('settings.change_model', { model: word(job) })}</summary>
            <div className="fields">
              <TextSetting
                name={`${job}.model`}
                label={t('settings.model')}
                options={['default', 'off']}
                value={local[job].model}
              />
              <TextSetting
                name={`${job}.url`}
                label={t('settings.address_if_remote')}
                value={local[job].url}
              />
              <TextSetting
                name={`${job}.key`}
                label={t('settings.api_key')}
                type="password"
                placeholder={local[job].key && t('settings.key_stored')}
                value=""
              />
            </div>
          </details>
        ))}
      </Section>
    </>
  );
}
