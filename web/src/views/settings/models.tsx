import { type ReactNode, useState } from 'react';
import type { ChatJob } from '../../../../src/vault/settings/local.js';
import { useAction } from '../../api/queries.js';
import { setSetting, useStatus, useVault } from '../../api/vault.js';
import { phrase, t, word } from '../../text/words.js';
import { Activities } from '../../ui/activities.js';
import { Switch } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { TextSetting } from './fields.js';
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

/** The two search models, what they are doing, and what Keepsake does without. */
export function ModelState(): ReactNode {
  return (
    <Loaded query={useStatus()}>
      {({ models, activities, pending_vectors, missing }) => (
        <div className="stack">
          <ul className="lines">
            {(['embedder', 'reranker'] as const).map((job) => (
              <li key={job} className="row spread">
                <span>{word(job)}</span>
                <span className={models[job] ? 'tag good' : 'tag'}>
                  {models[job] ??
                    (activities.some(({ name }) => name.includes(job))
                      ? t('settings.on_its_way')
                      : t('settings.not_in_use'))}
                </span>
              </li>
            ))}
            <li className="row spread">
              <span>{t('settings.search_index')}</span>
              <span className={pending_vectors ? 'tag warn' : 'tag good'}>
                {pending_vectors ? t('settings.n_to_go', { n: pending_vectors }) : t('settings.up_to_date')}
              </span>
            </li>
          </ul>
          <Activities activities={activities} />
          {missing.length > 0 && (
            <ul className="notice stack tight">
              {missing.map((cause) => (
                <li key={cause}>{phrase(cause)}</li>
              ))}
            </ul>
          )}
        </div>
      )}
    </Loaded>
  );
}

export function Models(): ReactNode {
  const { local, shared, device } = useVault();
  const [trials, setTrials] = useState<Trials>({});
  const { run } = useAction();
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
