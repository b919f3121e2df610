import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, it, onTestFinished } from 'vitest';
import { useTool } from '../support/command.js';
import { startKeepsake } from '../support/keepsake.js';

const PASSWORD = 'a long walk home';

/** The official client, as far as the page on which the person agrees. */
async function knock(url: string) {
  const saved = {};
  const redirectUrl = `${url}/never-opened`;
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: 'Tablet <b>',
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: 'none',
    },
    state: () => 'state-1',
    clientInformation: () => saved.client,
    tokens: () => saved.tokens,
    codeVerifier: () => saved.verifier,
    saveClientInformation: (client) => void Object.assign(saved, { client }),
    saveTokens: (tokens) => void Object.assign(saved, { tokens }),
    saveCodeVerifier: (verifier) => void Object.assign(saved, { verifier }),
    redirectToAuthorization: (page) => void Object.assign(saved, { page }),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { authProvider });
  const first = transport();
  await expect(new Client({ name: 'test', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError);
  const page = await (await fetch(saved.page)).text();
  const answer = (fields: object) =>
    fetch(`${url}/oauth/consent`, {
      method: 'POST',
      redirect: 'manual',
      body: new URLSearchParams({ request: /name="request" value="(\w+)"/.exec(page)?.[1] ?? '', ...fields }),
    });
  return { saved, page, answer, first, transport };
}

it('signs a remote MCP client in with PKCE, into the space that the person chose', async () => {
  const keepsake = await startKeepsake();
  await keepsake.call('password_set', { password: PASSWORD });
  const { saved, page, answer, first, transport } = await knock(keepsake.url);
  expect(page).toContain('Tablet &#60;b&#62;');
  expect((await answer({ decision: 'allow', password: 'a guess' })).status).toBe(401);
  const back = new URL(
    (await answer({ decision: 'allow', password: PASSWORD, space: 'Work' })).headers.get('location')!,
  );
  expect(back.searchParams.get('state')).toBe('state-1');
  const code = back.searchParams.get('code')!;
  const exchange = async (code_verifier: string) =>
    (
      await fetch(`${keepsake.url}/token`, {
        method: 'POST',
        body: new URLSearchParams({
          grant_type: 'authorization_code',
          client_id: saved.client.client_id,
          code,
          code_verifier,
        }),
      })
    ).json();
  expect(await exchange('x'.repeat(43))).toMatchObject({ error: 'invalid_grant' });
  await first.finishAuth(code);
  expect(await exchange(saved.verifier)).toMatchObject({ error: 'invalid_grant' });

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport());
  onTestFinished(() => client.close());
  const { id } = await useTool(client, 'write_scene', { content: 'From the tablet.' });
  expect((await keepsake.call('read_memory', { identifier: id })).space).toBe('work');
  const issued = (await keepsake.call('token_list', {})).tokens.at(-1)!;
  expect(issued).toMatchObject({ name: 'Tablet <b>', role: 'agent' });
  await keepsake.call('token_revoke', { id: issued.id });
  await expect(client.listTools()).rejects.toThrow(UnauthorizedError);
});

it('gives no code without a password, or when the person refuses', async () => {
  const keepsake = await startKeepsake();
  const without = await knock(keepsake.url);
  expect(without.page).toContain('keepsake password');
  expect((await without.answer({ decision: 'allow' })).status).toBe(400);
  await keepsake.call('password_set', { password: PASSWORD });
  const { answer } = await knock(keepsake.url);
  expect((await answer({ decision: 'deny' })).headers.get('location')).toMatch(
    /\?state=state-1&error=access_denied$/,
  );
  expect((await answer({ decision: 'allow', password: PASSWORD })).status).toBe(400);
});
