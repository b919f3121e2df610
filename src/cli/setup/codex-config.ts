import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { isObject } from '../../base/json.js';
import { type HostFile, mcpEntry } from './launch.js';

const OWN_TABLE = /^\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?keepsake["']?\s*[\].]/;

/** Keepsake's entry, and everything else. */
function split(text: string): { own: unknown; rest: unknown } {
  const { mcp_servers: servers, ...others }: Record<string, unknown> = structuredClone(
    parse(text, { integersAsBigInt: 'asNeeded' }),
  );
  const { keepsake: own, ...otherServers } = isObject(servers) ? servers : { keepsake: undefined };
  return { own, rest: [others, otherServers] };
}

/** Comments stay, since those at the end of a table usually speak of the next. */
function withoutOwnTables(text: string): string {
  let inside = false;
  const lines = text.split(/(?<=\n)/).filter((line) => {
    if (/^\s*\[/.test(line)) inside = OWN_TABLE.test(line);
    return !inside || /^\s*#/.test(line);
  });
  return lines.join('');
}

/** The text is edited by lines, so the result is read back to prove that nothing else changed. */
function checked(before: string, after: string, own: unknown): string {
  const problem = 'Its mcp_servers are written inline. Give each a [mcp_servers.NAME] table.';
  try {
    if (isDeepStrictEqual(split(after), { own, rest: split(before).rest })) return after;
  } catch (error) {
    throw new Error(problem, { cause: error });
  }
  throw new Error(problem);
}

/** `[mcp_servers.keepsake]` in Codex's config.toml. Keys added by hand stay. */
export function codexConfig(path: string): HostFile {
  return {
    path,
    add(text, launch) {
      const [{ own: old }, own] = [split(text), mcpEntry(launch)];
      const kept = isObject(old) && old.url === undefined ? old : {};
      const entry = { ...kept, ...own, env: { ...(isObject(kept.env) && kept.env), ...own.env } };
      if (isDeepStrictEqual(old, entry)) return text;
      const rest = withoutOwnTables(text).trimEnd();
      const tables = `${rest && '\n\n'}${stringify({ mcp_servers: { keepsake: entry } }).trim()}\n`;
      return checked(text, rest + (text.includes('\r\n') ? tables.replaceAll('\n', '\r\n') : tables), entry);
    },
    remove: (text) =>
      split(text).own === undefined ? text : checked(text, withoutOwnTables(text), undefined),
  };
}
