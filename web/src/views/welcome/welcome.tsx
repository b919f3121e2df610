import { type MouseEvent, type ReactNode, type Ref, useRef } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { setSetting, useStatus, useVault } from '../../api/vault.js';
import { welcomed } from '../../shell/shell.js';
import { LANGUAGES } from '../../shell/sign-in.js';
import { preferences } from '../../text/preferences.js';
import { locale, t } from '../../text/words.js';
import { Chips, Input } from '../../ui/controls.js';
import { hasDraft, useDraft } from '../../ui/draft.js';
import { Sprig } from '../../ui/flower.js';
import { Form } from '../../ui/form.js';
import { Figures, Section, useTitle } from '../../ui/layout.js';
import { Connect } from '../settings/connect.js';
import { TIME_ZONES } from '../settings/general.js';
import { ModelState } from '../settings/model-state.js';
import { Sync } from '../settings/sync.js';
import { Import } from '../settings/transfer.js';
import { introduced, Join } from './join.js';

/** A vault that nobody has named or filled takes this browser's language and zone. Any other keeps its own. */
function useIntroductions() {
  const { empty, shared, vault } = useVault();
  const { names, time_zone } = shared;
  const isNew = introduced.use() !== vault && empty && !names.user && !names.assistant;
  const proposed = isNew
    ? { language: locale.language, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone }
    : {};
  const draft = useDraft('introductions', {
    'names.user': names.user ?? '',
    'names.assistant': names.assistant ?? '',
    time_zone: proposed.time_zone ?? time_zone,
  });
  async function save(): Promise<void> {
    for (const [key, value] of Object.entries({ ...proposed, ...draft.changes }))
      await setSetting(key, value?.trim() || undefined);
    introduced.set(vault);
  }
  return { draft, save };
}

function Introductions({ form, onSaved }: { form: Ref<HTMLFormElement>; onSaved(): void }): ReactNode {
  const { draft, save } = useIntroductions();
  const { empty } = useVault();
  return (
    <>
      {empty && (
        <Link className="button" to="/welcome/join">
          {t('welcome.i_already_have_a')}
        </Link>
      )}
      <Section card title={t('welcome.first_the_two_of')} hint={t('welcome.so_that_i_and')}>
        <Form ref={form} submit={t('welcome.continue')} draft={draft} onSubmit={() => save().then(onSaved)}>
          <Chips
            label={t('common.language')}
            value={locale.language}
            onChange={preferences.language.set}
            choices={LANGUAGES}
          />
          <div className="fields">
            <Input label={t('welcome.your_name')} autoComplete="given-name" {...draft.bind('names.user')} />
            <Input
              label={t('welcome.your_assistants_name')}
              autoComplete="off"
              {...draft.bind('names.assistant')}
            />
          </div>
          <Input
            label={t('welcome.time_zone')}
            hint={t('welcome.it_decides_when_a')}
            required
            options={TIME_ZONES}
            {...draft.bind('time_zone')}
          />
        </Form>
      </Section>
    </>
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
    { path: '', name: t('welcome.names'), View: undefined },
    { path: 'history', name: t('welcome.history'), View: Import },
    { path: 'models', name: t('welcome.models'), View: Readiness },
    { path: 'connect', name: t('welcome.connect'), View: Connect },
    { path: 'sync', name: t('welcome.sync'), View: Sync },
  ];
  const at = Math.max(
    0,
    steps.findIndex(({ path }) => path === step),
  );
  const [View, next] = [steps[at]?.View, steps[at + 1]];
  const [navigate, form, destination] = [
    useNavigate(),
    useRef<HTMLFormElement>(null),
    useRef<string>(undefined),
  ];
  const finish = (): void => welcomed.set(vault);
  /** What was typed in the first step is saved on any way out of it. */
  const leave =
    (to: string) =>
    (event: MouseEvent): void => {
      if (!form.current || !(hasDraft('introductions') || preferences.language.get())) return;
      event.preventDefault();
      destination.current = to;
      form.current.requestSubmit();
    };
  function goOn(): void {
    void navigate(destination.current ?? '/welcome/history');
    destination.current = undefined;
  }
  const isJoining = step === 'join';
  useTitle(t('welcome.welcome'));
  return (
    <div className="page welcome">
      <header>
        <Sprig />
        <h1>{t('welcome.welcome_to_keepsake')}</h1>
        <p className="lead">{t('welcome.a_few_small_steps')}</p>
      </header>
      {isJoining ? (
        <Join />
      ) : (
        <>
          <ol className="steps" aria-label={t('welcome.steps')}>
            {steps.map(({ path, name }, i) => (
              <li key={path} data-reached={i <= at}>
                <Link
                  to={`/welcome/${path}`}
                  onClick={leave(`/welcome/${path}`)}
                  aria-current={i === at ? 'step' : undefined}
                >
                  {name}
                </Link>
              </li>
            ))}
          </ol>
          {View ? <View /> : <Introductions form={form} onSaved={goOn} />}
          <div className="row spread">
            {next ? (
              <Link
                className="button quiet"
                to="/"
                onClick={(event) => {
                  finish();
                  leave('/')(event);
                }}
              >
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
        </>
      )}
    </div>
  );
}
