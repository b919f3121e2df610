import { KeepsakeError } from '../../base/errors.js';

/** An address or message without the login that an address may carry. */
export const withoutLogin = (text: string): string => text.replace(/(\w+:\/\/)(?!git@)[^/\s]*@/g, '$1');

const CAUSES: [RegExp, string][] = [
  [
    /Host key verification failed|IDENTIFICATION HAS CHANGED/i,
    "ssh does not trust the remote's host key. Connect once by hand to check it.",
  ],
  [
    /Authentication failed|could not read (Username|Password)|Permission denied \(|Access denied|error: 40[13]|HTTP 40[13]/i,
    'The remote refused the login. Keepsake never asks for one: run "git push" in the vault, and let git or an ssh agent remember it.',
  ],
  [/certificate|SSL/i, "The remote's certificate was not accepted."],
  [
    /Could not resolve|Failed to connect|Couldn't connect|Connection (refused|reset|closed|timed out)|unreachable|timeout|timed out|Empty reply|hung up|error: 5\d\d|Abort/i,
    'The remote could not be reached. Your changes are safe here, and go out when it is back.',
  ],
  [
    /not found|does not exist|does not appear to be a git repository|error: 404/i,
    "There is no repository at the remote's address. Check it, and that its disk is connected.",
  ],
  [/rejected|declined/i, 'The remote refused the push.'],
];

/** A network failure in plain words, followed by git's own. */
export function remoteError(stderr: string): KeepsakeError {
  const lines = withoutLogin(stderr)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  const telling = lines.filter(
    (line) => line && !/\d+%|objects: \d|^(hint:|warning: [Ii]gnoring|To |Cloning|Delta|Total)/.test(line),
  );
  const [, cause = 'Git could not use the remote.'] =
    CAUSES.find(([pattern]) => pattern.test(telling.join('\n').replace(/'\S*\/\S*'/g, ''))) ?? [];
  return new KeepsakeError(
    'unavailable',
    `${cause} Git said: ${telling.slice(0, 2).join(' ').slice(0, 300)}`,
  );
}
