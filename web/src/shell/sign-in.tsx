import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { whenBack } from '../api/client.js';
import { preferences } from '../text/preferences.js';
import { locale, t } from '../text/words.js';
import { Chips, Copyable, Input } from '../ui/controls.js';
import { Sprig } from '../ui/flower.js';
import { Form } from '../ui/form.js';
import { useTitle } from '../ui/layout.js';
import { Fault, Loaded } from '../ui/states.js';
import { readSession, signIn } from './session.js';

export const LANGUAGES = [
  ['en', 'English'],
  ['zh', '中文'],
] as const;

export function SignIn({ refusal }: { refusal: unknown }): ReactNode {
  const [password, setPassword] = useState('');
  const session = useQuery({ queryKey: ['session'], queryFn: () => whenBack(readSession) });
  useTitle(t('common.sign_in'));
  return (
    <main className="gate">
      <Sprig />
      <h1>Keepsake</h1>
      <p className="lead">{t('common.a_place_for_what')}</p>
      <div className="card stack">
        <Fault error={refusal} />
        <Loaded query={session}>
          {({ has_password }) =>
            has_password ? (
              <Form submit={t('common.sign_in')} onSubmit={() => signIn({ password })}>
                <Input
                  label={t('common.password')}
                  type="password"
                  autoComplete="current-password"
                  required
                  value={password}
                  onChange={setPassword}
                />
              </Form>
            ) : (
              <>
                <p>{t('common.run_this_on_the')}</p>
                <Copyable label={t('common.in_a_terminal')} text="keepsake open" />
                <p className="hint">{t('common.once_inside_you_can')}</p>
              </>
            )
          }
        </Loaded>
      </div>
      <Chips
        label={t('common.language')}
        value={locale.language}
        onChange={preferences.language.set}
        choices={LANGUAGES}
      />
    </main>
  );
}
