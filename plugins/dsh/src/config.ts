import { isObject } from '../../../src/base/json.js';

export interface Config {
  /** The vault. */
  memoryDir: string | undefined;
  /** Variables for Keepsake, with `home` as `KEEPSAKE_HOME`. */
  env: Record<string, string>;
  node: string | undefined;
  /** Keepsake's bin/keepsake.js. */
  command: string | undefined;
  space: string;
  snapshotOrder: number;
  /** Whose messages are archived. */
  archives: { user: boolean; assistant: boolean };
  /** Infinite while the guard is off. */
  backlogThreshold: number;
}

const textOr = (value: unknown): string | undefined =>
  (typeof value === 'string' && value.trim()) || undefined;
const section = (value: unknown): Record<string, unknown> => (isObject(value) ? value : { enabled: value });
const isOn = (value: unknown): boolean => /^(true|yes|on|1)$/i.test(String(value));

function numberOr(value: unknown, usual: number): number {
  const number = Number.parseFloat(String(value));
  return Number.isFinite(number) ? number : usual;
}

/** A bad value takes its default, since a plugin that throws stops DSH from starting. */
export function readConfig(given: unknown): Config {
  const config = isObject(given) ? given : {};
  const [archive, guard] = [section(config.autoMemory), section(config.writeGuard)];
  const archives = (key: string): boolean => isOn(archive.enabled) && isOn(archive[key] ?? true);
  const variables = Object.entries({ ...(isObject(config.env) && config.env), KEEPSAKE_HOME: config.home });
  return {
    memoryDir: textOr(config.memoryDir),
    env: Object.fromEntries(
      variables.flatMap(([name, value]) => (textOr(value) ? [[name, String(value)]] : [])),
    ),
    node: textOr(config.node),
    command: textOr(config.command),
    space: textOr(config.space) ?? textOr(process.env.KEEPSAKE_SPACE) ?? 'main',
    snapshotOrder: numberOr(config.snapshotOrder, 500),
    archives: { user: archives('userMessage'), assistant: archives('assistantMessage') },
    backlogThreshold: isOn(guard.enabled)
      ? Math.max(1, numberOr(guard.threshold, 2))
      : Number.POSITIVE_INFINITY,
  };
}
