import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { setSetting, useStatus, useVault } from '../../api/vault.js';
import { welcomed } from '../../shell/shell.js';
import { LANGUAGES } from '../../shell/sign-in.js';
import { preferences } from '../../text/preferences.js';
import { locale, t } from '../../text/words.js';
import { Chips, Input } from '../../ui/controls.js';
import { Sprig } from '../../ui/flower.js';
import { Form } from '../../ui/form.js';
import { Figures, Section, useTitle } from '../../ui/layout.js';
import { Connect } from '../settings/connect.js';
import { TIME_ZONES } from '../settings/general.js';
import { ModelState } from '../settings/model-state.js';
import { Sync } from '../settings/sync.js';
import { Import } from '../settings/transfer.js';

function Introductions(): ReactNode {
  const { names, time_zone } = useVault().shared;
  const [user, setUser] = useState(names.user ?? '');
  const [assistant, setAssistant] = useState(names.assistant ?? '');
  const [zone, setZone] = useState(names.user ? time_zone : Intl.DateTimeFormat().resolvedOptions().timeZone);
  const navigate = useNavigate();
  async function save(): Promise<void> {
    const settings = {
      time_zone: zone,
      language: locale.language,
      'names.user': user,
      'names.assistant': assistant,
    };
    for (const [key, value] of Object.entries(settings)) await setSetting(key, value.trim() || undefined);
    void navigate('/welcome/history');
  }
  return (
    <Section card title={t('welcome.first_the_two_of')} hint={t('welcome.so_that_i_and')}>
      <Form submit={t('welcome.continue')} onSubmit={save}>
        <Chips
          label={t('common.language')}
          value={locale.language}
          onChange={preferences.language.set}
          choices={LANGUAGES}
        />
        <div className="fields">
          <Input label={t('welcome.your_name')} autoComplete="given-name" value={user} onChange={setUser} />
          <Input
            label={t('welcome.your_assistants_name')}
            autoComplete="off"
            value={assistant}
            onChange={setAssistant}
          />
        </div>
        <Input
          label={t('welcome.time_zone')}
          hint={t('welcome.it_decides_when_a')}
          required
          options={TIME_ZONES}
          value={zone}
          onChange={setZone}
        />
      </Form>
    </Section>
  );
}

function Readiness(): ReactNode {
  const { records = 0, messages = 0 } = useStatus().data ?? {};
  return (
    <Section card title={t('welcome.getting_ready_to_remember')} hint={t('welcome.two_small_models_are')}>
      <Figures
        figures={[
          [t('common.memories'), records],
          [t('welcome.messages'), messages],
        ]}
      />
      <ModelState />
    </Section>
  );
}

export default function Welcome(): ReactNode {
  const { step = '' } = useParams();
  const { vault } = useVault();
  const steps = [
    { path: '', name: t('welcome.names'), View: Introductions },
    { path: 'history', name: t('welcome.history'), View: Import },
    { path: 'models', name: t('welcome.models'), View: Readiness },
    { path: 'connect', name: t('welcome.connect'), View: Connect },
    { path: 'sync', name: t('welcome.sync'), View: Sync },
  ];
  const at = Math.max(
    0,
    steps.findIndex(({ path }) => path === step),
  );
  const [View = Introductions, next] = [steps[at]?.View, steps[at + 1]];
  const finish = (): void => welcomed.set(vault);
  useTitle(t('welcome.welcome'));
  return (
    <div className="page welcome">
      <header>
        <Sprig />
        <h1>{t('welcome.welcome_to_keepsake')}</h1>
        <p className="lead">{t('welcome.a_few_small_steps')}</p>
      </header>
      <ol className="steps" aria-label={t('welcome.steps')}>
        {steps.map(({ path, name }, i) => (
          <li key={path} data-reached={i <= at}>
            <Link to={`/welcome/${path}`} aria-current={i === at ? 'step' : undefined}>
              {name}
            </Link>
          </li>
        ))}
      </ol>
      <View />
      <div className="row spread">
        {next ? (
          <Link className="button quiet" to="/" onClick={finish}>
            {t('welcome.leave_the_rest_for')}
          </Link>
        ) : (
          <span />
        )}
        {next && at > 0 && (
          <Link className="button primary" to={`/welcome/${next.path}`}>
            {t('welcome.continue')}
          </Link>
        )}
        {!next && (
          <Link className="button primary" to="/" onClick={finish}>
            {t('welcome.open_my_memory')}
          </Link>
        )}
      </div>
    </div>
  );
}
