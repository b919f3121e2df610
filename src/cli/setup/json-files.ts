import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { isObject } from '../../base/json.js';
import { lineAt } from '../../base/text.js';
import { HOOK_EVENTS, type HostFile, hookCommand, mcpEntry, OWN_HOOK } from './launch.js';

/** Above the hooks' own deadlines, so that a host never has to kill one. */
const HOOK_TIMEOUT_SECONDS = 15;

function valueAt(text: string, path: JSONPath): unknown {
  const errors: ParseError[] = [];
  let value: unknown = parse(text.trim() ? text : '{}', errors, { allowTrailingComma: true });
  if (errors[0])
    throw new Error(`Line ${lineAt(text, errors[0].offset)}: ${printParseErrorCode(errors[0].error)}.`);
  for (const key of path) {
    if (value !== undefined && !isObject(value)) throw new Error(`Expected an object around "${key}".`);
    value = value?.[key];
  }
  return value;
}

/** Changes one value, and leaves the other lines and any comments as they are. */
function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const source = text.trim() ? text : '{}\n';
  return applyEdits(source, modify(source, path, value, { formattingOptions }));
}

function withoutEmpty(text: string, path: JSONPath): string {
  const value = valueAt(text, path);
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0
    ? withValue(text, path, undefined)
    : text;
}

/** `mcpServers.keepsake`, as Claude Code, Claude Desktop and Cursor read it. Keys added by hand stay. */
export function mcpJson(path: string): HostFile {
  const key = ['mcpServers', 'keepsake'];
  return {
    path,
    add(text, launch) {
      const [old, own] = [valueAt(text, key), mcpEntry(launch)];
      const kept = isObject(old) && old.url === undefined ? old : {};
      const entry = { ...kept, ...own, env: { ...(isObject(kept.env) && kept.env), ...own.env } };
      return isDeepStrictEqual(old, entry) ? text : withValue(text, key, entry);
    },
    remove: (text) =>
      valueAt(text, key) === undefined ? text : withoutEmpty(withValue(text, key, undefined), ['mcpServers']),
  };
}

/** The places of Keepsake's handlers under an event, last first. */
function ownHandlers(text: string, event: string): { path: JSONPath; handler: unknown; alone: boolean }[] {
  const groups = valueAt(text, ['hooks', event]) ?? [];
  if (!Array.isArray(groups)) throw new Error(`Expected a list at "hooks.${event}".`);
  const found = groups.flatMap((group, at) => {
    const handlers: unknown[] = isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];
    return handlers.flatMap((handler, index) =>
      isObject(handler) && OWN_HOOK.test(String(handler.command))
        ? { path: ['hooks', event, at, 'hooks', index], handler, alone: handlers.length === 1 }
        : [],
    );
  });
  return found.reverse();
}

/** The three hooks, beside whatever others the file has. With no matcher, SessionStart also follows compaction. */
export function hooksJson(path: string): HostFile {
  return {
    path,
    add: (original, launch) =>
      Object.entries(HOOK_EVENTS).reduce((text, [event, name]) => {
        const handler = {
          type: 'command',
          command: hookCommand(name, launch),
          timeout: HOOK_TIMEOUT_SECONDS,
        };
        const [old] = ownHandlers(text, event);
        if (old) return isDeepStrictEqual(old.handler, handler) ? text : withValue(text, old.path, handler);
        return withValue(text, ['hooks', event, -1], { hooks: [handler] });
      }, original),
    remove(original) {
      let text = original;
      for (const event of Object.keys(HOOK_EVENTS))
        for (const { path, alone } of ownHandlers(text, event)) {
          text = withValue(text, alone ? path.slice(0, 3) : path, undefined);
          text = withoutEmpty(withoutEmpty(text, ['hooks', event]), ['hooks']);
        }
      return text;
    },
  };
}
