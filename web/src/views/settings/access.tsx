import { LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useAction } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { signOut } from '../../shell/session.js';
import { t } from '../../text/words.js';
import { Button, Input } from '../../ui/controls.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { announceFailure } from '../../ui/toasts.js';

export function Access(): ReactNode {
  const { has_password } = useVault();
  const [password, setPassword] = useState('');
  const { run } = useAction();
  return (
    <Section
      card
      title={t('settings.signing_in')}
      action={
        <Button look="quiet" icon={LogOut} onClick={() => signOut().catch(announceFailure)}>
          {t('settings.sign_out')}
        </Button>
      }
      hint={has_password ? t('settings.a_password_is_set') : t('settings.with_a_password_you')}
    >
      <Form
        submit={t('settings.set_the_password')}
        done={t('settings.the_password_is_set')}
        disabled={!password}
        onSubmit={() => call('password_set', { password }).then(() => setPassword(''))}
        others={
          has_password && (
            <Button
              look="quiet"
              onClick={() =>
                run(() => call('password_set', { remove: true }), t('settings.the_password_is_removed'))
              }
            >
              {t('settings.remove_the_password')}
            </Button>
          )
        }
      >
        <Input
          label={t('settings.new_password')}
          hint={t('settings.at_least_8_characters')}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={8}
          value={password}
          onChange={setPassword}
        />
      </Form>
    </Section>
  );
}
