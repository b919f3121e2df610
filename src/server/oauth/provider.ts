import { join } from 'node:path';
import {
  InvalidGrantError,
  InvalidTokenError,
  UnsupportedGrantTypeError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type {
  AuthorizationParams,
  OAuthServerProvider,
} from '@modelcontextprotocol/sdk/server/auth/provider.js';
import {
  type OAuthClientInformationFull,
  OAuthClientInformationFullSchema,
} from '@modelcontextprotocol/sdk/shared/auth.js';
import { MINUTE_MS } from '../../base/clock.js';
import { randomName } from '../../base/hash.js';
import { Journal } from '../../base/journal.js';
import { clip, oneLine } from '../../base/text.js';
import type { Services } from '../../operations/operation.js';
import { consentPage, PAGE_HEADERS } from './consent-page.js';

/** A client's request, from when the person sees it until its code is exchanged. */
export interface Asking extends AuthorizationParams {
  id: string;
  clientId: string;
  name: string;
  expires: number;
  /** Set once the person has agreed. */
  grant?: { code: string; space: string; readOnly: boolean };
}

export interface Provider extends OAuthServerProvider {
  open(): Asking[];
  end(asking: Asking): void;
}

const ASKING_MS = 10 * MINUTE_MS;
const KEPT = 100;

/** OAuth ends in an ordinary agent token, named after the client. It lasts until it is revoked. */
export function oauthProvider({ places, vault, tokens, signIn }: Services): Provider {
  const clients = new Journal(
    join(places.state, 'oauth-clients.jsonl'),
    OAuthClientInformationFullSchema,
    KEPT,
  );
  let askings: Asking[] = [];
  const open = (): Asking[] => askings.filter(({ expires }) => expires > vault.clock.now());
  const end = (asking: Asking): void => {
    askings = askings.filter((other) => other !== asking);
  };

  function granted({ client_id }: OAuthClientInformationFull, code: string): Asking {
    const asking = open().find(({ grant, clientId }) => grant?.code === code && clientId === client_id);
    if (asking) return asking;
    throw new InvalidGrantError('This code has been used, or is too old.');
  }

  return {
    open,
    end,
    clientsStore: {
      getClient: (id) => clients.entries.find(({ client_id }) => client_id === id),
      registerClient(given) {
        const client = { ...given, client_id: randomName() };
        clients.append(client);
        return client;
      },
    },
    async authorize({ client_id, client_name }, params, response) {
      const name = clip(oneLine(client_name ?? '') || 'MCP client', 80);
      const asking = {
        ...params,
        id: randomName(32),
        clientId: client_id,
        name,
        expires: vault.clock.now() + ASKING_MS,
      };
      askings = [...open(), asking].slice(-KEPT);
      const { language } = vault.settings;
      response
        .writeHead(200, PAGE_HEADERS)
        .end(
          signIn.hasPassword
            ? consentPage(language, asking)
            : consentPage(language, undefined, 'no_password'),
        );
    },
    challengeForAuthorizationCode: async (client, code) => granted(client, code).codeChallenge,
    async exchangeAuthorizationCode(client, code, _verifier, redirectUri) {
      const asking = granted(client, code);
      end(asking);
      if (!asking.grant || (redirectUri ?? asking.redirectUri) !== asking.redirectUri)
        throw new InvalidGrantError('The redirect_uri differs from that of the request.');
      const { space, readOnly } = asking.grant;
      const { token } = await tokens.create({
        role: 'agent',
        name: asking.name,
        space,
        read_only: readOnly,
        created: vault.now(),
      });
      return { access_token: token, token_type: 'Bearer' };
    },
    exchangeRefreshToken: () =>
      Promise.reject(new UnsupportedGrantTypeError('Tokens do not expire, so none is refreshed.')),
    async verifyAccessToken(token) {
      if (!tokens.callerFor(token)) throw new InvalidTokenError('This token is not known here.');
      return { token, clientId: '', scopes: [] };
    },
  };
}
