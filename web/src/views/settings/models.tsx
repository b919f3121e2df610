import { type ReactNode, useState } from 'react';
import type { ChatJob } from '../../../../src/vault/settings/local.js';
import { useAction } from '../../api/queries.js';
import { setSetting, useVault } from '../../api/vault.js';
import { t, word } from '../../text/words.js';
import { Switch } from '../../ui/controls.js';
import { Section } from '../../ui/layout.js';
import { RemoveKey, TextSetting } from './fields.js';
import { ModelState } from './model-state.js';
import { type Trials, Upstreams } from './upstreams.js';

const JOBS: ChatJob[] = [
  'facts',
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

/** The model of one job. */
function JobSetting({
  job,
  ...rest
}: {
  job: ChatJob | 'default';
  placeholder: string;
  options: string[];
}): ReactNode {
  const { upstreams, chat_models } = useVault().local;
  function check(model: string): string | undefined {
    const [, upstream = ''] = /^([^/]+)\/./.exec(model) ?? [];
    if (model === '' || model === 'off' || Object.hasOwn(upstreams, upstream)) return undefined;
    const names = Object.keys(upstreams);
    return names.length > 0
      ? t('settings.begin_it_with_an', { examples: names.map((name) => `${name}/…`).join(', ') })
      : t('settings.add_an_upstream_first');
  }
  const value = chat_models[job];
  const stranded = check(value ?? '') && t('settings.its_upstream_is_not');
  return (
    <TextSetting
      name={`chat_models.${job}`}
      label={word(job, 'job')}
      hint={stranded}
      {...{ value, check, ...rest }}
    />
  );
}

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
        <JobSetting job="default" placeholder="off" options={options} />
        <details open={ownModels}>
          <summary>{t('settings.another_model_for_some')}</summary>
          <div className="pair">
            {JOBS.map((job) => (
              <JobSetting
                key={job}
                job={job}
                placeholder={(job !== 'facts' && local.chat_models.default) || 'off'}
                options={options}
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
            {local[job].key && <RemoveKey name={`${job}.key`} />}
          </details>
        ))}
      </Section>
    </>
  );
}
