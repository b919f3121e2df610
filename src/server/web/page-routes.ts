import { join } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { KeepsakeError } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import { randomName } from '../../base/hash.js';
import { PACKAGE_ROOT } from '../../base/places.js';
import type { Services } from '../../operations/operation.js';
import { readAttachment } from '../../vault/attachments.js';

const BUILT = join(PACKAGE_ROOT, 'web', 'dist');
const PLACES =
  `welcome about memories conversations arcs diary review todos resume lab settings health garden`.split(' ');
const anyone = { config: { access: 'public', early: true } } as const;

const IMAGE_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
]);
const ASSET_TYPES = new Map([
  ['js', 'text/javascript; charset=utf-8'],
  ['css', 'text/css; charset=utf-8'],
  ['woff2', 'font/woff2'],
  ['svg', 'image/svg+xml'],
  ['txt', 'text/plain; charset=utf-8'],
]);

const endingOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** The nonce is for the one style sheet that the editor makes. */
const policy = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

export function sendPage(reply: FastifyReply): FastifyReply {
  const page = readIfPresent(join(BUILT, 'index.html'));
  if (!page) throw new KeepsakeError('unavailable', 'The web app is not built. Run "npm run build".');
  const nonce = randomName(26);
  return reply
    .type('text/html; charset=utf-8')
    .header('content-security-policy', policy(nonce))
    .send(page.toString().replace('STYLE_NONCE', nonce));
}

/** The app's page and assets, which hold nothing private, and the vault's attachments. */
export function pageRoutes(app: FastifyInstance, { vault }: Services): void {
  app.addHook('onRequest', async (_request, reply) => {
    reply.headers({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
    });
  });

  for (const url of ['/', ...PLACES.flatMap((place) => [`/${place}`, `/${place}/*`])])
    app.get(url, anyone, (_request, reply) => sendPage(reply));

  app.get<{ Params: { name: string } }>('/assets/:name', anyone, ({ params: { name }, headers }, reply) => {
    const type = /^\w[\w.-]*$/.test(name) ? ASSET_TYPES.get(endingOf(name)) : undefined;
    const file = join(BUILT, 'assets', name);
    const packed = type && /\bgzip\b/.test(headers['accept-encoding'] ?? '') && readIfPresent(`${file}.gz`);
    const bytes = packed || (type && readIfPresent(file));
    if (!type || !bytes) throw new KeepsakeError('not_found', 'There is no such asset. Reload the page.');
    if (packed) reply.header('content-encoding', 'gzip');
    // An asset's name holds the hash of its content.
    return reply
      .headers({ 'cache-control': 'public, max-age=31536000, immutable', vary: 'accept-encoding' })
      .type(type)
      .send(bytes);
  });

  app.get<{ Params: { '*': string } }>(
    '/attachments/*',
    { config: { embedded: true } },
    ({ params }, reply) => {
      const path = `attachments/${params['*']}`;
      // Markdown there is a record, which is read filtered, and may be sealed.
      const plain = !/(^|[\\/])\./.test(path) && /\.(?!md$|markdown$)[a-z0-9]+$/i.test(path);
      const bytes = plain ? readAttachment(vault, path) : undefined;
      if (!bytes) throw new KeepsakeError('not_found', `${path} is not on this machine.`);
      // Whatever could hold a script, such as HTML or SVG, is only ever a download.
      const image = IMAGE_TYPES.get(endingOf(path));
      if (!image) reply.header('content-disposition', 'attachment');
      return reply
        .type(image ?? 'application/octet-stream')
        .header('content-security-policy', "default-src 'none'; sandbox")
        .send(bytes);
    },
  );
}
