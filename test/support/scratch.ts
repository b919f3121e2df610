import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../src/base/places.js';

/** Real models are downloaded once for all tests. */
export const MODEL_DIR =
  process.env.KEEPSAKE_TEST_MODEL_DIR ?? join(PACKAGE_ROOT, 'node_modules/.cache/models');

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keepsake-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

const PASSED_ON = /^(PATH|SYSTEMROOT|TMPDIR|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|HF_\w+|\w+_PROXY)$/i;

/** An environment that knows nothing of this machine's user, with its own vault and home, and no models. */
export function machineEnv(root: string, extra: Record<string, string> = {}): Record<string, string> {
  mkdirSync(join(root, 'user'), { recursive: true });
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
    HOME: join(root, 'user'),
    USERPROFILE: join(root, 'user'),
    GIT_CONFIG_NOSYSTEM: '1',
    TZ: 'UTC',
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODELS: 'off',
    ...extra,
  };
}

export const WITH_MODELS = { KEEPSAKE_MODELS: '', KEEPSAKE_MODEL_DIR: MODEL_DIR };

/** Reads and writes files below a folder, as an editor would. */
export function filesIn(root: string) {
  return {
    write(path: string, content: string | Uint8Array) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
      return join(root, path);
    },
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    bytes: (path: string) => readFileSync(join(root, path)),
  };
}

/** Every file below a folder, by its relative path, as Latin-1 so that any bytes can be searched. */
export function everyFile(root: string) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.flatMap((path) => {
      try {
        return [[path.slice(root.length + 1), readFileSync(path, 'latin1')]];
      } catch (error) {
        // A running owner renames its temporary files at any moment.
        if (error.code === 'ENOENT') return [];
        throw error;
      }
    }),
  );
}

export const jsonl = (lines: object[]) => `${lines.map((line) => JSON.stringify(line)).join('\n')}\n`;

/** Each text as a Scene whose id is its key. */
export const sceneFiles = (texts: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(texts).map(([id, text]) => [`scenes/${id}.md`, `---\nid: ${id}\n---\n${text}`]),
  );
