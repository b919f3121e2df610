import { z } from 'zod';
import { dataFile } from '../../vault/data-file.js';
import type { Settings } from '../../vault/settings/schema.js';

const PHRASES = [
  'title',
  'explanation',
  'space',
  'read_only',
  'password',
  'allow',
  'deny',
  'expired',
  'wait',
  'no_password',
  'wrong',
] as const;
const language = z.record(z.enum(PHRASES), z.string());
const phrases = dataFile('oauth.yaml', z.object({ en: language, zh: language }));

export type Phrase = (typeof PHRASES)[number];

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'",
  'cache-control': 'no-store',
};

const STYLE =
  ':root{color-scheme:light dark}body{font:1rem/1.6 system-ui,sans-serif;max-width:26rem;margin:12vh auto;padding:0 1.2rem}' +
  'h1{font-size:1.4rem}label{display:block;margin:1rem 0}input,button{font:inherit;padding:.4rem .8rem}' +
  'input:not([type=checkbox]){display:block;width:100%;box-sizing:border-box}';

const html = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** An app can call itself anything, so the address that it will be sent to is shown as well. */
export function consentPage(
  lang: Settings['language'],
  asking: { id: string; name: string; redirectUri: string } | undefined,
  notice?: Phrase,
): string {
  const say = (phrase: Phrase): string => html(phrases()[lang][phrase]);
  const form =
    asking &&
    `<p><strong>${html(asking.name)}</strong></p><p>${say('explanation')} <strong>${html(new URL(asking.redirectUri).host || asking.redirectUri)}</strong></p>
<form method="post" action="/oauth/consent"><input type="hidden" name="request" value="${asking.id}">
<label>${say('space')}<input name="space" value="main" required></label>
<label><input type="checkbox" name="read_only"> ${say('read_only')}</label>
<label>${say('password')}<input type="password" name="password" autocomplete="current-password" autofocus></label>
<button name="decision" value="allow">${say('allow')}</button> <button name="decision" value="deny">${say('deny')}</button></form>`;
  return `<!doctype html><html lang="${lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>Keepsake</title><style>${STYLE}</style><main><h1>${say('title')}</h1>${notice ? `<p role="alert">${say(notice)}</p>` : ''}${form ?? ''}</main></html>`;
}
