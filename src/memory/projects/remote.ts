import { resolve } from 'node:path';
import { canonicalPath } from '../../base/places.js';

const withoutSuffix = (path: string): string => path.replace(/[\\/]*(\.git)?[\\/]*$/i, '');

/**
 * One spelling for all ways to write a remote: `host/owner/name`, with no scheme, user, password or port.
 * A remote on this disk is its absolute path, taken from `base` when it is relative.
 */
export function normalRemote(written: string, base: string): string {
  const url = written.trim();
  const [, host, path = ''] =
    /^(?!file:)[a-z][\w+.-]*:\/\/(?:[^/]*@)?(\[[^\]]+\]|[^/:]+)(?::\d*)?([^?#]*)/i.exec(url) ??
    /^(?!file:)(?:[^/]*@)?([^/\\:]{2,}):(.*)$/i.exec(url) ??
    [];
  if (host === undefined) return withoutSuffix(canonicalPath(resolve(base, url.replace(/^file:\/\//i, ''))));
  return `${host.replace(/^(www|ssh)\./i, '')}/${withoutSuffix(path).replace(/^\/+/, '')}`.toLowerCase();
}
