import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { call, refresh, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { day } from '../../text/dates.js';
import { preferences } from '../../text/preferences.js';
import { t, word } from '../../text/words.js';
import { Button, Chips, Copyable, Input, Select } from '../../ui/controls.js';
import { Form, FormDialog } from '../../ui/form.js';
import { Section } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';

const HOSTS = [
  ['claude-code', 'Claude Code'],
  ['claude-desktop', 'Claude Desktop'],
  ['codex', 'Codex'],
  ['cursor', 'Cursor'],
  ['dsh', 'DSH'],
] as const;

/** One argument for a shell. Windows paths are known by their backslashes. */
function quoted(text: string): string {
  if (/^[\w./:-]+$/.test(text)) return text;
  return /^\w:\\|^\\\\/.test(text) ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Tokens are not in the vault, so no change of a file tells that one was revoked. */
const useTokens = () => useOperation('token_list', {}, { everyMs: 5000 });

function NewToken({ space, children }: { space: string; children(token: string): ReactNode }): ReactNode {
  const [name, setName] = useState('');
  const [made, setMade] = useState<{ id: string; token: string }>();
  const tokens = useTokens().data?.tokens;
  async function make(): Promise<void> {
    setMade(await call('token_create', { name, space }));
    await refresh();
  }
  if (made && tokens?.some(({ id }) => id === made.id))
    return (
      <>
        {children(made.token)}
        <p className="hint">{t('settings.copy_the_token_now')}</p>
      </>
    );
  return (
    <Form inline submit={t('settings.make_its_token')} onSubmit={make}>
      <Input
        label={t('settings.what_is_the_app')}
        name="name"
        maxLength={100}
        value={name}
        onChange={setName}
      />
    </Form>
  );
}

export function Connect(): ReactNode {
  const { command, vault, home, spaces, local, on_demand } = useVault();
  const [way, setWay] = useState<'chat' | 'agent' | 'mcp'>('chat');
  const [host, setHost] = useState<(typeof HOSTS)[number][0]>('claude-code');
  const [space, setSpace] = useState(preferences.space.get() || 'main');
  const inSpace = space === 'main' ? [] : ['--space', space];
  const stdio = {
    command: command[0],
    args: [...command.slice(1), 'mcp', ...inSpace],
    env: { KEEPSAKE_VAULT: vault, KEEPSAKE_HOME: home },
  };
  const passing = on_demand && <p className="notice">{t('settings.this_address_lasts_only')}</p>;

  return (
    <Section card title={t('settings.connect_a_chat_app')}>
      <Chips
        label={t('settings.what_to_connect')}
        value={way}
        onChange={setWay}
        choices={[
          ['chat', t('settings.chat_app')],
          ['agent', t('settings.coding_agent')],
          ['mcp', t('settings.any_mcp_client')],
        ]}
      />
      {spaces.length > 1 && (
        <Select
          label={t('common.space')}
          value={space}
          onChange={setSpace}
          choices={spaces.map((name) => [name, name])}
        />
      )}
      {way === 'chat' && (
        <>
          <p>{t('settings.in_your_chat_app')}</p>
          {passing}
          <Copyable label={t('settings.api_address')} text={`${location.origin}/v1`} />
          <NewToken key={space} space={space}>
            {(token) => <Copyable label={t('settings.api_key')} text={token} />}
          </NewToken>
          {Object.keys(local.upstreams).length === 0 && (
            <p className="hint">
              {t('settings.keepsake_also_needs_to')}{' '}
              <Link to="/settings/models">{t('settings.add_an_upstream')}</Link>
            </p>
          )}
        </>
      )}
      {way === 'agent' && (
        <>
          <Select label={t('settings.agent')} value={host} onChange={setHost} choices={HOSTS} />
          <Copyable
            label={t('settings.run_this_in_a')}
            text={[...command, 'setup', host, '--vault', vault, '--space', space].map(quoted).join(' ')}
          />
        </>
      )}
      {way === 'mcp' && (
        <>
          <Copyable
            label={t('settings.for_a_client_on')}
            text={JSON.stringify({ mcpServers: { keepsake: stdio } }, null, 2)}
          />
          <Copyable label={t('settings.or_over_http_with')} text={`${location.origin}/mcp`} />
          {passing}
          <NewToken key={space} space={space}>
            {(token) => <Copyable label={t('settings.header')} text={`Authorization: Bearer ${token}`} />}
          </NewToken>
        </>
      )}
    </Section>
  );
}

export function Tokens(): ReactNode {
  const query = useTokens();
  const [ending, setEnding] = useState<{ id: string; name: string }>();
  return (
    <Section card title={t('settings.tokens')}>
      <Loaded query={query}>
        {({ tokens }) =>
          tokens.length === 0 ? (
            <p className="hint">{t('settings.no_app_has_a')}</p>
          ) : (
            <ul className="lines">
              {tokens.map(({ id, name, role, space, created }) => (
                <li key={id} className="row">
                  <div className="grow">
                    <b>{name || t('settings.without_a_name')}</b>
                    <p className="facts">
                      <span>{word(role, 'role')}</span>
                      <span>{space}</span>
                      {day(created)}
                    </p>
                  </div>
                  <Button
                    look="quiet"
                    onClick={() => setEnding({ id, name: name || t('settings.without_a_name') })}
                  >
                    {t('settings.revoke')}
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {ending && (
        <FormDialog
          danger
          title={ending.name}
          submit={t('settings.revoke')}
          done={t('settings.revoked')}
          onSubmit={() => call('token_revoke', { id: ending.id })}
          onClose={() => setEnding(undefined)}
        >
          <p>{t('settings.whatever_uses_this_token')}</p>
        </FormDialog>
      )}
    </Section>
  );
}
